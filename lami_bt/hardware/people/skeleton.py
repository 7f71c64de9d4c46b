"""A person in the picture, and the square in which the pose model looks for one."""

from dataclasses import dataclass

import numpy as np

from lami_bt.scene.objects import Array

# The model's joints. Pairs are the person's own left and right.
NOSE, EYES, EARS = 0, [2, 5], [7, 8]
SHOULDERS, ELBOWS, WRISTS, HIPS = [11, 12], [13, 14], [15, 16], [23, 24]
PALMS = [15, 17, 19], [16, 18, 20]  # the wrist, and the outer knuckles
JOINTS = 33

MARGIN = 1.25  # around the body, as in the model's training


@dataclass(frozen=True, eq=False)
class Crop:
    """A square in the picture, which may be turned. `up` leads from its centre to its top edge."""

    centre: Array
    up: Array

    @classmethod
    def of_body(cls, hips: Array, above_head: Array) -> "Crop":
        return cls(hips, (above_head - hips) * MARGIN)

    @property
    def side_px(self) -> float:
        return 2 * float(np.linalg.norm(self.up))

    @property
    def axes(self) -> Array:
        """Its top and left edges, as columns."""
        x, y = 2 * self.up
        return np.array([[-y, -x], [x, -y]])

    def pixels(self, shares: Array) -> Array:
        """From the square, where both axes run from 0 to 1, to the picture."""
        return self.centre + (shares - 0.5) @ self.axes.T

    def is_like(self, other: "Crop", share: float) -> bool:
        moves = np.linalg.norm([self.centre - other.centre, self.up - other.up], axis=1)
        return bool(moves.max() < share * self.side_px)


@dataclass(frozen=True, eq=False)
class Skeleton:
    pixels: Array  # (JOINTS, 2): columns and rows
    visible: Array  # (JOINTS,): the chance that it is in the picture and not hidden
    shape_m: Array  # (JOINTS, 3): the model's guess, with z along the line of sight; no origin

    def covers(self, pixel: Array) -> bool:
        """Whether the pixel is on this person's face."""
        neck_px = np.linalg.norm(self.pixels[SHOULDERS].mean(axis=0) - self.pixels[NOSE])
        ears_px = np.linalg.norm(np.subtract(*self.pixels[EARS]))
        return bool(np.linalg.norm(pixel - self.pixels[NOSE]) < 0.6 * max(neck_px, ears_px))

    def is_like(self, other: "Skeleton") -> bool:
        return self.covers(other.pixels[NOSE]) or other.covers(self.pixels[NOSE])
