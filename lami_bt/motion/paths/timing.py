"""How long a move takes: exactly for a plan, and roughly for the search.

Near people it is not the joints that set the pace but the distance rule, which limits the fastest
point of the arm. A few balls stand for the arm and its load, and the rule has its default speeds.
"""

import math

import numpy as np
from scipy.interpolate import CubicSpline

from lami_bt.motion.following.speed_limit import passing_speeds
from lami_bt.motion.model.arm import Arm
from lami_bt.motion.paths.collision import Surroundings
from lami_bt.motion.paths.solids import Role
from lami_bt.motion.plan import PLANNED_ACCELERATION_SHARE, Trajectory
from lami_bt.motion.settings import SafetySettings
from lami_bt.scene.objects import Array

STEP_S = 0.04
_HEADROOM = 0.98  # for what happens between two samples
_CURVING_SHARE = 0.7  # of the acceleration, at most; the rest changes the speed

_SAFETY = SafetySettings()
NEAR_M_S = _SAFETY.near_speed_m_s
_LINKS = [-4, -2, -1]  # elbow, wrist and flange
_RADIUS_M = 0.05
_SHARES = np.array([0.0, 0.2, 0.4, 0.6, 0.8, 0.93, 1.0])  # of a straight way


def timed(arm: Arm, runs: list[Array], tool_speed_m_s: float) -> Trajectory:
    """Each run is a smooth path, which the arm follows from rest to rest.

    The result is a cubic B-spline. Its speed and acceleration never exceed the differences of its
    control points, so the limits hold everywhere and not only at the samples.
    """
    acceleration = arm.limits.acceleration * PLANNED_ACCELERATION_SHARE
    parts = [_control_points(arm, run, acceleration, tool_speed_m_s) for run in runs]
    points = np.vstack([parts[0][:1], parts[0][:1], *parts, parts[-1][-1:], parts[-1][-1:]])
    # A curve may overshoot a joint's limit. Clipping its samples instead would put kinks in it.
    points = np.clip(points, arm.limits.lower, arm.limits.upper)
    first, second = np.diff(points, axis=0), np.diff(points, 2, axis=0)
    tool_m = np.linalg.norm(np.diff(arm.tool_pose(points)[:, :3, 3], axis=0), axis=1)
    step_s = max(
        float((np.abs(first) / arm.limits.speed).max()),
        math.sqrt((np.abs(second) / acceleration).max()),
        float(tool_m.max()) / tool_speed_m_s,
        STEP_S / 2,
    )
    step_s *= 1.002
    positions = points[1:-1] + second / 6
    velocities = (points[2:] - points[:-2]) / (2 * step_s)
    return Trajectory(np.arange(len(positions), dtype=np.float64) * step_s, positions, velocities)


def _control_points(arm: Arm, run: Array, acceleration: Array, tool_speed_m_s: float) -> Array:
    """The path at even steps of time."""
    if len(run) == 1:
        return run
    knots = np.concatenate([[0.0], np.linalg.norm(np.diff(run, axis=0), axis=1).cumsum()])
    curve = CubicSpline(knots, run)
    along = np.interp(np.arange(2 * len(run) - 1) / 2, np.arange(len(run)), knots)
    gaps = np.diff(along)
    slope, bend = np.abs(curve(along, 1)) + 1e-9, np.abs(curve(along, 2)) + 1e-9
    tool_m = np.linalg.norm(np.diff(arm.tool_pose(curve(along))[:, :3, 3], axis=0), axis=1)
    by_tool = tool_speed_m_s * gaps / (tool_m + 1e-12)

    # `square` is the square of the speed along the path.
    square = np.minimum(
        (arm.limits.speed / slope).min(axis=1) ** 2,
        _CURVING_SHARE * (acceleration / bend).min(axis=1),
    )
    square[1:] = np.minimum(square[1:], by_tool**2)
    square[:-1] = np.minimum(square[:-1], by_tool**2)
    square[[0, -1]] = 0.0
    square = _reachable(square, _gains(square, slope, bend, acceleration, gaps))
    speed = np.sqrt(square) * _HEADROOM

    spans = 2 * gaps / (speed[:-1] + speed[1:])
    times = np.concatenate([[0.0], spans.cumsum()])
    ticks = np.linspace(0.0, times[-1], math.ceil(times[-1] / STEP_S) + 1)
    index = np.minimum(np.searchsorted(times, ticks, side="right") - 1, len(spans) - 1)
    elapsed = ticks - times[index]
    gained = (speed[index + 1] - speed[index]) / spans[index] * elapsed
    points: Array = curve(along[index] + elapsed * (speed[index] + gained / 2))
    points[[0, -1]] = run[[0, -1]]
    return points


