"""Finds the camera's pose from frames of the board, a grid of tags on one sheet of paper.

One sheet says little about tilt, so tilt and height come from the table's plane in the depth image.
The board's corners, laid onto that plane, give the place and the heading.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.errors import LamiError
from lami_bt.hardware.frame import Frame, transformed
from lami_bt.hardware.objects.settings import CORNERS, MAX_TAG
from lami_bt.hardware.objects.tags import find_tags
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

COLUMNS, ROWS = 3, 4
TAG_M, PITCH_M = 0.045, 0.057

# From the middle of the sheet: x to the right, y up.
CENTRES_M = {
    MAX_TAG + 1 + index: (PITCH_M * (column - (COLUMNS - 1) / 2), PITCH_M * ((ROWS - 1) / 2 - row))
    for index, (row, column) in enumerate(np.ndindex(ROWS, COLUMNS))
}

MIN_TAGS = 8
MAX_SHAKE_PX = 1.5
MAX_ERROR_PX = 1.0
MAX_SCALE_ERROR = 0.025
MAX_PAST_THE_TABLE = 0.1  # of the table top in view
ON_PLANE_M, BELOW_M = 0.012, 0.08
STRIDE_PX = 4


def corners_m(number: int) -> Array:
    """From the board's middle along the table's axes: the sheet's top is away from the robot."""
    right, up, out = (CORNERS * TAG_M + (*CENTRES_M[number], 0.0)).T
    return np.column_stack([up, -right, out])


class PoorCalibration(LamiError):
    """The frames give no pose that can be trusted."""


@dataclass(frozen=True)
class Calibration:
    table_from_camera: Array
    tags: int
    error_px: float  # root mean square over the corners, whatever the board's scale
    error_m: float  # likewise on the table, against a board of the true size
    scale: float  # of the board, as the depth measures it


def calibrate(frames: Sequence[Frame], at: tuple[float, float], room: Scene) -> Calibration:
    """`at` is the board's middle on the table. Raises PoorCalibration."""
    numbers, pixels = steady_corners([find_tags(frame) for frame in frames])
    model = np.concatenate([corners_m(number) for number in numbers])
    frame = replace(frames[0], depth_m=np.median([f.depth_m for f in frames], axis=0))
    rays = frame.lift(pixels, np.ones(len(pixels)))
    seen = rays / (rays @ _table_plane(frame, pixels))[:, None]

    middle = model.mean(axis=0)
    spread, printed = seen - seen.mean(axis=0), model - middle
    turn = Rotation.align_vectors(printed, spread)[0].as_matrix()
    scale = float(np.linalg.norm(spread) / np.linalg.norm(printed))
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = turn, (*at, 0.0) + scale * middle - turn @ seen.mean(axis=0)

    expected = frame.project(transformed(np.linalg.inv(pose), scale * model + (*at, 0.0)))
    error_px, error_m = _rms(expected - pixels), _rms(spread @ turn.T - printed)
    result = Calibration(pose, len(numbers), error_px, error_m, scale)
    _require_good(result, _past_the_table(frame, pose, room))
    return result


def steady_corners(sightings: Sequence[Mapping[int, Array]]) -> tuple[list[int], Array]:
    """The board's tags, and their corners over several frames."""
    tracks = {n: np.array([tags[n] for tags in sightings if n in tags]) for n in CENTRES_M}
    tracks = {number: track for number, track in tracks.items() if len(track) > len(sightings) / 2}
    if len(tracks) < MIN_TAGS:
        raise PoorCalibration(
            f"The camera sees {len(tracks)} of the board's {len(CENTRES_M)} tags, and needs "
            f"{MIN_TAGS}. Lay the first page of lami tags in full view, free of glare."
        )
    middles = [np.median(track, axis=0) for track in tracks.values()]
    shakes = [_rms(track - middle) for track, middle in zip(tracks.values(), middles, strict=True)]
    if np.median(shakes) > MAX_SHAKE_PX:
        raise PoorCalibration("The camera or the board moved. Keep both still, and try again.")
    return list(tracks), np.concatenate(middles)


def _table_plane(frame: Frame, corners: Array) -> Array:
    """As p, where p @ point is 1. It starts from the board, and spreads over all that is level."""
    rows, columns = np.nonzero(frame.depth_m[::STRIDE_PX, ::STRIDE_PX])
    rows, columns = rows * STRIDE_PX, columns * STRIDE_PX
    depths_m = frame.depth_m[rows, columns].astype(float)
    rays = frame.lift(np.column_stack([columns, rows]), np.ones(len(rows)))
    outline = np.zeros(frame.depth_m.shape, np.uint8)
    cv2.fillConvexPoly(outline, cv2.convexHull(corners.astype(np.int32)), 1)
    on_board = outline[rows, columns] > 0
    if on_board.sum() * STRIDE_PX**2 < outline.sum() / 2:
        raise PoorCalibration(
            "The camera measures no depth on the board. Keep it 0.5 m away or more, out of the sun."
        )
    level = on_board
    for _ in range(8):
        plane: Array = np.linalg.lstsq(rays[level], 1 / depths_m[level], rcond=None)[0]
        heights_m = (1 - rays @ plane * depths_m) / np.linalg.norm(plane)
        level = np.abs(heights_m) < max(ON_PLANE_M, np.median(np.abs(heights_m[on_board])))
    return plane


def _past_the_table(frame: Frame, table_from_camera: Array, room: Scene) -> float:
    """The share of the supposed table top through which the camera sees something lower."""
    x, y = np.meshgrid(*(np.linspace(-size / 2, size / 2, 40) for size in room.table_size))
    top = np.column_stack([x.ravel(), y.ravel(), np.zeros(x.size)])
    top = transformed(np.linalg.inv(table_from_camera), top)
    top = top[top[:, 2] > 0]
    pixels = frame.project(top).round().astype(int)
    in_view = ((pixels >= 0) & (pixels < frame.depth_m.shape[::-1])).all(axis=1)
    behind_m = frame.depth_m[pixels[in_view, 1], pixels[in_view, 0]] - top[in_view, 2]
    return float((behind_m > BELOW_M).sum() / max(in_view.sum(), 1))


def _require_good(result: Calibration, past_the_table: float) -> None:
    if result.error_px > MAX_ERROR_PX:
        raise PoorCalibration(
            f"The error is {result.error_px:.1f} pixels ({result.error_m * 1000:.1f} mm), and may "
            f"be {MAX_ERROR_PX:g}. Tape the board flat onto the table, in good light."
        )
    if abs(result.scale - 1) > MAX_SCALE_ERROR:
        raise PoorCalibration(
            f"The board measures {result.scale:.0%} of its true size. Print it at 100%, not fitted "
            "to the page. If its ruler line is right, the camera's depth needs calibrating."
        )
    if past_the_table > MAX_PAST_THE_TABLE:
        raise PoorCalibration(
            f"With the board there, {past_the_table:.0%} of the table would be empty space. Point "
            "its arrow away from the robot, and check --at and robot.table.size."
        )


def _rms(offsets: Array) -> float:
    return float(np.sqrt((offsets**2).sum(axis=-1).mean()))
