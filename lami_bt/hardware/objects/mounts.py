"""Where a tag sits on its object."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lami_bt.scene.kinds import KINDS, Vec3
from lami_bt.scene.objects import Array, Object

Face = Literal["top", "front", "back", "left", "right", "bottom"]

USUAL_SIZE_M, SMALL_SIZE_M = 0.05, 0.04
CARD = 4 / 3  # a tag with its white margin is this much wider than its black square
# Clockwise from the top left, as OpenCV lists them, for a tag of size 1.
CORNERS = np.array([[-0.5, 0.5, 0.0], [0.5, 0.5, 0.0], [0.5, -0.5, 0.0], [-0.5, -0.5, 0.0]])

_SIDES: tuple[Face, ...] = ("front", "back", "left", "right")
# Each face's outward direction and its up. At a yaw of zero, the front faces the robot.
_AXES: dict[Face, tuple[Vec3, Vec3]] = {
    "top": ((0, 0, 1), (1, 0, 0)),
    "bottom": ((0, 0, -1), (1, 0, 0)),
    "front": ((-1, 0, 0), (0, 0, 1)),
    "back": ((1, 0, 0), (0, 0, 1)),
    "left": ((0, 1, 0), (0, 0, 1)),
    "right": ((0, -1, 0), (0, 0, 1)),
}


@dataclass(frozen=True, eq=False)
class Mount:
    """A tag's frame has its origin in the middle, x to the right, y up and z out of the paper."""

    id: int
    face: Face
    size_m: float  # of the black square
    object_from_tag: Array


def usual_faces(kind: str) -> tuple[Face, ...]:
    traits = KINDS[kind]
    if traits.container or traits.takes == "in":  # their tops must stay open
        return _SIDES
    return ("top", "bottom") if traits.size[2] < SMALL_SIZE_M else ("top", *_SIDES)


def mount(
    thing: Object, number: int, face: Face, size_m: float | None, offset_m: Sequence[float]
) -> Mount:
    out, up = np.array(_AXES[face], dtype=float)
    pose = np.eye(4)
    pose[:3, :3] = np.column_stack([np.cross(up, out), up, out])
    pose[:3, 3] = (out + np.array([0, 0, 1])) * thing.size / 2
    pose[:3, 3] += pose[:3, : len(offset_m)] @ offset_m
    narrow = (np.abs(pose[:3, :2].T) @ thing.size).min() < USUAL_SIZE_M
    return Mount(number, face, size_m or (SMALL_SIZE_M if narrow else USUAL_SIZE_M), pose)
