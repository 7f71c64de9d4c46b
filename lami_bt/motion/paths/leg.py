"""One move from rest to rest: a line out, the way across, and a line in, with rounded corners."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline

from lami_bt.motion.paths.sampling import sampled
from lami_bt.motion.paths.space import COMFORT_M, Space
from lami_bt.motion.paths.timing import timed
from lami_bt.motion.paths.transit import direct, lifted
from lami_bt.motion.plan import Trajectory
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
    """Rounds the corners between the pieces of a path, so that the arm need not stop at them.

    Smooth runs of closely spaced joints. The arm stops only between two runs.
    """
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


@dataclass(eq=False)
class Leg:
    """The way across is looked for last, once the whole action has its grasps and spots.

    `departure` ends in open space, and `arrival` starts there. Either may be a single pose.
    """

    space: Space
    departure: Array
    arrival: Array
    across: list[Array] | None = None
    tried: bool = False
    outward: "Leg | None" = None  # an earlier leg that this one retraces

    @property
    def stuck(self) -> bool:
        return self.tried and self.across is None

    def backwards(self) -> "Leg":
        return Leg(self.space, self.arrival[::-1], self.departure[::-1], outward=self)

    def connect(self) -> bool:
        """Tries the simple ways, once. Those that stay well away from people come first."""
        if self.outward and self.outward.across:
            self.across = [piece[::-1] for piece in reversed(self.outward.across)]
        if self.across is None and not self.tried:
            self.tried = True
            start, end = self.departure[-1], self.arrival[0]
            self.across = direct(self.space, start, end)
            for space in [] if self.across else self._spaces():
                self.across = lifted(space, start, end)
                if self.across:
                    self.space = space
                    break
        return self.across is not None

    def search(self, seed: int, work: float) -> bool:
        """Also samples for a way, for this much work."""
        fresh = not self.tried
        if not self.connect() and fresh and work:
            self.across = sampled(self.space, self.departure[-1], self.arrival[0], seed, work)
        return self.across is not None

    def trajectory(self, tool_speed_m_s: float) -> Trajectory:
        assert self.across is not None
        runs = blended(self.space, [self.departure, *self.across, self.arrival])
        return timed(self.space.arm, runs or [self.arrival[-1:]], tool_speed_m_s)

    def _spaces(self) -> list[Space]:
        if self.space.close.people_m >= COMFORT_M:
            return [self.space]
        roomy = self.space.keeping(COMFORT_M)
        fits = all(roomy.free(end, roomy.wide) for end in (self.departure[-1], self.arrival[0]))
        return [roomy, self.space] if fits else [self.space]


def along(space: Space, *pieces: Array) -> Leg:
    """A move over pieces that have been checked already."""
    return Leg(space, pieces[0], pieces[-1][-1:], list(pieces[1:]))
