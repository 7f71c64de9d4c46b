"""A webcam's pictures as a pinhole camera's frames, with no depth."""

import cv2
import numpy as np

from lami_bt.errors import LamiError
from lami_bt.hardware.camera.capture import Capture, Picture
from lami_bt.hardware.camera.pose_file import Lens
from lami_bt.hardware.frame import Frame

MAX_GROWTH = 0.2  # of the picture, on each side


class Undistortion:
    """Straightening pushes the edges outwards, so the frame is larger than the picture."""

    def __init__(self, lens: Lens) -> None:
        self._lens, size = lens, np.array(lens.size)
        middles = np.array([[0, 0.5], [0.5, 0], [1, 0.5], [0.5, 1]]) * (size - 1)
        bent = lens.matrix, np.array(lens.distortion)
        edges = cv2.undistortPoints(middles[:, None], *bent, P=lens.matrix)[:, 0]
        margins = np.array([-edges.min(axis=0), edges.max(axis=0) - (size - 1)])
        before, after = np.clip(margins, 0, MAX_GROWTH * size).round().astype(int)
        self._matrix = lens.matrix
        self._matrix[:2, 2] += before
        width, height = (size + before + after).tolist()
        self._maps = cv2.initUndistortRectifyMap(
            *bent, None, self._matrix, (width, height), cv2.CV_32FC1
        )
        self._no_depth = np.zeros((height, width), np.float32)

    def frame(self, picture: Picture, stamp: float = 0.0) -> Frame:
        if (size := picture.shape[1::-1]) != self._lens.size:
            raise LamiError(
                f"The picture is {list(size)}, and the lens was calibrated at "
                f"{list(self._lens.size)}. Check devices.camera.webcam and size, or run "
                "lami calibrate."
            )
        upright = cv2.flip(picture, 1) if self._lens.mirrored else picture
        colour = cv2.remap(upright, *self._maps, cv2.INTER_LINEAR)
        return Frame(np.asarray(colour), self._no_depth, self._matrix, stamp, has_depth=False)


class Webcam:
    def __init__(self, capture: Capture, lens: Lens) -> None:
        self._undistortion, self._capture = Undistortion(lens), capture

    def next(self) -> Frame:
        """Waits for a new frame. Raises LamiError if none comes."""
        return self._undistortion.frame(*self._capture.next())

    def close(self) -> None:
        self._capture.close()
