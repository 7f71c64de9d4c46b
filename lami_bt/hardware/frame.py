"""One colour image with its depth, and the geometry that goes with it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array

Floats = NDArray[np.floating[Any]]
Capsule = tuple[Vec3, Vec3, float]  # its two ends, and its radius


@dataclass(frozen=True)
class Frame:
    """A pinhole image. The camera's frame has x to the right, y down and z forward."""

    colour: NDArray[np.uint8]  # (height, width, 3), RGB
    depth_m: NDArray[np.float32]  # (height, width): z at each colour pixel, 0 where unknown
    intrinsics: Array  # 3 by 3
    stamp: float  # when it was taken, by time.monotonic
    has_depth: bool = True  # A webcam's is unknown everywhere.

    def lift(self, pixels: Floats, depths_m: Floats) -> Array:
        """(n, 2) columns and rows, and their (n,) depths, as (n, 3) in the camera's frame."""
        focal, centre = self.intrinsics.diagonal()[:2], self.intrinsics[:2, 2]
        return np.column_stack([(pixels - centre) / focal * depths_m[:, None], depths_m])

    def project(self, points: Array) -> Array:
        """(n, 3) in front of the camera, as (n, 2) columns and rows."""
        focal, centre = self.intrinsics.diagonal()[:2], self.intrinsics[:2, 2]
        pixels: Array = points[:, :2] / points[:, 2:] * focal + centre
        return pixels


def transformed(a_from_b: Floats, points: Array) -> Array:
    """(n, 3) in frame b, as (n, 3) in frame a."""
    moved: Array = points @ a_from_b[:3, :3].T + a_from_b[:3, 3]
    return moved
