"""Rounds the corners between the pieces of a path, so that the arm need not stop at them."""

import math

import numpy as np
from scipy.interpolate import CubicSpline

from lami_bt.motion.paths.space import Space
from lami_bt.scene.objects import Array

SPACING_RAD = 0.03
GAP_M = 0.005  # what a rounded corner keeps from things
_SIZES = (1.0, 0.5, 0.2)  # shares of the room that a corner has, tried in turn
_LARGEST_RAD = 1.2
_TURNING_BACK = -0.85  # cosine


class _Curve:
    """A piece, by its length in joint space."""

    def __init__(self, knots: Array) -> None:
        along = np.concatenate([[0.0], np.linalg.norm(np.diff(knots, axis=0), axis=1).cumsum()])
        self.length = float(along[-1])
        self.at = CubicSpline(along, knots)

    def samples(self, start: float, end: float) -> Array:
        count = max(math.ceil((end - start) / SPACING_RAD), 3)
        points: Array = self.at(np.linspace(start, end, count + 1))
        return points


def blended(space: Space, pieces: list[Array]) -> list[Array]:
    """Smooth runs of closely spaced joints. The arm stops only between two runs."""
    distinct = [p[np.r_[True, np.abs(np.diff(p, axis=0)).max(axis=1) > 1e-7]] for p in pieces]
    curves = [_Curve(piece) for piece in distinct if len(piece) > 1]
    runs: list[Array] = []
    parts: list[Array] = []
    start = 0.0
    for index, curve in enumerate(curves):
        corner = None
        if index + 1 < len(curves):
            following = curves[index + 1]
            before = 0.7 * (curve.length - start)
            after = following.length * (0.7 if index + 2 == len(curves) else 0.45)
            corner = _corner(space, curve, following, before, after)
        cut, next_start, points = corner or (0.0, 0.0, None)
        parts.append(curve.samples(start, curve.length - cut))
        start = next_start
        if points is not None:
            parts.append(points[1:-1])
        else:
            runs.append(np.vstack(parts))
            parts = []
    return runs


def _corner(
    space: Space, one: _Curve, other: _Curve, before: float, after: float
) -> tuple[float, float, Array] | None:
    """How much it cuts from each curve, and its points."""
    if one.at(one.length, 1) @ other.at(0.0, 1) < _TURNING_BACK:
        return None
    before, after = min(before, 3 * after, _LARGEST_RAD), min(after, 3 * before, _LARGEST_RAD)
    for size in _SIZES:
        cut, skip = before * size, after * size
        start, end = one.at(one.length - cut), other.at(skip)
        leaving = start + one.at(one.length - cut, 1) * cut * 2 / 3
        arriving = end - other.at(skip, 1) * skip * 2 / 3
        t = np.linspace(0.0, 1.0, max(math.ceil((cut + skip) / SPACING_RAD), 10))[:, None]
        u = 1 - t
        points = space.level(u**3 * start + 3 * u * t * (u * leaving + t * arriving) + t**3 * end)
        if points is not None and space.passable(points, gap_m=GAP_M):
            return cut, skip, points
    return None
