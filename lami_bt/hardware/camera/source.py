"""The newest pair of colour and depth images, from a camera or a recording."""

import contextlib
import threading
import time
from typing import Any

import numpy as np
import pyrealsense2 as rs

from lami_bt.errors import BadFile, LamiError
from lami_bt.hardware.camera.finding import configure
from lami_bt.hardware.camera.lens import Lens
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.frame import Frame

FIRST_FRAME_S = 4.0
NEXT_FRAME_S = 2.0
STOP_S = 0.5
SAME_CLOCK_S = 2.0  # A timestamp further from now is on the camera's own clock.


class RecordingOver(LamiError):
    """Its last frame has been played."""


class Source:
    """The pipeline keeps one pair, so a slow reader skips frames and never falls behind."""

    def __init__(self, settings: CameraSettings) -> None:
        self._settings = settings
        try:
            context = rs.context()
            self._pipeline = rs.pipeline(context)
            streams = self._pipeline.start(configure(settings, context))
        except RuntimeError as error:
            raise self._refusal(error) from None
        colour = streams.get_stream(rs.stream.color).as_video_stream_profile()
        self._device, self._period_s = streams.get_device(), 1 / colour.fps()
        self._lens, self._align = Lens(colour.get_intrinsics()), rs.align(rs.stream.color)
        self._numbers: tuple[int, int] | None = None
        self._stamp = 0.0
        self._stalled = False
        self._channels = {rs.format.rgb8: 1, rs.format.bgr8: -1}.get(colour.format())
        if self._channels is None:
            self.close()
            raise self._refusal(f"its colour is {colour.format().name}")
        if not settings.recording:
            _hold_frame_rate(self._device)

    def next(self) -> Frame:
        """Waits for a new frame. Raises LamiError if none comes."""
        pair = self._wait()
        taken_ms = min(image.get_timestamp() for image in pair)
        age_s = time.time() - taken_ms / 1000
        if self._settings.recording or not 0 <= age_s <= SAME_CLOCK_S:
            age_s = self._period_s
        self._stamp = max(time.monotonic() - age_s, self._stamp + 1e-3)
        aligned = self._align.process(pair).get_depth_frame()
        units = self._lens.depth(np.asanyarray(aligned.get_data()))
        depth_m = np.multiply(units, pair.get_depth_frame().get_units(), dtype=np.float32)
        colour = np.asanyarray(pair.get_color_frame().get_data())[..., :: self._channels]
        return Frame(self._lens.colour(colour), depth_m, self._lens.matrix, self._stamp)

    def close(self) -> None:
        """Stopping can hang for good. The thread that tries is then left behind."""
        stopping = threading.Thread(target=self._stop, daemon=True)
        stopping.start()
        stopping.join(STOP_S)

    def _wait(self) -> Any:
        deadline = time.monotonic() + (NEXT_FRAME_S if self._numbers else FIRST_FRAME_S)
        while time.monotonic() < deadline:
            came, pair = self._pipeline.try_wait_for_frames(100)
            if came:
                # When one stream stops, the pipeline pairs its last image with each of the other's.
                new = pair.get_color_frame().frame_number, pair.get_depth_frame().frame_number
                if not self._numbers or all(map(int.__ne__, new, self._numbers)):
                    self._numbers = new
                    return pair
            elif self._is_over():
                raise RecordingOver("The recording is over. To repeat it, set loop: true.")
        self._stalled = True
        raise LamiError("The camera has stopped sending frames. Check its cable.")

    def _is_over(self) -> bool:
        once = self._settings.recording and not self._settings.loop
        return bool(
            once and self._device.as_playback().current_status() == rs.playback_status.stopped
        )

    def _stop(self) -> None:
        with contextlib.suppress(RuntimeError):
            self._pipeline.stop()
            if self._stalled and not self._settings.recording:
                self._device.hardware_reset()

    def _refusal(self, cause: object) -> LamiError:
        why = str(cause).strip().partition("\n")[0].rpartition("Reason: ")[2][:160]
        if recording := self._settings.recording:
            fix = "Record RGB8 colour and Z16 depth to a .db3 file."
            return BadFile(recording, f"Cannot play it ({why}). {fix}")
        fix = "Close other programs that use it, or plug it in again."
        return LamiError(f"Cannot open the camera ({why}). {fix}")


def _hold_frame_rate(device: Any) -> None:
    """In a dim room the camera would lower its rate, and the scene would be stale."""
    for sensor in device.query_sensors():
        with contextlib.suppress(RuntimeError):
            if sensor.supports(rs.option.auto_exposure_priority):
                sensor.set_option(rs.option.auto_exposure_priority, 0)
