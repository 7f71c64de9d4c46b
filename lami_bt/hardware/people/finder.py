"""Follows each skeleton from frame to frame, and looks for new people in between."""

import os
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from lami_bt.errors import LamiError
from lami_bt.hardware.people.settings import DETECTOR, POSE, Model, PeopleSettings, locate
from lami_bt.hardware.people.skeleton import JOINTS, Crop, Skeleton
from lami_bt.scene.objects import Array

GRIDS = (28, 2), (14, 2), (7, 6)  # cells along a side, and anchors in each cell
LEAST_SCORE = 0.3  # low, as the pose model has the last word
MOST_OVERLAP = 0.3

HEAT_CELLS, HEAT_REACH = 64, 3  # a heat map's side, and how far from a joint it is read
LEAST_HEAT = 0.5
STEADY = 0.03  # a square that follows every small change makes a still person tremble

SEARCH_EVERY = 3  # frames; each search takes one of the views


class Network:
    """Runs one model on a square cut from the picture."""

    def __init__(self, model: Model, path: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # it is read on import
        import onnxruntime

        self._model = model
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0]
            self._forward(np.zeros((model.side_px, model.side_px, 3), np.float32))
        except Exception:  # onnxruntime's errors have no other base in common
            raise LamiError(
                f"{path} is damaged, or another model.\n"
                f"Replace it by {model.file} from {model.repository} on the hub."
            ) from None

    def run(self, colour: NDArray[np.uint8], crop: Crop, black: float) -> list[Array]:
        """The flat outputs that the model lists. Its input runs from `black` to 1."""
        side = self._model.side_px
        picture_from_input = np.column_stack([crop.axes / side, crop.pixels(np.zeros(2))])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        square = cv2.warpAffine(colour, picture_from_input, (side, side), flags=flags)
        return self._forward(square.astype(np.float32) * ((1 - black) / 255) + black)

    def _forward(self, square: NDArray[np.float32]) -> list[Array]:
        image = square.transpose(2, 0, 1) if self._input.shape[1] == 3 else square
        outputs = {o.size: o for o in self._session.run(None, {self._input.name: image[None]})}
        return [outputs[size].ravel().astype(float) for size in self._model.outputs]


class Detector:
    """Finds faces in a part of the picture, and says where each one's body should be."""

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


class PoseModel:
    """Finds the skeleton of the one person in a square."""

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


class Finder:
    def __init__(self, settings: PeopleSettings, folder: Path) -> None:
        self._detector = Detector(locate(DETECTOR, settings, folder))
        self._pose = PoseModel(locate(POSE, settings, folder), settings.confidence)
        self._most, self._frames = settings.max_people, count()
        self._found: list[tuple[Skeleton, Crop]] = []

    def find(self, colour: NDArray[np.uint8]) -> list[Skeleton]:
        followed, self._found = self._found, []
        for _, crop in followed:
            self._look(colour, crop)
        searches, pause = divmod(next(self._frames), SEARCH_EVERY)
        if not pause:
            every_view = views(*colour.shape[:2])
            for face, crop in self._detector.detect(colour, every_view[searches % len(every_view)]):
                known = any(skeleton.covers(face) for skeleton, _ in self._found)
                if not known and len(self._found) < self._most:
                    self._look(colour, crop)
        return [skeleton for skeleton, _ in self._found]

    def _look(self, colour: NDArray[np.uint8], crop: Crop) -> None:
        """The model finds the one person in a square, who may be a neighbour found already."""
        found = self._pose.estimate(colour, crop)
        if found and not any(found[0].is_like(other) for other, _ in self._found):
            self._found.append(found)
