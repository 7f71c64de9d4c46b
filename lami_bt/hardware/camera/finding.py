"""Which camera or recording to open, and with which streams."""

from pathlib import Path
from typing import Any

import pyrealsense2 as rs

from lami_bt.errors import BadFile, LamiError
from lami_bt.hardware.camera.settings import CameraSettings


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
            "on Linux, install librealsense's udev rules."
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
