"""The room that an arm and its load pass through on a path, and how fast."""

import math

import numpy as np

from lami_bt.motion.following.path import Path
from lami_bt.motion.kinematics import Kinematics
from lami_bt.scene.objects import Array

STATION_S = 0.04


class Sweep:
    """Evenly spaced stations along the path, and the stretches between them."""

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