def _gains(square: Array, slope: Array, bend: Array, acceleration: Array, gaps: Array) -> Array:
    """How much the squared speed may change over each gap, with what curving leaves over."""
    for_speed = (acceleration / slope).min(axis=1)
    bound = _reachable(square, 2 * gaps * np.minimum(for_speed[:-1], for_speed[1:]))
    spare = ((acceleration - bend * bound[:, None]) / slope).min(axis=1)
    gains: Array = 2 * gaps * np.minimum(spare[:-1], spare[1:])
    return gains


def _reachable(square: Array, gains: Array) -> Array:
    """The highest squared speeds under these bounds that change by no more than the gains."""
    total = np.concatenate([[0.0], gains.cumsum()])
    forward = np.minimum.accumulate(square - total) + total
    backward = np.minimum.accumulate((square + total)[::-1])[::-1] - total
    reachable: Array = np.maximum(np.minimum(forward, backward), 0.0)
    return reachable


class Durations:
    """About how long a move takes to play, so that the search can choose the quick ones."""

    def __init__(self, arm: Arm, surroundings: Surroundings) -> None:
        self._arm = arm
        people = [solid for solid in surroundings.solids if solid.role != Role.THING]
        capsules = np.reshape([solid.capsule for solid in people], (-1, 7))
        self._starts, self._axes = capsules[:, :3], capsules[:, 3:6] - capsules[:, :3]
        self._thickness = capsules[:, 6]
        meets = [solid.role == Role.RECEIVING_HAND for solid in people]
        self._least_m_s = _SAFETY.meeting_speed_m_s * np.array(meets)
        balls: list[tuple[float, ...]] = [(0.0, 0.0, 0.0, _RADIUS_M)]
        if halo := surroundings.load_halo:
            capsule = halo.capsule
            balls += [(*capsule[:3], capsule[6]), (*capsule[3:6], capsule[6])]
        in_tool = np.array(balls)
        self._radii = np.concatenate([np.full(len(_LINKS), _RADIUS_M), in_tool[:, 3]])
        in_tool[:, 3] = 1.0
        self._in_link = arm.link_from_tool @ in_tool.T

    def along(self, paths: Array) -> Array:
        """Seconds for each of the paths (n, knots, joints)."""
        balls = self._balls(paths.reshape(-1, paths.shape[2]))
        return self._seconds(paths, balls.reshape(*paths.shape[:2], -1, 3))

    def between(self, starts: Array, ends: Array, lead: Array | None = None) -> Array:
        """Seconds for straight ways between joints (n, joints). One start may stand for all.

        With a `lead` (n, 3), they come in along that vector.
        """
        first, last = self._balls(starts)[:, None], self._balls(ends)[:, None]
        balls = first + _SHARES[:, None, None] * (last - first)
        if lead is not None:
            balls[:, :-1] -= lead[:, None, None] * (_SHARES[:-1, None, None] / _SHARES[-2])
        paths = starts[:, None] + _SHARES[:, None] * (ends - starts)[:, None]
        return self._seconds(paths, balls)

    def _balls(self, joints: Array) -> Array:
        frames = self._arm.frames(joints)
        carried = (frames[:, -1, :3] @ self._in_link).swapaxes(1, 2)
        return np.concatenate([frames[..., :3, 3][:, _LINKS], carried], axis=1)

    def _seconds(self, paths: Array, balls: Array) -> Array:
        steps = np.diff(balls, axis=1)
        metres = np.sqrt(np.einsum("nkbi,nkbi->nkb", steps, steps).max(axis=2))
        turning_s = (np.abs(np.diff(paths, axis=1)) / self._arm.limits.speed).max(axis=2)
        speeds = self._speeds(balls[:, 1:] - steps / 2)
        seconds: Array = np.maximum(metres / speeds, turning_s).sum(axis=1)
        return seconds

    def _speeds(self, balls: Array) -> Array:
        points, starts, axes = balls.reshape(-1, 3), self._starts, self._axes
        lengths = (axes * axes).sum(axis=1)
        along = points @ axes.T - (starts * axes).sum(axis=1)
        shares = np.clip(along / lengths, 0.0, 1.0)
        squares = (points * points).sum(axis=1)[:, None] - 2 * points @ starts.T
        squares += (starts * starts).sum(axis=1) + shares * (shares * lengths - 2 * along)
        apart = np.sqrt(np.abs(squares)).reshape(*balls.shape[:3], len(starts))
        gaps = (apart - self._radii[:, None]).min(axis=2) - self._thickness
        speeds = np.maximum(passing_speeds(gaps, _SAFETY), self._least_m_s)
        slowest: Array = speeds.min(axis=2, initial=_SAFETY.max_speed_m_s)
        return slowest
