"""Finds ArUco tags in a frame, and draws them."""

from collections import Counter
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.settings import DICTIONARY
from lami_bt.scene.objects import Array

CELLS = 6  # across the black square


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
    quads, ids, _ = cv2.aruco.ArucoDetector(dictionary(), _parameters()).detectMarkers(grey)
    numbers = [] if ids is None else ids.ravel().tolist()
    counts = Counter(numbers)
    return {
        number: quad.reshape(4, 2).astype(float)
        for number, quad in zip(numbers, quads, strict=True)
        if counts[number] == 1
    }


def _parameters() -> Any:
    parameters = cv2.aruco.DetectorParameters()
    parameters.errorCorrectionRate = 0.0  # a tag that is missed costs less than one mistaken
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    return parameters
