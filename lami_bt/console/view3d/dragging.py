"""Dragging an object: a ghost follows the pointer, and letting go asks for the edit."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import viser

from lami_bt.console.view3d.figure import Figure
from lami_bt.console.view3d.looks import parts_of
from lami_bt.console.view3d.mailbox import Mailbox
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, vec3
from lami_bt.scene.scene import Scene

TAKES_WITHIN_M = 0.2  # of the line through a person's torso and head


class Dragging:
    """`edit` gets the fields of an edit. The object itself moves once the tree has accepted it."""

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
