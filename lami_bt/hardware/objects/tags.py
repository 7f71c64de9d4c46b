"""Finds ArUco tags in a frame, and draws them."""

import math
from collections import Counter
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.settings import DICTIONARY
from lami_bt.scene.objects import Array

CELLS = 6  # across the black square
SHARP_RAD, CROP_MARGIN_PX = math.radians(40), 16


def dictionary() -> Any:
    return cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))


def tag_image(number: int, cell_px: int = 16) -> NDArray[np.uint8]:
    """In grey, with its white margin of one cell."""
    square = cv2.aruco.generateImageMarker(dictionary(), number, CELLS * cell_px)
    return np.pad(square, cell_px, constant_values=255)


def find_tags(frame: Frame) -> dict[int, Array]:
    """Each tag's four corners in pixels, clockwise from its top left.

    A number that shows twice is left out, since either tag could be the stray one.
    """
    grey = cv2.cvtColor(frame.colour, cv2.COLOR_RGB2GRAY)
    found = {
        number: _sharpened(grey, number, quad) if _is_slanted(quad) else quad
        for number, quad in _detect(grey, cv2.aruco.CORNER_REFINE_SUBPIX).items()
    }
    return {number: quad for number, quad in found.items() if quad is not None}


def _detect(grey: Any, refinement: int) -> dict[int, Array]:
    parameters = cv2.aruco.DetectorParameters()
    parameters.errorCorrectionRate = 0.0  # a tag that is missed costs less than one mistaken
    parameters.cornerRefinementMethod = refinement
    quads, ids, _ = cv2.aruco.ArucoDetector(dictionary(), parameters).detectMarkers(grey)
    numbers = [] if ids is None else ids.ravel().tolist()
    counts = Counter(numbers)
    return {
        number: quad.reshape(4, 2).astype(float)
        for number, quad in zip(numbers, quads, strict=True)
        if counts[number] == 1
    }


def _is_slanted(quad: Array) -> bool:
    a, b = quad[1] - quad[0], quad[3] - quad[0]
    return bool(abs(a @ b) > math.cos(SHARP_RAD) * np.linalg.norm(a) * np.linalg.norm(b))


def _sharpened(grey: Any, number: int, quad: Array) -> Array | None:
    """Blur shifts sharp corners by pixels, and not edges. Fitting those is slow, hence the crop.

    None if the edges are not found: the corners alone would put the object centimetres off.
    """
    left, top = origin = np.maximum(quad.min(axis=0) - CROP_MARGIN_PX, 0).astype(int)
    right, bottom = (quad.max(axis=0) + CROP_MARGIN_PX).astype(int)
    found = _detect(grey[top:bottom, left:right], cv2.aruco.CORNER_REFINE_APRILTAG)
    # This method counts from a pixel's corner, and the others from its middle.
    return found[number] + origin - 0.5 if number in found else None
