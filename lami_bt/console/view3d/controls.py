"""What the operator steers in the 3D view: the camera, the small panel, and dragging."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import viser

from lami_bt.console.view3d.figure import ACCENT, Figure
from lami_bt.console.view3d.looks import parts_of
from lami_bt.console.view3d.server import Mailbox
from lami_bt.motion.settings import RobotSettings
from lami_bt.phrases import Phrases
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, vec3
from lami_bt.scene.scene import Scene

FIELD_OF_VIEW_RAD = math.radians(32)

NOBODY = "—"  # no name, since a name has letters or digits
WIDTH_PX = 230

TAKES_WITHIN_M = 0.2  # of the line through a person's torso and head


@dataclass(frozen=True)
class Shot:
    position: Vec3
    look_at: Vec3

    def take(self, camera: viser.CameraHandle | viser.InitialCameraConfig) -> None:
        camera.position, camera.look_at = self.position, self.look_at


class Cameras:
    """Where the browsers' cameras go: over the table, or close to the robot's head."""

    def __init__(self, server: viser.ViserServer, settings: RobotSettings) -> None:
        self._server = server
        # From a corner, so that the robot's face shows and those who sit at the sides hide little.
        back = max(1.0, max(settings.table.size) / 1.2)
        self._overview = Shot((1.7 * back, -1.5 * back, 1.42 * back), (-0.06, -0.06, 0.23))
        head, size = settings.column.head_at, settings.column.head_radius_m
        self._close_up = Shot(
            vec3(head + size * np.array([7.0, -1.8, 0.8])), vec3(np.add(head, (0, 0, size * 0.15)))
        )
        self._before: dict[int, Shot] | None = None  # each browser's own view, during a close-up
        server.initial_camera.fov = FIELD_OF_VIEW_RAD
        self._overview.take(server.initial_camera)
        server.on_client_connect(self._greet)

    def close_up(self, wanted: bool) -> None:
        before, clients = self._before, self._server.get_clients()
        if wanted and before is None:
            self._before = {
                number: Shot(vec3(client.camera.position), vec3(client.camera.look_at))
                for number, client in clients.items()
            }
            self.reset()
        elif not wanted and before is not None:
            self._before = None
            for number, client in clients.items():
                before.get(number, self._overview).take(client.camera)

    def reset(self) -> None:
        for client in self._server.get_clients().values():
            (self._overview if self._before is None else self._close_up).take(client.camera)

    def _greet(self, client: viser.ClientHandle) -> None:
        if self._before is not None:
            self._close_up.take(client.camera)


class Panel:
    """The small panel in the 3D view. viser shows its options and labels as plain text."""

    def __init__(
        self,
        gui: viser.GuiApi,
        phrases: Phrases,
        edit: Callable[[dict[str, Any]], None],
        redraw: Callable[[], None],
        reset_camera: Callable[[], None],
    ) -> None:
        gui.configure_theme(show_logo=False, show_share_button=False, brand_color=ACCENT)
        gui.main_panel.float(x=8, y=8, width=WIDTH_PX)
        gui.main_panel.minimize()
        words = phrases.section("view3d")
        self._viewpoint = gui.add_dropdown(
            words["viewpoint"], [NOBODY], hint=words["viewpoint_hint"]
        )
        self._viewpoint.on_update(lambda _: redraw())
        self._names = gui.add_checkbox(words["names"], False)
        self._names.on_update(lambda _: redraw())
        gui.add_button(words["reset_camera"]).on_click(lambda _: reset_camera())
        gui.add_divider()
        self._object = gui.add_dropdown(words["object"], [NOBODY], hint=words["object_hint"])
        self._person = gui.add_dropdown(words["person"], [NOBODY])
        gui.add_button(words["give"]).on_click(
            lambda _: edit(
                {"edit": "give", "object": self._object.value, "person": self._person.value}
            )
        )
        gui.add_button(words["put_down"]).on_click(
            lambda _: edit({"edit": "put_down", "object": self._object.value})
        )
        gui.add_divider()
        name = gui.add_text(words["name"], words["default_name"])
        gui.add_button(words["save"]).on_click(lambda _: edit({"edit": "save", "name": name.value}))

    @property
    def viewpoint(self) -> str:
        """Whose reach and sight to show."""
        return str(self._viewpoint.value)

    @property
    def shows_names(self) -> bool:
        return self._names.value

    def offer(self, scene: Scene) -> None:
        lists: list[tuple[viser.GuiDropdownHandle[Any], tuple[str, ...]]] = [
            (self._viewpoint, (NOBODY, *scene.persons)),
            (self._person, tuple(scene.persons) or (NOBODY,)),
            (self._object, tuple(scene.objects) or (NOBODY,)),
        ]
        for dropdown, options in lists:
            if dropdown.options != options:
                dropdown.options = options


class Dragging:
    """Dragging an object: a ghost follows the pointer, and letting go asks for the edit.

    `edit` gets the fields of an edit. The object itself moves once the tree has accepted it.
    """

    def __init__(
        self, api: viser.SceneApi, mailbox: Mailbox, edit: Callable[[dict[str, Any]], None]
    ) -> None:
        self._api, self._mailbox, self._edit = api, mailbox, edit
        self.scene = Scene()
        self._ghost: tuple[str, Figure] | None = None

    def watch(self, name: str, mesh: viser.MeshHandle) -> None:
        # viser runs coroutines in the order of the events, but plain functions in a pool.
        async def dragged(event: viser.SceneNodeDragEvent[Any]) -> None:
            scene, eye = self.scene, event.client.camera.position
            grabbed, pointer = np.array(event.start_position), np.array(event.end_position)
            to = _level_with(eye, pointer, grabbed[2]) if name in scene.objects else None
            at = None if to is None else vec3(to - grabbed + scene.objects[name].at)
            if event.phase == "end":
                self._drop(scene, name, at, _person_under(scene, eye, pointer))
            shown = None if event.phase == "end" else at
            self._mailbox.post("ghost", lambda: self._show_ghost(name, shown))

        mesh.on_drag(dragged)

    def _drop(self, scene: Scene, name: str, at: Vec3 | None, person: str | None) -> None:
        if person and not (at and scene.over_table(at)):
            self._edit({"edit": "give", "object": name, "person": person})
        elif at:
            self._edit({"edit": "move", "object": name, "to": [round(at[0], 3), round(at[1], 3)]})

    def _show_ghost(self, name: str, at: Vec3 | None) -> None:
        thing = self.scene.objects.get(name)
        if self._ghost and not (at and thing and self._ghost[0] == name):
            self._ghost[1].remove()
            self._ghost = None
        if at and thing:
            if self._ghost is None:
                parts = [replace(part, opacity=0.55) for part in parts_of(thing)]
                self._ghost = name, Figure(self._api, "/ghost", parts)
            self._ghost[1].place(at, thing.upright().pose[:3, :3])


def _level_with(eye: Array, pointer: Array, z: float) -> Array | None:
    """Where the pointer's ray is at this height. viser's own drag plane faces the camera."""
    ray = pointer - eye
    if (z - eye[2]) * ray[2] <= 0:
        return None
    point: Array = eye + ray * (z - eye[2]) / ray[2]
    return point


def _person_under(scene: Scene, eye: Array, pointer: Array) -> str | None:
    ray = (pointer - eye) / max(math.dist(pointer, eye), 1e-9)
    gaps = {}
    for name, person in scene.persons.items():
        spine = np.linspace((*person.at, -0.2), person.eyes, 8) - eye
        gaps[name] = float(np.linalg.norm(np.cross(spine, ray), axis=1).min())
    return min((n for n in gaps if gaps[n] <= TAKES_WITHIN_M), key=gaps.__getitem__, default=None)
