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
from lami_bt.hardware.camera.pose_file import write_pose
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
    require("lami tags", "camera", "cv2")
    from lami_bt.hardware.camera.printing import as_pdf, cards_of

    cards = cards_of(devices.objects, devices.seats)
    try:
        output.write_bytes(as_pdf(cards))
    except OSError as error:
        raise BadFile(output, f"Cannot write it: {error.strerror}.") from None
    print(harmless(f"Wrote {output}: the calibration board, and {len(cards)} of your tags."))
    print("Print it at 100% on matt paper, and measure the ruler line.")
    return 0


def calibrate(
    profile: options.ProfileFolder = None,
    at: Annotated[
        tuple[float, float],
        Option(metavar="X Y", help="Where the board's cross lies on the table, in metres."),
    ] = (0.0, 0.0),
) -> int:
    """Find the camera's pose from the board that lami tags prints."""
    settings = Profile(profile).settings
    if not profile or not settings.devices.camera:
        raise LamiError("Give --profile DIR, whose lami.yaml has devices: {camera: {}}.")
    camera, room = settings.devices.camera.resolved(profile), settings.robot.in_scene(Scene())
    if not room.over_table(at):
        raise LamiError("--at: That is off the table. Give metres from the table's middle.")
    load_libraries()
    from lami_bt.hardware.camera import calibration
    from lami_bt.hardware.camera.source import Source

    with closing(Source(camera.model_copy(update={"loop": True}))) as source:
        for _ in range(0 if camera.recording else WARM_UP_FRAMES):
            source.next()
        frames = [source.next() for _ in range(FRAMES)]
    try:
        found = calibration.calibrate(frames, at, room)
    except calibration.PoorCalibration as error:
        print(f"lami: {error} Nothing was written.", file=sys.stderr)
        return 1
    earlier = write_pose(camera.calibration, found.table_from_camera)
    x, y, z = found.table_from_camera[:3, 3]
    print(
        f"Error: {found.error_px:.2f} pixels, {found.error_m * 1000:.1f} mm, on {found.tags} tags. "
        f"The board measures {found.scale:.1%} of its true size.\n"
        f"The camera is at x {x:.3f} (away from the robot), y {y:.3f} (to its left), z {z:.3f} m.\n"
        "If it is really across the table from there, turn the board round and run this again."
    )
    print(harmless(f"Wrote {camera.calibration}."))
    if earlier:
        print(harmless(f"The earlier one is now {earlier.name}."))
    return 0
