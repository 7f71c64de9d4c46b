"""The newest colour and depth images from a RealSense or a recording, as a pinhole camera's."""

import threading
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pyrealsense2 as rs
from numpy.typing import NDArray
from scipy.interpolate import RectBivariateSpline

from lami_bt.diagnostics import tolerated
from lami_bt.errors import BadFile, LamiError
from lami_bt.hardware.camera.device import RecordingOver
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.frame import Frame

KNOTS = 24  # along each side; distortion is smooth, and asking about every pixel takes seconds

FIRST_FRAME_S = 4.0
NEXT_FRAME_S = 2.0
STOP_S = 0.5
SAME_CLOCK_S = 2.0  # A timestamp further from now is on the camera's own clock.


class Lens:
    """Turns the camera's images into those of a pinhole camera."""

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


def configure(settings: CameraSettings, context: Any) -> Any:
    """Raises LamiError at once, where the pipeline would wait for 15 s."""
    config = rs.config()
    if settings.recording:
        _require_file(settings.recording)
        config.enable_device_from_file(str(settings.recording), repeat_playback=settings.loop)
        config.enable_stream(rs.stream.color)
        config.enable_stream(rs.stream.depth)
        return config
    device = _find(settings.serial, context)
    config.enable_device(_serial(device))
    for key, stream, pixels in (
        ("size", rs.stream.color, rs.format.rgb8),
        ("depth_size", rs.stream.depth, rs.format.z16),
    ):
        mode = (*getattr(settings, key), settings.fps)
        _require_mode(device, key, mode, stream, pixels)
        config.enable_stream(stream, *mode[:2], pixels, mode[2])
    return config


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise BadFile(path, "There is no such recording. Mend devices.camera.recording.")


def _find(serial: str | None, context: Any) -> Any:
    devices = {_serial(device): device for device in context.query_devices()}
    if not devices:
        raise LamiError(
            "No RealSense camera is attached. Plug it into a USB 3 port; "
            "on Linux, install librealsense's udev rules. For a webcam, set devices.camera.webcam."
        )
    if serial is None and len(devices) == 1:
        return next(iter(devices.values()))
    if serial not in devices:
        cause = f'No camera has the serial "{serial}".' if serial else "There are several cameras."
        raise LamiError(f"{cause} Set devices.camera.serial to one of: {', '.join(devices)}.")
    return devices[serial]


def _serial(device: Any) -> str:
    return str(device.get_info(rs.camera_info.serial_number))


def _require_mode(device: Any, key: str, mode: tuple[int, ...], stream: Any, pixels: Any) -> None:
    profiles = [
        profile.as_video_stream_profile()
        for sensor in device.query_sensors()
        for profile in sensor.get_stream_profiles()
        if (profile.stream_type(), profile.format()) == (stream, pixels)
    ]
    modes = {(profile.width(), profile.height(), profile.fps()) for profile in profiles}
    if mode not in modes:
        nearest = sorted(modes, key=lambda m: (abs(m[0] - mode[0]), abs(m[2] - mode[2]), m))[:4]
        offer = ", ".join(map(_in_words, nearest)) or "no such stream"
        raise LamiError(
            f"The camera has no {key} {_in_words(mode)}; it offers {offer}. "
            f"Use a USB 3 port and cable, or set devices.camera.{key} and fps."
        )


def _in_words(mode: tuple[int, ...]) -> str:
    return "[{}, {}] at {} fps".format(*mode)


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
                raise RecordingOver
        self._stalled = True
        raise LamiError("The camera has stopped sending frames. Check its cable.")

    def _is_over(self) -> bool:
        once = self._settings.recording and not self._settings.loop
        return bool(
            once and self._device.as_playback().current_status() == rs.playback_status.stopped
        )

    def _stop(self) -> None:
        with tolerated(RuntimeError):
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
        with tolerated(RuntimeError):
            if sensor.supports(rs.option.auto_exposure_priority):
                sensor.set_option(rs.option.auto_exposure_priority, 0)
