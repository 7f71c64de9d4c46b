"""`lami calibrate` for a webcam. It leads the user through the lens, then the camera's place."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, islice

from lami_bt.errors import BadFile
from lami_bt.hardware.camera.calibration import PoorCalibration
from lami_bt.hardware.camera.capture import Picture, every_picture
from lami_bt.hardware.camera.lens_calibration import POSES, LensGuide
from lami_bt.hardware.camera.pose_file import Lens, read_webcam
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.camera.table_tags import Placement, place_camera
from lami_bt.hardware.camera.webcam import Undistortion
from lami_bt.scene.scene import Scene

FRAMES = 5
HINT_EVERY_S, PATIENCE_S = 3.0, 120.0  # for one pose
LAY_IT_DOWN = (
    "Lay the board flat on the table, with its arrow away from the robot. Tape the table's four "
    "tags near its corners. Then press Enter. "
)


def calibrate_webcam(
    camera: CameraSettings, at: tuple[float, float], room: Scene, new_lens: bool
) -> tuple[Lens, Placement]:
    """Raises PoorCalibration."""
    with closing(every_picture(camera)) as pictures:
        if (first := next(pictures, None)) is None:
            raise PoorCalibration("The video has no pictures.")
        lens = None if new_lens else _earlier_lens(camera, first)
        lens = lens or _guided_lens(chain([first], pictures), live=not camera.video)
        straight = Undistortion(lens)
        if camera.video:
            last = deque(pictures, FRAMES) or [first]
            return lens, place_camera([*map(straight.frame, last)], at, room)
        while True:
            _wait_for_enter()
            try:
                frames = [*map(straight.frame, islice(pictures, FRAMES))]
                return lens, place_camera(frames, at, room)
            except PoorCalibration as error:  # The lens took a while, so it is not thrown away.
                print(error, file=sys.stderr)


def _earlier_lens(camera: CameraSettings, picture: Picture) -> Lens | None:
    with suppress(BadFile):
        lens, _ = read_webcam(camera.calibration)
        if lens.size == picture.shape[1::-1]:
            print("The lens is kept from the last time. For another camera, add --lens.")
            return lens
    return None


def _guided_lens(pictures: Iterator[Picture], live: bool) -> Lens:
    print("First the lens. Face the camera with the board, and hold each pose still for a moment.")
    guide, asked, asked_at, hinted_at = LensGuide(), 0, 0.0, 0.0
    for picture in pictures:
        now = time.monotonic()
        if asked != len(guide.missing):
            asked, asked_at, hinted_at = len(guide.missing), now, now
            print(f"{len(POSES) - asked + 1} of {len(POSES)}: {guide.missing[0]}", flush=True)
        elif live and now > hinted_at + HINT_EVERY_S:
            hinted_at = now
            print(f"        {guide.hint or 'Further that way.'}", flush=True)
        guide.see(picture)
        if not guide.missing or (live and now > asked_at + PATIENCE_S):
            break
    lens, error_px = guide.lens()
    print(f"The lens fits to {error_px:.2f} pixels.")
    if lens.mirrored:
        print("The camera mirrors its picture. That will be undone.")
    return lens


def _wait_for_enter() -> None:
    try:
        input(LAY_IT_DOWN)
    except EOFError:
        raise PoorCalibration("The camera's place was not found.") from None
