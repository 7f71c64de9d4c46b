"""`lami tags` and `lami calibrate`. Each returns its exit status."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Option

from lami_bt.app.profile import Profile
from lami_bt.cli import options
from lami_bt.errors import BadFile, LamiError, require
from lami_bt.files.text import harmless
from lami_bt.hardware.camera.device import load_libraries
from lami_bt.hardware.camera.pose_file import read_pose, write_pose
from lami_bt.hardware.camera.settings import VIDEOS, CameraSettings
from lami_bt.hardware.objects.settings import check_tags
from lami_bt.scene.scene import Scene

WARM_UP_FRAMES = 20  # while a camera finds its exposure
FRAMES = 9


def tags(
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The PDF to write.")
    ] = Path("tags.pdf"),
    profile: options.ProfileFolder = None,
) -> int:
    """Write the calibration board and the profile's tags to a PDF, ready to print."""
    if output.suffix.lower() != ".pdf":
        raise BadFile(output, "End the name in .pdf.")
    devices = Profile(profile).settings.devices
    check_tags(devices.objects, {name: seat.tag for name, seat in devices.seats.items()})
    on_webcam = bool(devices.camera and devices.camera.is_webcam)
    require("lami tags", "webcam" if on_webcam else "camera", "cv2")
    from lami_bt.hardware.camera.printing import as_pdf, cards_of, table_cards

    cards = cards_of(devices.objects, devices.seats)
    try:
        output.write_bytes(as_pdf([*cards, *(table_cards() if on_webcam else [])]))
    except OSError as error:
        raise BadFile(output, f"Cannot write it: {error.strerror}.") from None
    print(harmless(f"Wrote {output}: the calibration board, and {len(cards)} of your tags."))
    if on_webcam:
        print("It also has four tags for the table's corners, which stay there.")
    print("Print it at 100% on matt paper, and measure the ruler line.")
    return 0


def calibrate(
    profile: options.ProfileFolder = None,
    at: Annotated[
        tuple[float, float],
        Option(metavar="X Y", help="Where the board's cross lies on the table, in metres."),
    ] = (0.0, 0.0),
    lens: Annotated[
        bool, Option("--lens", help="Measure a webcam's lens again, though it is known.")
    ] = False,
    video: Annotated[
        Path | None,
        Option(metavar="FILE", help="A webcam's video of the board, in place of the live picture."),
    ] = None,
) -> int:
    """Find the camera's pose, and a webcam's lens, from the board that lami tags prints."""
    settings = Profile(profile).settings
    if not profile or not settings.devices.camera:
        raise LamiError("Give --profile DIR, whose lami.yaml has devices: {camera: {}}.")
    camera, room = settings.devices.camera.resolved(profile), settings.robot.in_scene(Scene())
    if not room.over_table(at):
        raise LamiError("--at: That is off the table. Give metres from the table's middle.")
    if (lens or video) and not camera.is_webcam:
        raise LamiError("--lens and --video are for a webcam. Set devices.camera.webcam.")
    if video:
        camera = camera.model_copy(update={"webcam": str(video.absolute())})
        if not camera.video:
            raise BadFile(video, f"Give a video whose name ends in one of {', '.join(VIDEOS)}.")
    load_libraries(camera)
    from lami_bt.hardware.camera.calibration import PoorCalibration

    try:
        earlier = (
            _webcam(camera, at, room, lens) if camera.is_webcam else _realsense(camera, at, room)
        )
    except PoorCalibration as error:
        print(f"lami: {error} Nothing was written.", file=sys.stderr)
        return 1
    x, y, z = read_pose(camera.calibration)[:3, 3]
    print(
        f"The camera is at x {x:.3f} (away from the robot), y {y:.3f} (to its left), z {z:.3f} m.\n"
        "If it is really across the table from there, turn the board round and run this again."
    )
    print(harmless(f"Wrote {camera.calibration}."))
    if earlier:
        print(harmless(f"The earlier one is now {earlier.name}."))
    return 0


def _realsense(camera: CameraSettings, at: tuple[float, float], room: Scene) -> Path | None:
    """Writes the calibration, and returns where the earlier one is now."""
    from lami_bt.hardware.camera import calibration
    from lami_bt.hardware.camera.source import Source

    with closing(Source(camera.model_copy(update={"loop": True}))) as source:
        for _ in range(0 if camera.recording else WARM_UP_FRAMES):
            source.next()
        frames = [source.next() for _ in range(FRAMES)]
    found = calibration.calibrate(frames, at, room)
    print(
        f"Error: {found.error_px:.2f} pixels, {found.error_m * 1000:.1f} mm, on {found.tags} tags. "
        f"The board measures {found.scale:.1%} of its true size."
    )
    return write_pose(camera.calibration, found.table_from_camera)


def _webcam(
    camera: CameraSettings, at: tuple[float, float], room: Scene, new_lens: bool
) -> Path | None:
    """Likewise."""
    from lami_bt.cli.calibrating_webcam import calibrate_webcam

    lens, found = calibrate_webcam(camera, at, room, new_lens)
    print(
        f"Error: {found.error_px:.2f} pixels, with {len(found.table_tags)} of the table's tags. "
        "Leave those where they are.\n"
        "A webcam cannot notice a page that was printed too small, so measure z with a tape."
    )
    return write_pose(camera.calibration, found.table_from_camera, lens, found.table_tags)
