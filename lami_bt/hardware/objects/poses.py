"""An object's pose from one tag: its corners give the direction, its depth the distance."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import leastsq

from lami_bt.hardware.frame import Floats, transformed
from lami_bt.hardware.objects.settings import CORNERS, Mount
from lami_bt.hardware.objects.view import DEPTH_NOISE_M, DepthView
from lami_bt.hardware.objects.volumes import is_vacant
from lami_bt.scene.objects import Array, Object

STILL_PX = 1.0
AVERAGED_FRAMES = 16
_SQUARE = CORNERS[:, :2].astype(np.float32)
_GRID = np.mgrid[-0.5:0.5:6j, -0.5:0.5:6j].reshape(2, -1).T

CORNER_NOISE_PX = 0.3
SIZE_NOISE = 0.03  # printers scale, and blur eats into a black square
WRONG_SIZE = 0.2  # a tag that is off by more is some other tag
DEPTH_READINGS = 6  # neighbouring pixels err together, so a tag's count as this many
MAX_MISFIT = 150.0  # sums of squares, in units of the noise
TIED_MISFIT = 30.0  # a fit that is worse by less explains the tag about as well
MAX_LEAN_RAD = math.radians(25)
_UP = np.array([0.0, 0.0, 1.0])


class Sighting:
    """Averaging begins anew with each move, so that smoothing never lags."""

    def __init__(self, corners: Array, view: DepthView) -> None:
        self.frames = 0
        self.corners = corners
        warp = cv2.getPerspectiveTransform(_SQUARE, corners.astype(np.float32))
        self._pixels = np.rint(cv2.perspectiveTransform(_GRID[None], warp)[0])
        self._sums_m, self._readings = np.zeros(len(_GRID)), np.zeros(len(_GRID))
        self.add(corners, view)

    def is_still(self, corners: Array) -> bool:
        return bool(np.linalg.norm(corners - self.corners, axis=1).mean() < STILL_PX)

    def add(self, corners: Array, view: DepthView) -> None:
        self.frames += 1
        if self.frames <= AVERAGED_FRAMES:
            self.corners = self.corners + (corners - self.corners) / self.frames
            depths_m = view.depth_at(self._pixels)
            self._sums_m += np.nan_to_num(depths_m)
            self._readings += np.isfinite(depths_m)

    @property
    def has_news(self) -> bool:
        """Whether the number of frames in its average has just doubled."""
        return self.frames <= AVERAGED_FRAMES and self.frames.bit_count() == 1

    @property
    def area_px(self) -> float:
        return float(cv2.contourArea(self.corners.astype(np.float32)))

    def surface(self, view: DepthView) -> Array:
        """Points of the tag in the camera's frame; none if too few have a depth."""
        known = (self._readings > 0) & (np.count_nonzero(self._readings) >= len(_GRID) / 3)
        return view.frame.lift(self._pixels[known], self._sums_m[known] / self._readings[known])


@dataclass(frozen=True)
class Poses:
    """Each is `table_from_object`."""

    free: Array
    level: Array | None  # on one of its faces, if that explains the tag about as well
    misfit: float = 0.0  # of `level`


def fit_poses(mount: Mount, sighting: Sighting, view: DepthView, thing: Object) -> Poses | None:
    """None if no flat tag of the right size looks like this."""
    problem = _Problem(mount, sighting, view)
    fits = sorted(map(problem.free, problem.first_guesses()), key=lambda fit: fit[0])
    if not fits or not fits[0][0] < MAX_MISFIT:
        return None
    tag_from_object = np.linalg.inv(mount.object_from_tag)
    if len(fits) > 1 and fits[1][0] < fits[0][0] + TIED_MISFIT:
        # The tag fits tilted either way, as when it has no depth. The object's body then decides.
        there = [f for f in fits if not is_vacant(thing.placed(f[1] @ tag_from_object), view)]
        fits = there or fits
    least, free = fits[0]
    for _, pose in fits:
        misfit, level = problem.levelled(pose, tag_from_object, thing)
        if misfit < least + TIED_MISFIT:
            return Poses(free @ tag_from_object, level @ tag_from_object, misfit)
    return Poses(free @ tag_from_object, None)


