"""Finds a webcam's lens from the board, held before it in one pose after another."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from lami_bt.hardware.camera.calibration import (
    CENTRES_M,
    MAX_ERROR_PX,
    MAX_SHAKE_PX,
    MIN_TAGS,
    TAG_M,
    PoorCalibration,
)
from lami_bt.hardware.camera.capture import Picture
from lami_bt.hardware.camera.pose_file import Lens
from lami_bt.hardware.objects.settings import CORNERS
from lami_bt.hardware.objects.tags import aligned_tags, tags_in
from lami_bt.scene.objects import Array

USUAL_FOCAL = 0.75  # of the picture's width; near enough to tell which way the board faces
SMALLEST = 0.25  # the board's side, as a share of the picture's height
CORNER = 0.6  # how far from the picture's middle to its edges the board has to get
TURNED_RAD = math.radians(20)
NEW_POSE_PX = 5.0  # so that one view does not count as two poses
MAX_FOCAL_DOUBT = 0.005  # its standard deviation, as a share


@dataclass(frozen=True)
class View:
    """The board in one picture."""

    tags: dict[int, Array]
    size: tuple[int, int]

    @property
    def pixels(self) -> Array:
        return np.concatenate(list(self.tags.values())).astype(np.float32)

    @property
    def points_m(self) -> Array:
        squares = [CORNERS * TAG_M + (*CENTRES_M[number], 0.0) for number in self.tags]
        return np.concatenate(squares).astype(np.float32)

    def moved_px(self, other: "View") -> float:
        both = self.tags.keys() & other.tags.keys()
        moves = [np.linalg.norm(self.tags[n] - other.tags[n], axis=1).mean() for n in both]
        return float(np.mean(moves)) if moves else math.inf

    def reaches(self, right: int, down: int) -> bool:
        """Whether it is in that corner of the picture."""
        outwards = (2 * self.pixels / self.size - 1) * (right, down)
        return bool((outwards > CORNER).all(axis=1).any())

    def faces(self, right: int, down: int) -> bool:
        """Whether it looks past the camera on that side."""
        (width, height), focal = self.size, USUAL_FOCAL * self.size[0]
        matrix = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        turn = cv2.solvePnP(self.points_m, self.pixels, matrix, None, flags=cv2.SOLVEPNP_IPPE)[1]
        return bool(cv2.Rodrigues(turn)[0][:2, 2] @ (right, down) > math.sin(TURNED_RAD))


# Left and right are those of somebody who faces the camera, and so the picture's other way round.
_MOVE, _TURN = "Move the board {}, to the corner of the picture.", "Turn its face 30° {}."
POSES: dict[str, Callable[[View], bool]] = {
    "Hold the board about 40 cm before the camera, facing it.": lambda view: True,
    _TURN.format("to your left"): lambda view: view.faces(1, 0),
    _TURN.format("to your right"): lambda view: view.faces(-1, 0),
    _TURN.format("upwards"): lambda view: view.faces(0, -1),
    _TURN.format("downwards"): lambda view: view.faces(0, 1),
    _MOVE.format("up and to your left"): lambda view: view.reaches(1, -1),
    _MOVE.format("up and to your right"): lambda view: view.reaches(-1, -1),
    _MOVE.format("down and to your right"): lambda view: view.reaches(-1, 1),
    _MOVE.format("down and to your left"): lambda view: view.reaches(1, 1),
}


class LensGuide:
    """Takes a view whenever the board is held still in a pose that is missing, in any order."""

    def __init__(self) -> None:
        self.missing = list(POSES)
        self.hint = ""  # why the last picture was of no use
        self._views: list[View] = []
        self._before: View | None = None
        self._mirrored = False

    def see(self, picture: Picture) -> None:
        grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
        grey = cv2.flip(grey, 1) if self._mirrored else grey
        view, before = _view(grey), self._before
        self._before = view
        if len(view.tags) < MIN_TAGS:
            self.hint = "Too little of the board shows. Bring it into view, free of glare."
            if not self._views and len(_view(cv2.flip(grey, 1)).tags) >= MIN_TAGS:
                self._mirrored = not self._mirrored  # A mirrored tag cannot be read.
        elif cv2.contourArea(cv2.convexHull(view.pixels)) < (SMALLEST * view.size[1]) ** 2:
            self.hint = "Bring the board nearer."
        elif before is None or view.moved_px(before) > MAX_SHAKE_PX:
            self.hint = "Hold it still."
        else:
            self.hint = ""
            self._take(view, grey)

    def lens(self) -> tuple[Lens, float]:
        """With its error in pixels. Raises PoorCalibration."""
        if self.missing:
            raise PoorCalibration(
                f"The board was seen in {len(self._views)} of {len(POSES)} poses. "
                f"The next would be: {self.missing[0]} {self.hint}".strip()
            )
        size = self._views[0].size
        points, pixels = zip(*((v.points_m, v.pixels) for v in self._views), strict=True)
        error_px, matrix, bend, _, _, doubts, *_ = cv2.calibrateCameraExtended(
            points, pixels, size, None, None
        )
        if not error_px <= MAX_ERROR_PX:
            raise PoorCalibration(
                f"The lens fits to {error_px:.1f} pixels, and must to {MAX_ERROR_PX:g}. Glue the "
                "board onto something stiff, and switch off autofocus and automatic framing."
            )
        if not (doubt := doubts.ravel()[0] / matrix[0, 0]) <= MAX_FOCAL_DOUBT:
            raise PoorCalibration(
                f"The focal length is in doubt by {doubt:.1%}. Hold the board nearer, and turn it "
                "further."
            )
        lens = Lens(
            size=size,
            focal=matrix.diagonal()[:2].round(2).tolist(),
            centre=matrix[:2, 2].round(2).tolist(),
            distortion=bend.ravel().round(6).tolist(),
            mirrored=self._mirrored,
        )
        return lens, float(error_px)

    def _take(self, view: View, grey: Picture) -> None:
        pose = next((pose for pose in self.missing if POSES[pose](view)), None)
        if pose and all(view.moved_px(other) > NEW_POSE_PX for other in self._views):
            exact = View(aligned_tags(grey, view.tags), view.size)
            if len(exact.tags) < MIN_TAGS:
                self.hint = "The board is blurred. Hold it further away, in more light."
            else:
                self._views.append(exact)
                self.missing.remove(pose)


def _view(grey: Picture) -> View:
    tags = {number: corners for number, corners in tags_in(grey).items() if number in CENTRES_M}
    return View(tags, (grey.shape[1], grey.shape[0]))
