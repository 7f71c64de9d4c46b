"""One tag's corners and depth, averaged for as long as it keeps still."""

import cv2
import numpy as np

from lami_bt.hardware.objects.mounts import CORNERS
from lami_bt.hardware.objects.view import DepthView
from lami_bt.scene.objects import Array

STILL_PX = 1.0
AVERAGED_FRAMES = 16
_SQUARE = CORNERS[:, :2].astype(np.float32)
_GRID = np.mgrid[-0.5:0.5:6j, -0.5:0.5:6j].reshape(2, -1).T


class Sighting:
    """Averaging begins anew with each move, so that smoothing never lags."""

    def __init__(self, corners: Array, view: DepthView) -> None:
        self.frames = 0
        self.corners = corners
        warp = cv2.getPerspectiveTransform(_SQUARE, corners.astype(np.float32))
        self._pixels = np.rint(cv2.perspectiveTransform(_GRID[None], warp)[0])
        self._sums_m, self._readings = np.zeros(len(_GRID)), np.zeros(len(_GRID))
        self.add(corners, view)

    def is_still(self, corners: Array) -> bool:
        return bool(np.linalg.norm(corners - self.corners, axis=1).mean() < STILL_PX)

    def add(self, corners: Array, view: DepthView) -> None:
        self.frames += 1
        if self.frames <= AVERAGED_FRAMES:
            self.corners = self.corners + (corners - self.corners) / self.frames
            depths_m = view.depth_at(self._pixels)
            self._sums_m += np.nan_to_num(depths_m)
            self._readings += np.isfinite(depths_m)

    @property
    def has_news(self) -> bool:
        """Whether the number of frames in its average has just doubled."""
        return self.frames <= AVERAGED_FRAMES and self.frames.bit_count() == 1

    @property
    def area_px(self) -> float:
        return float(cv2.contourArea(self.corners.astype(np.float32)))

    def surface(self, view: DepthView) -> Array:
        """Points of the tag in the camera's frame; none if too few have a depth."""
        known = (self._readings > 0) & (np.count_nonzero(self._readings) >= len(_GRID) / 3)
        return view.frame.lift(self._pixels[known], self._sums_m[known] / self._readings[known])
