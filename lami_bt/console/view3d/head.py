"""The robot's head: a round shell with a visor, two eyes, a lid and two ears."""

import math
from collections.abc import Mapping
from dataclasses import replace

import viser

from lami_bt.console.view3d.figure import Figure, Part, facing
from lami_bt.console.view3d.meshes import ball, cylinder, joined, patch, smile
from lami_bt.console.view3d.palette import ACCENT, GLOW, INK, SLATE, WHITE
from lami_bt.expression.head import PAN, TILT, HeadSettings
from lami_bt.motion.settings import ColumnSettings

EARS = {"left_ear": 1.0, "right_ear": -1.0}  # 0° is back, 90° up and 180° forward
LID = "lid"
LID_SWEEP_RAD = math.radians(44)  # the lid's whole range closes the eyes, however small it is
WIDTH = 1.18  # of the shell, over its height


class HeadFigure:
    """A joint that the settings lack has no part, and one with another name is not drawn."""

    def __init__(self, api: viser.SceneApi, column: ColumnSettings, head: HeadSettings) -> None:
        self._joints, self._at, self._radius_m = head.joints, column.head_at, column.head_radius_m
        self._shell = Figure(api, "/head", self._sized(_face(), WIDTH))
        self._lid = Figure(api, "/head/lid", self._sized(_lid(), WIDTH) * (LID in head.joints))
        self._ears = {
            name: Figure(api, f"/head/{name}", self._sized(_ear(side), 1.0))
            for name, side in EARS.items()
            if name in head.joints
        }
        self.draw({})

    def draw(self, angles_deg: Mapping[str, float]) -> None:
        """A joint with no angle is at rest."""
        angles = {
            n: joint.clamp(angles_deg.get(n, joint.rest)) for n, joint in self._joints.items()
        }
        pan, tilt = (math.radians(angles.get(name, 0.0)) for name in (PAN, TILT))
        self._shell.place(self._at, facing(pan, tilt))
        for name, ear in self._ears.items():
            at = (0.0, EARS[name] * self._radius_m * WIDTH, 0.0)
            ear.place(at, facing(0.0, math.radians(90 - angles[name])))
        if (lid := self._joints.get(LID)) and lid.max > lid.min:
            closed = (angles[LID] - lid.min) / (lid.max - lid.min)
            # Slow at first, so that a narrowed lid leaves the eyes visible from above.
            self._lid.place((0, 0, 0), facing(0.0, -(closed**1.5) * LID_SWEEP_RAD))

    def _sized(self, parts: list[Part], width: float) -> list[Part]:
        size = self._radius_m
        return [replace(p, mesh=p.mesh.scaled(size, size * width, size)) for p in parts]


def _face() -> list[Part]:
    eyes = [patch(1.025, (side * 20, 5), (10.5, 16), 2.3) for side in (-1, 1)]
    pupils = [patch(1.035, (side * 19, 4), (5.5, 9)) for side in (-1, 1)]
    glints = [patch(1.045, (side * 19 + 2.5, 9), (2.4, 3.4)) for side in (-1, 1)]
    return [
        Part(joined([ball(1.0, 32), *glints]), WHITE),
        Part(joined([patch(1.012, (0, -1), (47, 35), 3.2), *pupils]), INK),
        Part(joined([*eyes, smile(1.015, -24, 10, 0.022)]), GLOW),
    ]


def _lid() -> list[Part]:
    return [Part(patch(1.07, (0, 63), (52, 32), 6.0), ACCENT)]


def _ear(side: float) -> list[Part]:
    leaning = (0.0, side * 0.2, 1.0)
    outer = ball(1.0).scaled(0.27, 0.2, 0.68).at(0, 0, 0.72).along(leaning)
    inner = ball(1.0).scaled(0.2, 0.125, 0.48).at(0.11, 0, 0.82).along(leaning)
    hub = cylinder(0.3, -0.12, 0.14, 0.05).along((0, side, 0))
    return [Part(outer, WHITE), Part(inner, ACCENT), Part(hub, SLATE)]