def fit_each_way(mount: Mount, sighting: Sighting, view: DepthView, thing: Object) -> list[Poses]:
    """One for each way in which the tag may be tilted, the better first."""
    problem, tag_from_object = _Problem(mount, sighting, view), np.linalg.inv(mount.object_from_tag)
    fits, ways = sorted(map(problem.free, problem.first_guesses()), key=lambda fit: fit[0]), []
    for pose in (pose for misfit, pose in fits if misfit < MAX_MISFIT):
        misfit, level = problem.levelled(pose, tag_from_object, thing)
        fits_too = misfit < fits[0][0] + TIED_MISFIT
        ways.append(
            Poses(pose @ tag_from_object, level @ tag_from_object if fits_too else None, misfit)
        )
    return ways


class _Problem:
    """Poses here are `table_from_tag`, and each comes after its misfit."""

    def __init__(self, mount: Mount, sighting: Sighting, view: DepthView) -> None:
        self._square, self._corners, self._view = CORNERS * mount.size_m, sighting.corners, view
        surface = sighting.surface(view)
        self._distance_m = float(np.median(surface[:, 2])) if len(surface) else None
        if self._distance_m:
            surface = surface[np.abs(surface[:, 2] - self._distance_m) < mount.size_m]
        self._surface = surface
        self._rays = surface / surface[:, 2:]
        self._noise_m = DEPTH_NOISE_M * surface[:, 2] ** 2 * (len(surface) / DEPTH_READINGS) ** 0.5

    def first_guesses(self) -> list[Array]:
        """A small square looks much the same tilted either way."""
        _, turns, shifts, _ = cv2.solvePnPGeneric(
            self._square,
            self._corners,
            self._view.frame.intrinsics,
            None,
            flags=cv2.SOLVEPNP_IPPE_SQUARE,
        )
        guesses = []
        for turn, shift in zip(turns, shifts, strict=True):
            scale = self._distance_m / shift[2, 0] if self._distance_m else 1.0
            if abs(scale - 1) < WRONG_SIZE and np.isfinite(turn).all():
                pose = _pose(_rotation(turn), shift[:, 0] * scale)
                guesses.append(self._view.table_from_camera @ pose)
        return guesses

    def free(self, guess: Array) -> tuple[float, Array]:
        return self._solve(guess, 3, _rotation)

    def levelled(self, free: Array, tag_from_object: Floats, thing: Object) -> tuple[float, Array]:
        """With the object on its nearest face, and turned about the vertical only."""
        turn = _levelling((free @ tag_from_object)[:3, :3], thing.traits.round)
        if not np.linalg.norm(turn) < MAX_LEAN_RAD:
            return math.inf, free
        guess = _pose(_rotation(turn) @ free[:3, :3], free[:3, 3])
        return self._solve(guess, 1, lambda angle: _rotation(angle * _UP))

    def _solve(
        self, guess: Array, angles: int, rotation: Callable[[Array], Array]
    ) -> tuple[float, Array]:
        def pose(x: Array) -> Array:
            return _pose(rotation(x[4:]) @ guess[:3, :3], guess[:3, 3] + x[1:4])

        def residuals(x: Array) -> Array:
            return self._residuals(self._view.camera_from_table @ pose(x), x[0])

        x, _, found, *_ = leastsq(
            residuals, np.zeros(4 + angles), full_output=True, ftol=1e-3, maxfev=60
        )
        return float(found["fvec"] @ found["fvec"]), pose(x)

    def _residuals(self, camera_from_tag: Array, growth: float) -> Array:
        corners = transformed(camera_from_tag, self._square * (1 + growth))
        off_px = (self._view.frame.project(corners) - self._corners).ravel()
        normal, middle = camera_from_tag[:3, 2], camera_from_tag[:3, 3]
        off_m = normal @ middle / (self._rays @ normal) - self._surface[:, 2]
        return np.concatenate(
            [off_px / CORNER_NOISE_PX, off_m / self._noise_m, [growth / SIZE_NOISE]]
        )


def _levelling(rotation: Array, round_: bool) -> Array:
    """The least turn, as a rotation vector, that puts a face or a cylinder's side downwards."""
    up = rotation[2].copy()  # in the object's frame
    if round_:
        up *= (0, 0, 1) if abs(up[2]) > math.sqrt(0.5) else (1, 1, 0)
    else:
        up *= np.arange(3) == np.abs(up).argmax()
    axis = np.cross(rotation @ up / np.linalg.norm(up), _UP)
    sine = float(np.linalg.norm(axis))
    return axis * (math.asin(sine) / sine if sine else 0.0)


def _rotation(vector: Array) -> Array:
    matrix: Array = cv2.Rodrigues(vector)[0]
    return matrix


def _pose(rotation: Array, at: Array) -> Array:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = rotation, at
    return pose
