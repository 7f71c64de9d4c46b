"""What is drawn over the scene: the planned path, and what a person can reach and see."""

from collections.abc import Sequence

import numpy as np
import viser
from trimesh import Trimesh

from lami_bt.console.view3d.figure import ALERT, Colour, Figure, Part
from lami_bt.console.view3d.meshes import ball, capsule, joined, lathe, shaped
from lami_bt.phrases import Phrases
from lami_bt.scene.hindrance import sight
from lami_bt.scene.names import spoken
from lami_bt.scene.objects import Array
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

MAX_LABELS = 6  # more would hide the table


class PlannedPath:
    def __init__(self, api: viser.SceneApi) -> None:
        self._api = api
        self._line: viser.LineSegmentsHandle | None = None

    def draw(self, moves: Sequence[Array]) -> None:
        """Each move is the tool's positions along it. The next one stands out."""
        if self._line:
            self._line.remove()
            self._line = None
        segments = [np.stack([points[:-1], points[1:]], axis=1) for points in moves]
        if sum(map(len, segments)):
            points = np.concatenate(segments)
            # viser takes a line's colours as linear, so they show lighter than they read.
            colours = np.full(points.shape, (10, 84, 170), dtype=np.uint8)
            colours[: len(segments[0])] = (0, 24, 130)
            self._line = self._api.add_line_segments("/path", points, colours, thickness=0.006)


class Viewpoint:
    """One person's reach on the table, and a red line to each object that they cannot see."""

    def __init__(self, api: viser.SceneApi, phrases: Phrases) -> None:
        self._api, self._phrases = api, phrases
        self._figure: Figure | None = None
        self._shown: object = None

    def clear(self) -> None:
        if self._figure:
            self._figure.remove()
        self._figure = self._shown = None

    def draw(self, scene: Scene, person: Person, colour: Colour) -> None:
        # Casting rays is slow, so what is being carried about is left out.
        standing = list(scene.standing())
        state = person.name, person.at, person.reach, colour, standing
        if state == self._shown:
            return
        self.clear()
        self._shown = state
        views = ((thing, sight(scene, person, thing).hidden_by) for thing in standing)
        hidden = [(thing, cover) for thing, cover in views if cover]
        parts = _reach(scene, person, colour)
        if hidden:
            rays = [capsule(person.eyes, thing.centre, 0.003, 8) for thing, _ in hidden]
            halos = [ball(max(thing.size) * 0.7, at=thing.centre) for thing, _ in hidden]
            parts += [Part(joined(rays), ALERT), Part(joined(halos), ALERT, 0.25)]
        self._figure = Figure(self._api, "/viewpoint", parts)
        for index, (thing, cover) in enumerate(hidden[:MAX_LABELS]):
            text = self._phrases("view3d.hidden_by", cover=spoken(cover, self._phrases.article))
            self._api.add_label(
                f"/viewpoint/label{index}",
                text,
                position=thing.at,
                anchor="top-center",
                font_screen_scale=0.8,
            )


def _reach(scene: Scene, person: Person, colour: Colour) -> list[Part]:
    """The whole circle as a line, and filled where it covers the table."""
    reach, half = person.reach, np.array([*np.divide(scene.table_size, 2), 1.0])
    ring = shaped(
        lathe([(reach + 0.003, 0.002), (max(reach - 0.003, 0), 0.002)], 72), at=(*person.at, 0)
    )
    radii = np.linspace(reach, 0, 12)
    disc = shaped(lathe([(radius, 0.0006) for radius in radii], 72), at=(*person.at, 0))
    on_table = Trimesh(np.clip(disc.vertices, -half, half), disc.faces, process=False)
    return [Part(ring, colour), Part(on_table, colour, 0.45)]
