"""Puts on the stream where everything is. It runs in the tick, so it does little."""

import math
from typing import Any

import numpy as np

from lami_bt.motion.plan import Move, Step, Trajectory
from lami_bt.robot.ports import ArmsPort
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import Scene
from lami_bt.scene.snapshot import Converted, object_entry, person_entry

PERIOD_S = 1 / 25
SAMPLES_PER_MOVE = 20


class PoseReporter:
    """Emits `poses` and `path` lines. The latest of each is enough to draw from.

    `poses` has `objects`, `persons`, `arms` (`joints` in radians, `opening_m`) and `head_deg`.
    `path` has `moves`, each an `arm` and samples of its `joints`: what is left of the plan.
    Lines share their unchanged parts, so a reader must not alter them.
    """

    def __init__(self, robot: Robot, arms: ArmsPort) -> None:
        self._robot, self._arms = robot, arms
        self._objects, self._persons = Converted(object_entry), Converted(person_entry)
        self._poses: dict[str, Any] = {}
        self._due_at = -math.inf
        self._next_step: Step | None = None

    def report(self, scene: Scene) -> None:
        """Once per tick."""
        self._report_path()
        now = self._robot.clock.now
        if now >= self._due_at:
            self._due_at = now + PERIOD_S - 1e-6
            self._report_poses(scene)

    def _report_poses(self, scene: Scene) -> None:
        robot = self._robot
        readings = ((arm, self._arms.read(arm)) for arm in robot.arms.kinematics.arms)
        poses = {
            "objects": self._objects(scene.objects),
            "persons": self._persons(scene.persons),
            "arms": {
                arm: {"joints": now.joints.round(4).tolist(), "opening_m": round(now.opening_m, 4)}
                for arm, now in readings
            },
            "head_deg": {joint: round(a, 1) for joint, a in robot.expresser.angles_deg.items()},
        }
        if poses != self._poses:
            self._poses = poses
            self._robot.stream.emit("poses", **poses)

    def _report_path(self) -> None:
        arms = self._robot.arms
        steps = arms.progress.steps if arms.taken and arms.progress else ()
        next_step = steps[0][1] if steps else None
        if next_step is not self._next_step:
            self._next_step = next_step
            moves = [
                {"arm": step.arm, "joints": _thinned(step.trajectory)}
                for _, step in steps
                if isinstance(step, Move)
            ]
            self._robot.stream.emit("path", moves=moves)


def _thinned(trajectory: Trajectory) -> list[list[float]]:
    positions = trajectory.positions
    count = min(len(positions), SAMPLES_PER_MOVE)
    kept = np.arange(count) * (len(positions) - 1) // max(count - 1, 1)
    samples: list[list[float]] = positions[kept].round(3).tolist()
    return samples
