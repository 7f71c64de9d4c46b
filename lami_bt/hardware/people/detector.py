"""Finds faces in a part of the picture, and says where each one's body should be."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lami_bt.hardware.people.models import DETECTOR
from lami_bt.hardware.people.network import Network
from lami_bt.hardware.people.skeleton import Crop
from lami_bt.scene.objects import Array

GRIDS = (28, 2), (14, 2), (7, 6)  # cells along a side, and anchors in each cell
LEAST_SCORE = 0.3  # low, as the pose model has the last word
MOST_OVERLAP = 0.3


class Detector:
    def __init__(self, path: Path) -> None:
        self._network = Network(DETECTOR, path)
        self._anchors = np.concatenate([_anchors(*grid) for grid in GRIDS])

    def detect(self, colour: NDArray[np.uint8], view: Crop) -> list[tuple[Array, Crop]]:
        """Each face's pixel and its body's square, the likeliest first."""
        offsets, logits = self._network.run(colour, view, black=-1.0)
        scores = expit(logits)
        likely = scores >= LEAST_SCORE
        # Per anchor: the face's centre, its size, the hips, a point above the head, and two more.
        shares = offsets.reshape(-1, 6, 2)[likely] / DETECTOR.side_px
        points = shares + self._anchors[likely, None]
        boxes = np.hstack([points[:, 0] - shares[:, 1] / 2, shares[:, 1]])
        kept = cv2.dnn.NMSBoxes(boxes.tolist(), scores[likely].tolist(), 0.0, MOST_OVERLAP)
        found = (view.pixels(points[index]) for index in kept)
        return [(pixels[0], Crop.of_body(pixels[2], pixels[3])) for pixels in found]


def views(height: int, width: int) -> list[Crop]:
    """The whole picture; then its two ends, in which small faces are larger."""
    size = np.array([width, height], dtype=float)
    half = size.min() / 2
    ends = (Crop(centre, np.array([0, -half])) for centre in (np.full(2, half), size - half))
    return [Crop(size / 2, np.array([0, -size.max() / 2])), *ends]


def _anchors(cells: int, per_cell: int) -> Array:
    centres = (np.arange(cells) + 0.5) / cells
    return np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2).repeat(per_cell, axis=0)
