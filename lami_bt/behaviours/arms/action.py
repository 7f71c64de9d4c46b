"""An arm action as a subtree: do it, planning afresh if need be, then leave things tidy."""

from collections.abc import Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Sequence
from py_trees.decorators import Decorator, FailureIsSuccess

from lami_bt.behaviours.arms.afresh import Afresh
from lami_bt.behaviours.arms.phase import Phase, until
from lami_bt.behaviours.arms.plan_motion import PlanMotion
from lami_bt.behaviours.arms.report import outcome_of
from lami_bt.behaviours.arms.telling import TellSetDown
from lami_bt.behaviours.arms.tidy import tidy_up
from lami_bt.errors import LamiError
from lami_bt.motion.primitives import RETREAT, Offer, Primitive
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.playing.job import Job
from lami_bt.robot.robot import Robot


class Action(Decorator):
    """Has the arms while its child runs, and turns how the job went into one outcome."""

    def __init__(self, name: str, robot: Robot, child: Behaviour, job: Job) -> None:
        super().__init__(name, child)
        self._robot, self.job = robot, job
        self.outcome: Outcome | None = None

    def tick(self) -> Iterator[Behaviour]:
        if self._robot.arms.take(self):
            self.feedback_message = ""
            yield from super().tick()
        else:
            self.status, self.feedback_message = Status.RUNNING, "waiting for the arms"
            yield self

    def update(self) -> Status:
        if self.decorated.status == Status.RUNNING:
            return Status.RUNNING
        self.outcome = outcome_of(self._robot, self.job)
        self.feedback_message = self.outcome.text
        return Status.SUCCESS if self.outcome.ok else Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        if new_status == Status.INVALID and self.status == Status.RUNNING:
            self.outcome = outcome_of(self._robot, self.job, interrupted=True)
        self._robot.arms.release(self)


def perform(robot: Robot, *primitives: Primitive) -> Action:
    """The subtree that plans and plays these primitives, and then brings the arms back to rest.

    Its `outcome` is set when it ends or is stopped. What it has done once it never does again,
    so build a new one for each time that it is needed.
    """
    for primitive in primitives:
        if not isinstance(primitive, Primitive):
            raise LamiError(f"perform() takes primitives such as Pick(name), not {primitive!r}.")
    job = Job(primitives)
    leaves: list[Behaviour] = [PlanMotion(robot, lambda: job)]
    for index, primitive in enumerate(primitives):
        for number, name in enumerate(primitive.phases):
            leaves.append(Phase(name, robot, until((index, number))))
    leaves.append(Phase(RETREAT, robot, until((len(primitives), 0))))
    offers = any(isinstance(primitive, Offer) for primitive in primitives)
    telling: list[Behaviour] = [TellSetDown(robot)] if offers else []
    return Action("Arms", robot, act_then_tidy(robot, leaves, telling), job)


def act_then_tidy(robot: Robot, leaves: list[Behaviour], telling: list[Behaviour]) -> Behaviour:
    """However the leaves end, the robot then says what it has to and leaves nothing hanging."""
    attempt = Afresh(robot, Sequence("Act", memory=True, children=leaves))
    children = [FailureIsSuccess("Try", attempt), *telling, tidy_up(robot)]
    return Sequence("Act, then tidy up", memory=True, children=children)
