"""A planned trajectory: how quickly its playback rate may change, and the room that it sweeps.

The rate is path seconds per second: 1 as planned, 0 at rest. With the path's own velocity v and
acceleration a, a joint accelerates by `a * rate**2 + v * d(rate)/dt`.
"""

import math

import numpy as np

from lami_bt.motion.kinematics import Kinematics, Limits
from lami_bt.motion.plan import Trajectory
from lami_bt.scene.objects import Array

SAMPLE_S = 0.02  # between the samples of a window
LONGEST_STOP_S = 0.3  # a path that would take longer is played more slowly, to fit a window
HEADROOM = 0.98  # of a limit, for the curves between a window's samples

STATION_S = 0.04


def hermite(times: Array, positions: Array, velocities: Array, at: Array) -> tuple[Array, Array]:
    """Positions and velocities on the cubic curves through the samples, held at both ends."""
    index = np.minimum(np.maximum(times.searchsorted(at, "right") - 1, 0), len(times) - 2)
    span = (times[index + 1] - times[index])[:, None]
    share = np.minimum(np.maximum((at - times[index])[:, None] / span, 0.0), 1.0)
    start, first, last = positions[index], velocities[index], velocities[index + 1]
    mean = (positions[index + 1] - start) / span
    second, third = 3 * mean - 2 * first - last, (first + last - 2 * mean) * share
    return (
        start + span * share * (first + share * (second + third)),
        first + share * (2 * second + 3 * third),
    )


def backwards(trajectory: Trajectory) -> Trajectory:
    return Trajectory(trajectory.times, trajectory.positions[::-1], -trajectory.velocities[::-1])


class Path:
    """A planned trajectory, and how quickly its playback rate may change at each point."""

    def __init__(self, trajectory: Trajectory, limits: Limits) -> None:
        self._trajectory = trajectory
        self.limits = limits
        self.seconds = float(trajectory.times[-1])
        positions, velocities = trajectory.positions, trajectory.velocities
        self._cell_s = cell_s = self.seconds / (len(positions) - 1)

        mean = np.diff(positions, axis=0) / cell_s
        first, last = velocities[:-1], velocities[1:]
        cells = math.ceil(SAMPLE_S / cell_s - 1e-9) + 1
        low_v, high_v = _range_ahead(cells, first, last, 1.5 * mean - (first + last) / 4)
        low_a, high_a = _range_ahead(
            cells,
            (6 * mean - 4 * first - 2 * last) / cell_s,
            (4 * last + 2 * first - 6 * mean) / cell_s,
        )
        # A cubic across a jump in acceleration overshoots by up to a third of the jump.
        overshoot = (high_a - low_a) / 3
        most = HEADROOM * limits.acceleration
        room_down = np.clip(most + low_a - overshoot, 0.0, most)
        room_up = np.clip(most - high_a - overshoot, 0.0, most)
        forwards, back = np.maximum(high_v, 1e-9), np.maximum(-low_v, 1e-9)
        fastest = np.maximum(forwards, back)

        self._slow: list[float] = (most / fastest).min(axis=1).tolist()
        self._brake: list[float] = (
            np.minimum(room_down / forwards, room_up / back).min(axis=1).tolist()
        )
        self._speed_up: list[float] = (
            np.minimum(room_up / forwards, room_down / back).min(axis=1).tolist()
        )
        speeds = np.minimum(HEADROOM * limits.speed, LONGEST_STOP_S * limits.acceleration)
        self.top_rate = min(1.0, float((speeds / fastest).min()))

    def sample(self, at_s: Array) -> tuple[Array, Array]:
        path = self._trajectory
        return hermite(path.times, path.positions, path.velocities, at_s)

    def next_rate(self, at_s: float, rate: float, goal: float) -> float:
        """The rate nearest to `goal` that every joint can reach one sample later."""
        if at_s >= self.seconds:
            return 0.0
        cell = min(int(at_s / self._cell_s), len(self._slow) - 1)
        slow = self._slow[cell]
        if goal >= rate:
            # Where the path takes all the room, a slow arm still has some, or it would stay stuck.
            creeping = min(0.1, 0.3 * slow * (1 - (rate + 0.1) ** 2) * SAMPLE_S)
            return min(goal, rate + max(self._speed_up[cell] * SAMPLE_S, creeping))
        return max(goal, rate - (slow + (self._brake[cell] - slow) * rate * rate) * SAMPLE_S)


def _range_ahead(cells: int, *values: Array) -> tuple[Array, Array]:
    """The least and the greatest value in each cell and the next ones; zero beyond the end."""
    count, joints = values[0].shape
    padded = np.concatenate([values, np.zeros((len(values), cells, joints))], axis=1)
    shifted = np.concatenate([padded[:, shift : shift + count] for shift in range(cells)])
    return shifted.min(axis=0), shifted.max(axis=0)


class Sweep:
    """The room that an arm and its load pass through on a path, and how fast.

    Evenly spaced stations along the path, and the stretches between them.
    """

    def __init__(self, kinematics: Kinematics, arm: str, path: Path, load: Array | None) -> None:
        """`load` is a capsule in the tool's frame."""
        self.stretches = max(1, math.ceil(path.seconds / STATION_S))
        self.stretch_s = path.seconds / self.stretches
        joints, velocities = path.sample(np.linspace(0.0, path.seconds, self.stretches + 1))
        self.tool_poses = kinematics.tool_pose(arm, joints)
        self.capsules = kinematics.capsules(arm, joints)
        if load is not None:
            rotations, origins = self.tool_poses[:, :3, :3], self.tool_poses[:, :3, 3]
            ends = [rotations @ load[:3] + origins, rotations @ load[3:6] + origins]
            rows = np.concatenate([*ends, np.full((len(joints), 1), load[6])], axis=1)
            self.capsules = np.concatenate([self.capsules, rows[:, None]], axis=1)

        shifts = np.diff(self.capsules[:, :, :6], axis=0).reshape(self.stretches, -1, 3)
        mean = np.sqrt((shifts * shifts).sum(axis=2).max(axis=1)) / self.stretch_s
        padded = np.concatenate([[0.0], mean, [0.0]])
        # Within a stretch, the speed peaks about halfway to that of its faster neighbour.
        peak = np.maximum(mean, (mean + np.maximum(padded[:-2], padded[2:])) / 2)
        self.speeds_m_s: list[float] = np.maximum(peak, 1e-6).tolist()
        stops = (np.abs(velocities) / path.limits.acceleration).max(axis=1)
        self.stopping_s: list[float] = (np.maximum(stops[:-1], stops[1:]) + 1e-6).tolist()

    def stretch_at(self, place_s: float) -> int:
        return min(int(place_s / self.stretch_s), self.stretches - 1)
