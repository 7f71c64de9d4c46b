"""The decorator that plans again after a setback, for as long as that makes sense."""

import math
from collections.abc import Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.decorators import Decorator

from lami_bt.robot.playing.activity import Setback
from lami_bt.robot.playing.job import Job, Tidying
from lami_bt.robot.playing.premises import Premises
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import Scene

MAX_CHANGES = 10
SETTLING_S = 0.2  # for which the table has to stay as it is before the next plan
RETRY_S = 1.0  # between plans while a person is in the way


class Afresh(Decorator):
    """Runs its child, which begins with Plan, from the top. The job knows what is done already."""

    def __init__(self, robot: Robot, child: Behaviour) -> None:
        super().__init__("Afresh if need be", child)
        self._robot = robot
        self.initialise()

    def initialise(self) -> None:
        self._causes: list[str] = []
        self._again_at = -math.inf
        self._patient_until = math.inf
        self._settling: Premises | None = None

    def tick(self) -> Iterator[Behaviour]:
        if self.status == Status.RUNNING and self._pausing():
            yield self
        else:
            yield from super().tick()

    def update(self) -> Status:
        job = self._robot.arms.job
        if self.decorated.status != Status.FAILURE or job.setback is None:
            return self.decorated.status
        setback = job.setback
        self._causes.append(setback.cause)
        self.feedback_message = f"{setback.cause.replace('_', ' ')} {setback.subject}".strip()
        return Status.RUNNING if self._worth_another_plan(job, setback) else Status.FAILURE

    def _worth_another_plan(self, job: Job, setback: Setback) -> bool:
        robot, times = self._robot, self._causes.count(setback.cause)
        now = robot.clock.now
        if setback.cause == "untaken":
            job.untaken.add(job.done)
            return True
        if setback.cause == "changed":
            self._settling, self._again_at = Premises(robot.scene), now + SETTLING_S
            self._patient_until = now + robot.arms.safety.hold_s
            return times <= MAX_CHANGES
        if "held_up" not in self._causes and _may_pass(robot.scene, job, setback):
            self._again_at = now + RETRY_S
            return times * RETRY_S <= robot.arms.safety.hold_s
        return setback.cause in ("held_up", "missed_grasp") and times == 1

    def _pausing(self) -> bool:
        robot = self._robot
        now = robot.clock.now
        settling = self._settling if now < self._patient_until else None
        if settling and settling.broken_by(robot.scene, robot.arms.job.concerns):
            self._settling, self._again_at = Premises(robot.scene), now + SETTLING_S
        if now >= self._again_at:
            self._settling = None
        return now < self._again_at


def _may_pass(scene: Scene, job: Job, setback: Setback) -> bool:
    """Whether it may be due to an empty hand over the table. Those seldom stay for long."""
    reaching = [
        name
        for name, person in scene.persons.items()
        if sum(z > 0 for _, _, z in person.hands) > len(scene.held_by(name))
    ]
    if setback.cause == "blocked" and setback.other in reaching:
        return True
    stuck = isinstance(job, Tidying) and setback.cause in ("blocked", "no_path", "no_free_spot")
    return stuck and bool(reaching)
