"""Notices a camera that has been bumped or covered: the table is not where it should be."""

import math

from lami_bt.hardware.device import State
from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.table import table_error
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

MAX_ERROR_M = 0.04  # Depth alone may err by 2%.
LOOK_EVERY, DOUBTS = 5, 3  # frames
NO_TABLE = "The camera does not see the table. Clear its view, or run lami calibrate."
MOVED = "The camera or the table has moved. Run lami calibrate, and start again."


def misplaced(frame: Frame, table_from_camera: Array, room: Scene) -> str | None:
    error_m = table_error(frame, table_from_camera, room)
    return NO_TABLE if math.isinf(error_m) else MOVED if error_m > MAX_ERROR_M else None


class BumpGuard:
    def __init__(self, table_from_camera: Array, room: Scene) -> None:
        self._table_from_camera, self._room = table_from_camera, room
        self._frames = self._doubts = 0
        self.state = State("starting")

    def trusts(self, frame: Frame) -> bool:
        if self._doubts or self._frames % LOOK_EVERY == 0:
            cause = misplaced(frame, self._table_from_camera, self._room)
            self._doubts = self._doubts + 1 if cause else 0
            if not cause or self._doubts >= DOUBTS:
                self.state = State("lost", cause) if cause else State("ok")
        self._frames += 1
        return not self._doubts
