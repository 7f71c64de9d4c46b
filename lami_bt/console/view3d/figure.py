"""A rigid group of coloured meshes in viser's scene."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import viser
from numpy.typing import ArrayLike
from viser.transforms import SO3

from lami_bt.console.view3d.meshes import Mesh
from lami_bt.console.view3d.palette import Colour
from lami_bt.scene.objects import Array, vec3


@dataclass(frozen=True)
class Part:
    mesh: Mesh
    colour: Colour
    opacity: float | None = None


class Figure:
    """`path` is made of numbers and fixed words. A name from the scene never goes into it."""

    def __init__(self, api: viser.SceneApi, path: str, parts: Iterable[Part] = ()) -> None:
        self._api, self.path = api, path
        self.frame = api.add_frame(path, show_axes=False)
        self.meshes = [self.add(str(index), part) for index, part in enumerate(parts)]

    def add(self, key: str, part: Part) -> viser.MeshHandle:
        return self._api.add_mesh_simple(
            f"{self.path}/{key}",
            part.mesh.vertices,
            part.mesh.faces,
            color=part.colour,
            opacity=part.opacity,
            cast_shadow=False,
            receive_shadow=False,
        )

    def place(self, at: ArrayLike, rotation: Array | None = None) -> None:
        """viser sends only what has changed."""
        self.frame.position = vec3(at)
        if rotation is not None:
            self.frame.wxyz = SO3.from_matrix(rotation).wxyz

    def pose(self, parent_from_figure: Array) -> None:
        self.place(parent_from_figure[:3, 3], parent_from_figure[:3, :3])

    def remove(self) -> None:
        self.frame.remove()


def facing(pan_rad: float, tilt_rad: float = 0.0) -> Array:
    """Turns the x axis to the left, and up."""
    return np.asarray(SO3.from_rpy_radians(0.0, -tilt_rad, pan_rad).as_matrix(), dtype=float)


def free_slot(taken: Iterable[int]) -> int:
    """Paths are used again, because viser remembers each removed one for stalled browsers."""
    used = set(taken)
    return next(slot for slot in range(len(used) + 1) if slot not in used)
