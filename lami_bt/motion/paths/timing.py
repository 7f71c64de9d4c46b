"""Times a path: as fast as the joints' speeds and accelerations and the tool's speed allow."""

import math

import numpy as np
from scipy.interpolate import CubicSpline

from lami_bt.motion.model.arm import Arm
from lami_bt.motion.plan import PLANNED_ACCELERATION_SHARE, Trajectory
from lami_bt.scene.objects import Array

STEP_S = 0.04
_HEADROOM = 0.98  # for what happens between two samples
_CURVING_SHARE = 0.7  # of the acceleration, at most; the rest changes the speed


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
