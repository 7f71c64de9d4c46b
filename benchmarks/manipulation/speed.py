"""Planning time: against the baseline, for impossible requests, and by the number of objects."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from benchmarks.manipulation.tables import LOAD, TARGET, Case, case
from lami_bt.motion.plan import ArmState, Failure, MotionRequest, Plan
from lami_bt.motion.planner import MotionPlanner
from lami_bt.motion.settings import RobotSettings
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person


@dataclass(frozen=True)
class Timed:
    answer: Plan | Failure
    cpu_s: float
    wall_s: float


class Stopwatch:
    def __init__(self) -> None:
        self._planner = MotionPlanner(RobotSettings())
        self._arms = {
            name: ArmState(limb.arm.rest, limb.arm.gripper.opening_m)
            for name, limb in self._planner.limbs.items()
        }

    def plan(self, task: Case) -> Timed:
        began = time.process_time()
        answer = self._planner.plan(MotionRequest(task.scene, self._arms, task.primitives))
        return Timed(answer, time.process_time() - began, answer.planning_seconds)


def impossible(seed: int, number: int) -> Iterator[tuple[Case, str]]:
    """Random tables changed so that only a search can find the action impossible, and why."""
    task = case(seed, number, action="hand_over")
    scene, load = task.scene, task.scene.objects[LOAD]
    yield replace(task, scene=scene.with_(replace(load, at=(1.2, 0.9, 0.0)))), "out_of_reach"
    yield replace(task, scene=scene.with_(Person(task.person, (1.7, 0.4)))), "out_of_reach"

    pour = case(seed, number, action="pour")
    glass = replace(pour.scene.objects[TARGET], at=(0.9, -0.9, 0.0), held_by=None)
    yield replace(pour, scene=pour.scene.with_(glass)), "out_of_reach"

    # At the bottom of a shaft of fixed walls, which is too narrow for the gripper.
    shaker = Object.of_kind(LOAD, "shaker", (0.0, 0.0))
    near = [o.name for o in scene.objects.values() if o.distance_to((0, 0, 0)) < 0.1]
    walls = [
        Object.of_kind(f"wall_{n}", "box", (x * 0.04, y * 0.04), size=size, fixed=True)
        for n, (x, y) in enumerate(((1, 0), (-1, 0), (0, 1), (0, -1)))
        for size in [(0.02, 0.06, 0.3) if x else (0.1, 0.02, 0.3)]
    ]
    yield replace(task, scene=scene.without(*near).with_(shaker, *walls)), "blocked"
