"""Finds the skeleton of the one person in a square."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lami_bt.hardware.people.models import POSE
from lami_bt.hardware.people.network import Network
from lami_bt.hardware.people.skeleton import JOINTS, Crop, Skeleton
from lami_bt.scene.objects import Array

HEAT_CELLS, HEAT_REACH = 64, 3  # a heat map's side, and how far from a joint it is read
LEAST_HEAT = 0.5
STEADY = 0.03  # a square that follows every small change makes a still person tremble


class PoseModel:
    def __init__(self, path: Path, confidence: float) -> None:
        self._network, self._confidence = Network(POSE, path), confidence

    def estimate(self, colour: NDArray[np.uint8], crop: Crop) -> tuple[Skeleton, Crop] | None:
        """The skeleton, and the square in which to look for it next."""
        confidence, marks, shape, heat = self._network.run(colour, crop, black=0.0)
        if not confidence[0] >= self._confidence:
            return None
        # Per mark: x, y, z, and the logits of being unhidden and of being in the picture.
        marks, shape = marks.reshape(-1, 5), shape.reshape(-1, 3)[:JOINTS]
        heat = heat.reshape(HEAT_CELLS, HEAT_CELLS, -1)
        shares = marks[:, :2] / POSE.side_px
        pixels = crop.pixels(np.array([_refined(s, heat[..., i]) for i, s in enumerate(shares)]))
        shape[:, :2] = shape[:, :2] @ crop.axes.T / crop.side_px
        inside = ((pixels >= 0) & (pixels < colour.shape[1::-1])).all(axis=1)
        visible = expit(marks[:, 3:].min(axis=1)) * inside
        following = Crop.of_body(pixels[JOINTS], pixels[JOINTS + 1])
        skeleton = Skeleton(pixels[:JOINTS], visible[:JOINTS], shape)
        return skeleton, crop if crop.is_like(following, STEADY) else following


def _refined(share: Array, logits: Array) -> Array:
    """The centre of the heat around a joint, which is more exact than the joint as given."""
    cell = (share * HEAT_CELLS).astype(int)
    left, top = np.clip(cell - HEAT_REACH, 0, HEAT_CELLS)
    right, bottom = np.clip(cell + HEAT_REACH + 1, 0, HEAT_CELLS)
    heat = expit(logits[top:bottom, left:right])
    if heat.max(initial=0.0) < LEAST_HEAT:
        return share
    moments = heat.sum(axis=0) @ np.arange(left, right), heat.sum(axis=1) @ np.arange(top, bottom)
    return np.asarray(moments / (heat.sum() * HEAT_CELLS))
