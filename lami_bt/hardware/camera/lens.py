"""Turns the camera's images into those of a pinhole camera."""

from typing import Any

import cv2
import numpy as np
import pyrealsense2 as rs
from numpy.typing import NDArray
from scipy.interpolate import RectBivariateSpline

KNOTS = 24  # along each side; distortion is smooth, and asking about every pixel takes seconds


class Lens:
    def __init__(self, intrinsics: Any) -> None:
        self.matrix = np.array(
            [[intrinsics.fx, 0, intrinsics.ppx], [0, intrinsics.fy, intrinsics.ppy], [0, 0, 1.0]]
        )
        self._map = _undistortion(intrinsics) if any(intrinsics.coeffs) else None
        # For every other model, librealsense's SSE and NEON code aligns depth to a pinhole image.
        self._bends_depth = intrinsics.model == rs.distortion.modified_brown_conrady

    def colour(self, image: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A copy, since the library takes its buffer back."""
        if self._map is None:
            return image.copy()
        return np.asarray(cv2.remap(image, self._map, None, cv2.INTER_LINEAR))

    def depth(self, aligned: NDArray[np.uint16]) -> NDArray[np.uint16]:
        if self._map is None or not self._bends_depth:
            return aligned
        return np.asarray(cv2.remap(aligned, self._map, None, cv2.INTER_NEAREST))


def _undistortion(lens: Any) -> NDArray[np.float32]:
    """Where each pinhole pixel lies in the camera's image, by the library's own lens models."""
    xs = (np.arange(lens.width) - lens.ppx) / lens.fx
    ys = (np.arange(lens.height) - lens.ppy) / lens.fy
    knots_x, knots_y = np.linspace(xs[0], xs[-1], KNOTS), np.linspace(ys[0], ys[-1], KNOTS)
    pixels = np.array(
        [[rs.rs2_project_point_to_pixel(lens, [x, y, 1.0]) for x in knots_x] for y in knots_y]
    )
    maps = [RectBivariateSpline(knots_y, knots_x, pixels[..., axis])(ys, xs) for axis in (0, 1)]
    return np.dstack(maps).astype(np.float32)
