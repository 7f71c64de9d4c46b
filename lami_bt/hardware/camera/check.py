"""`lami check` for the camera: its frames, its calibration, and what it sees."""

import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from lami_bt.child import Parent
from lami_bt.hardware.camera.device import ArmShapes, Setup, load_libraries, require_libraries
from lami_bt.hardware.camera.pose_file import read_pose
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.device import Check, try_out
from lami_bt.hardware.objects.settings import TaggedObject
from lami_bt.hardware.seats import Seat
from lami_bt.scene.scene import Scene

FRAMES = 12
SLOWEST_FPS = 7.0  # Below it, a scene is about to count as stale before the next one comes.


def check(
    settings: CameraSettings,
    objects: Mapping[str, TaggedObject],
    seats: Mapping[str, Seat],
    room: Scene,
    folder: Path,
) -> list[Check]:
    require_libraries()
    too_slow = "The camera does not answer, or its models are still being fetched. Check again."
    arguments = settings.resolved(folder), objects, seats, room, folder
    return try_out(f"{__name__}:_look", *arguments, too_slow=too_slow)


def _look(
    parent: Parent,
    settings: CameraSettings,
    objects: Mapping[str, TaggedObject],
    seats: Mapping[str, Seat],
    room: Scene,
    folder: Path,
) -> None:
    load_libraries()
    from lami_bt.hardware.camera.source import Source
    from lami_bt.hardware.camera.watching import Vision, misplaced

    with closing(Source(settings.model_copy(update={"loop": True}))) as source:
        height, width = source.next().depth_m.shape
        parent.send(Check("ok", f"It sends colour and depth, {width} by {height}."))
        pose = read_pose(settings.calibration)
        vision = Vision(Setup(settings, objects, seats, room, folder, pose))
        began = time.process_time()
        for _ in range(FRAMES):
            scene = vision.see(frame := source.next(), ArmShapes())
        fps = FRAMES / (time.process_time() - began)
    if cause := misplaced(frame, pose, room):
        parent.send(Check("failed", cause))
        return
    parent.send(
        Check("ok", f"It sees: {', '.join([*scene.objects, *scene.persons]) or 'nothing'}.")
    )
    if unseen := [name for name in objects if name not in scene.objects]:
        fix = "If they are on the table, turn their tags to the camera."
        parent.send(Check("warning", f"It does not see: {', '.join(unseen)}. {fix}"))
    if fps < SLOWEST_FPS:
        fix = "Lower devices.camera.size, or use a faster computer."
        parent.send(Check("warning", f"It reads only {fps:.0f} frames a second. {fix}"))
