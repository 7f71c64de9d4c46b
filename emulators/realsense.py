"""A RealSense camera beyond the real pyrealsense2: a software device, and recordings of it."""

import itertools
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pyrealsense2 as rs
from numpy.typing import NDArray

from emulators.rendering import Renderer, look_at
from lami_bt.hardware.camera.pose_file import write_pose
from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.settings import TaggedObject
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

EYE: Vec3 = (-0.8, 0.0, 0.95)  # above and behind the robot's head, with the whole table in view
DEPTH_WIDTH = 848
_UNIQUE_IDS = {rs.stream.depth: 1, rs.stream.color: 2}


class SoftwareCamera:
    """It has one mode, that of `like`. Its depth image is `depth_width` wide, as on a real one."""

    def __init__(
        self,
        like: Frame,
        fps: int,
        *,
        serial: str = "0123456789",
        depth_unit_m: float = 0.001,
        depth_width: int | None = None,
        distortion: tuple[Any, Sequence[float]] | None = None,
    ) -> None:
        self.device = rs.software_device()
        self.device.register_info(rs.camera_info.serial_number, serial)
        self._fps, self._unit_m, self._count = fps, depth_unit_m, itertools.count(1)
        self._colour_lens = _lens(like, like.colour.shape[1])
        self._depth_lens = _lens(like, depth_width or like.colour.shape[1])
        if distortion:
            self._colour_lens.model, self._colour_lens.coeffs = distortion
        self._depth = self._add(rs.stream.depth, rs.format.z16, 2, self._depth_lens)
        self._colour = self._add(rs.stream.color, rs.format.rgb8, 3, self._colour_lens)
        self._depth[0].add_read_only_option(rs.option.depth_units, depth_unit_m)
        same_place = rs.extrinsics()
        same_place.rotation, same_place.translation = np.eye(3).ravel().tolist(), [0.0] * 3
        self._depth[1].register_extrinsics_to(self._colour[1], same_place)
        self.device.create_matcher(rs.matchers.default)

    def show(self, picture: Frame, taken_s: float | None = None, *, depth: bool = True) -> None:
        """Sends one pair, stamped on the system's clock. The colour image goes as it is."""
        number, taken_s = next(self._count), time.time() if taken_s is None else taken_s
        if depth:
            size = self._depth_lens.width, self._depth_lens.height
            small = cv2.resize(picture.depth_m, size, interpolation=cv2.INTER_NEAREST_EXACT)
            units = np.rint(small / self._unit_m)
            units[units > np.iinfo(np.uint16).max] = 0
            _send(*self._depth, units.astype(np.uint16), number, taken_s)
        _send(*self._colour, picture.colour, number, taken_s)

    def _add(self, kind: Any, pixels: Any, bytes_each: int, lens: Any) -> tuple[Any, Any]:
        stream = rs.video_stream()
        stream.type, stream.uid, stream.index = kind, _UNIQUE_IDS[kind], 0
        stream.fmt, stream.bpp, stream.fps = pixels, bytes_each, self._fps
        stream.width, stream.height, stream.intrinsics = lens.width, lens.height, lens
        sensor = self.device.add_sensor(kind.name)
        return sensor, sensor.add_video_stream(stream, True).as_video_stream_profile()


def attach(*cameras: SoftwareCamera) -> Any:
    """An `rs.context` that has these cameras, and no real one."""
    mask = int(rs.product_line.sw_only) | int(rs.product_line.any)
    context = rs.context({"device-mask": mask, "dds": False})
    # The context forgets a software device unless the news of its arrival is kept.
    arrivals: list[Any] = []
    context.set_devices_changed_callback(lambda e: arrivals.append(e.get_new_devices()))
    for camera in cameras:
        camera.device.add_to(context)
    return context


def write_recording(path: Path, pictures: Sequence[Frame], fps: int, **camera: Any) -> None:
    """Takes as long as the recording lasts: the recorder notes when each frame reached it."""
    software = SoftwareCamera(pictures[0], fps, **camera)
    recorder = rs.recorder(str(path), software.device, False)
    sensors = recorder.query_sensors()
    for sensor in sensors:
        sensor.open(sensor.get_stream_profiles())
        sensor.start(rs.frame_queue(1))
    start = time.time()
    for number, picture in enumerate(pictures):
        software.show(picture, start + number / fps)
        time.sleep(max(0.0, start + (number + 1) / fps - time.time()))
    for sensor in sensors:
        sensor.stop()
        sensor.close()


def record_table(
    path: Path,
    scene: Scene,
    tags: Mapping[str, int],
    seconds: float = 1.0,
    *,
    fps: int = 15,
    eye: Vec3 = EYE,
    size: tuple[int, int] = (1280, 720),
    seed: int = 0,
) -> dict[str, Any]:
    """Returns `devices` for lami.yaml. The recording loops, and takes 3.6 MB a frame.

    No pose model knows the renderer's people, so they come from their seats.
    """
    objects = {name: _entry(scene.objects[name], tag) for name, tag in tags.items()}
    tagged = tagged_objects(scene, tags)
    renderer = Renderer(look_at(eye, (0.0, 0.0, 0.0)), *size, seed)
    pictures = [renderer.render(scene, tagged) for _ in range(max(3, round(seconds * fps)))]
    write_recording(path, pictures, fps, depth_width=min(size[0], DEPTH_WIDTH))
    calibration = path.with_name(f"{path.stem}_calibration.yaml")
    write_pose(calibration, renderer.table_from_camera)
    camera = {"recording": str(path), "loop": True, "calibration": str(calibration), "people": None}
    return {"camera": camera, "objects": objects}


def tagged_objects(scene: Scene, tags: Mapping[str, int]) -> dict[str, TaggedObject]:
    kinds = {thing.kind: thing.traits for thing in scene.objects.values()}
    entries = {name: _entry(scene.objects[name], tag) for name, tag in tags.items()}
    return {name: TaggedObject(**entry).among(kinds) for name, entry in entries.items()}


def _entry(thing: Object, tag: int) -> dict[str, Any]:
    described = {key: getattr(thing, key) for key in ("kind", "color", "contains", "activity")}
    lists = {"size": list(thing.size), "aliases": list(thing.aliases)}
    return {"tag": tag, "fixed": thing.fixed, **lists, **{k: v for k, v in described.items() if v}}


def _lens(like: Frame, width: int) -> Any:
    scale = width / like.colour.shape[1]
    lens = rs.intrinsics()
    lens.width, lens.height = width, round(like.colour.shape[0] * scale)
    scales = np.array([scale, lens.height / like.colour.shape[0]])
    lens.fx, lens.fy = like.intrinsics.diagonal()[:2] * scales
    lens.ppx, lens.ppy = (like.intrinsics[:2, 2] + 0.5) * scales - 0.5
    return lens


def _send(sensor: Any, profile: Any, image: NDArray[Any], number: int, taken_s: float) -> None:
    frame = rs.software_video_frame()
    frame.pixels = image = np.ascontiguousarray(image)
    frame.stride, frame.bpp = image.strides[:2]
    frame.timestamp, frame.domain = taken_s * 1000, rs.timestamp_domain.global_time
    frame.frame_number, frame.profile = number, profile
    sensor.on_video_frame(frame)
