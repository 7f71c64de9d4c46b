"""A webcam's place at the table. It is found from the board, and watched by tags that stay there.

One sheet says little about tilt. The table's tags lie in its plane and far apart, and so add to it.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from lami_bt.hardware.camera.calibration import (
    CENTRES_M,
    MAX_ERROR_PX,
    PoorCalibration,
    corners_m,
    steady_corners,
)
from lami_bt.hardware.frame import Frame, transformed
from lami_bt.hardware.objects.settings import CORNERS
from lami_bt.hardware.objects.tags import find_aligned_tags, find_tags
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

NUMBERS = range(max(CENTRES_M) + 1, max(CENTRES_M) + 5)
SIZE_M = 0.07
FEWEST, APART_M = 3, 0.3
MAX_SIZE_ERROR = 0.03
PAST_THE_EDGE_M = 0.02
MOVED_M = 0.012

MOVED = "The camera or the table's tags have moved. Run lami calibrate, and start again."
UNSEEN = "The camera sees none of the table's tags. Clear its view, or run lami calibrate."
MIRRORED = "The picture has been mirrored since the calibration. Undo that, or run lami calibrate."

Places = Mapping[int, tuple[float, float]]


@dataclass(frozen=True)
class Placement:
    table_from_camera: Array
    table_tags: Places
    error_px: float


def place_camera(frames: Sequence[Frame], at: tuple[float, float], room: Scene) -> Placement:
    """`at` is the board's middle on the table. Raises PoorCalibration."""
    frame, sightings = frames[0], [find_aligned_tags(frame) for frame in frames]
    numbers, pixels = steady_corners(sightings)
    board = np.concatenate([corners_m(number) for number in numbers]) + np.array([*at, 0.0])
    _, turn, shift = cv2.solvePnP(board, pixels, frame.intrinsics, None, flags=cv2.SOLVEPNP_IPPE)
    camera = np.concatenate([turn.ravel(), shift.ravel()])
    tracks = {n: [tags[n] for tags in sightings if n in tags] for n in NUMBERS}
    seen = {n: np.median(t, axis=0) for n, t in tracks.items() if len(t) > len(frames) / 2}
    if len(seen) < FEWEST:
        raise PoorCalibration(
            f"The camera sees {len(seen)} of the table's {len(NUMBERS)} tags, and needs {FEWEST}. "
            "Tape them flat near the table's corners, in its view."
        )
    rough = _table_from_camera(camera)
    tags = [_laid_flat(n, _on_table(frame, rough, corners)) for n, corners in seen.items()]
    measured = np.concatenate([pixels, *seen.values()])

    def misses_px(x: Array) -> Array:
        points = np.concatenate([board, *map(_square, x[6:].reshape(-1, 3))])
        return (frame.project(transformed(_camera_from_table(x[:6]), points)) - measured).ravel()

    fit = least_squares(misses_px, np.concatenate([camera, *tags]))
    places = fit.x[6:].reshape(-1, 3)[:, :2].round(4).tolist()
    found = Placement(
        _table_from_camera(fit.x[:6]),
        {number: (x, y) for number, (x, y) in zip(seen, places, strict=True)},
        math.sqrt(2 * np.mean(fit.fun**2)),
    )
    _require_good(found, room)
    return found


def misplaced(frame: Frame, table_from_camera: Array, places: Places) -> str | None:
    """One tag that has come loose is outvoted by two others."""
    if tags := {n: corners for n, corners in find_tags(frame).items() if n in places}:
        middles = {n: _on_table(frame, table_from_camera, tags[n]).mean(axis=0) for n in tags}
        stayed = sum(math.dist(middles[n], places[n]) < MOVED_M for n in tags)
        if stayed:
            return None if stayed > len(tags) / 2 else MOVED
    mirrored = find_tags(replace(frame, colour=np.asarray(cv2.flip(frame.colour, 1))))
    return MIRRORED if len(mirrored.keys() & places) > len(tags) else MOVED if tags else UNSEEN


def _on_table(frame: Frame, table_from_camera: Array, pixels: Array) -> Array:
    """Where their rays meet its plane, as x and y."""
    eye = table_from_camera[:3, 3]
    rays = frame.lift(pixels, np.ones(len(pixels))) @ table_from_camera[:3, :3].T
    places: Array = eye[:2] - rays[:, :2] * eye[2] / rays[:, 2:]
    return places


def _laid_flat(number: int, corners: Array) -> Array:
    """Its x, y and heading."""
    side_m = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).mean()
    if not abs(side_m / SIZE_M - 1) <= MAX_SIZE_ERROR:
        raise PoorCalibration(
            f"Beside the board, tag {number} measures {side_m / SIZE_M:.0%} of its true size. "
            "Print all pages at 100%, and lay both flat on the table. With another camera, "
            "add --lens."
        )
    x, y = corners[1] - corners[0]
    return np.array([*corners.mean(axis=0), math.atan2(y, x)])


def _square(place: Array) -> Array:
    x, y, heading = place
    return np.asarray(
        Rotation.from_euler("z", heading).apply(CORNERS * SIZE_M) + np.array([x, y, 0])
    )


def _camera_from_table(turn_and_shift: Array) -> Array:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = cv2.Rodrigues(turn_and_shift[:3])[0], turn_and_shift[3:]
    return pose


def _table_from_camera(turn_and_shift: Array) -> Array:
    return np.asarray(np.linalg.inv(_camera_from_table(turn_and_shift)), dtype=float)


def _require_good(found: Placement, room: Scene) -> None:
    if not found.error_px <= MAX_ERROR_PX:
        raise PoorCalibration(
            f"The error is {found.error_px:.1f} pixels, and may be {MAX_ERROR_PX:g}. Tape the "
            "board and the table's tags flat, in good light. With another camera, add --lens."
        )
    places = found.table_tags
    for number, place in places.items():
        if not room.over_table(place, -PAST_THE_EDGE_M):
            raise PoorCalibration(
                f"With the board there, tag {number} would lie beside the table. Point the "
                "board's arrow away from the robot, and check --at and robot.table.size."
            )
    if max(math.dist(a, b) for a in places.values() for b in places.values()) < APART_M:
        raise PoorCalibration("The table's tags lie together. Tape them near its corners.")
