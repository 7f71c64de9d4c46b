"""What the arms do on a command alone, with no call from the planner."""

from collections.abc import Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.behaviours.arms.action import Action, act_then_tidy
from lami_bt.behaviours.arms.phase import Phase
from lami_bt.behaviours.arms.plan_motion import PlanMotion
from lami_bt.behaviours.arms.telling import TellSetDown, TellWhyNot
from lami_bt.motion.primitives import RETREAT
from lami_bt.robot.playing.job import Job
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event


class Errand(Action):
    """Puts the load down, or finishes an action whose turn has ended. It is always RUNNING."""

    def __init__(self, robot: Robot) -> None:
        leaves = [
            PlanMotion(robot, lambda: self.job),
            Phase("Move", robot, lambda job, slot: slot[0] < len(job.primitives)),
            Phase(RETREAT, robot, lambda _job, _slot: True),
        ]
        child = act_then_tidy(robot, leaves, [TellSetDown(robot), TellWhyNot(robot)])
        super().__init__("Put down or finish", robot, child, Job())

    def begin(self, job: Job) -> None:
        self.stop(Status.INVALID)
        self.job, self._robot.arms.on_errand = job, True

    def tick(self) -> Iterator[Behaviour]:
        if self._robot.arms.on_errand:
            yield from (node for node in super().tick() if node is not self)
            if self.status != Status.RUNNING and self.outcome:
                self._robot.inbox.append(Event("note", self.outcome.text))
                self.decorated.stop(Status.INVALID)
        self.status = Status.RUNNING
        yield self

    def terminate(self, new_status: Status) -> None:
        if self._robot.arms.on_errand:
            super().terminate(new_status)
        self._robot.arms.on_errand = False
