"""The leaf that decides when an arm stops holding something still."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.robot.execution.holding import Holding
from lami_bt.robot.robot import Robot
from lami_bt.scene.names import spoken

HAND_COMES_WITHIN_S = 1.5  # people say "let go" while they are still reaching for it


class HoldStill(Behaviour):
    """RUNNING for as long as the hold lasts, which has no time limit.

    The fingers open only for a hand that is on the load. Any other end leaves the load to Return
    to rest, which puts it back. Under a halt and while tracking is stale, nothing ends it.
    """

    def __init__(self, robot: Robot, hold: Holding) -> None:
        super().__init__(f"Hold still({hold.object}, {hold.person})")
        self._robot, self.hold = robot, hold

    def update(self) -> Status:
        arms, scene, hold = self._robot.arms, self._robot.scene, self.hold
        if hold not in arms.holds:  # A call has taken the load over, or the operator has ended it.
            return Status.SUCCESS
        if hold.stuck:
            return self._give_up()
        if hold.arm.load is None:
            return self._end("taken" if hold.taker else "lost")
        if arms.halted or arms.stale:
            self.feedback_message = "halted" if arms.halted else "waiting for tracking"
            return Status.RUNNING
        self.feedback_message = f"{hold.arm.name} arm"
        if hold.opening:
            return Status.RUNNING
        person = scene.persons.get(hold.person)
        if hold.pulled_by:
            hold.let_go(hold.pulled_by)
        elif person is None:
            return self._end("left")
        elif hold.asked == "let_go" and hold.is_grasped(scene, person):
            hold.let_go(person.name)
        elif hold.asked == "put_back" or hold.asked_s > HAND_COMES_WITHIN_S:
            return self._end("done")
        return Status.RUNNING

    def _end(self, how: str) -> Status:
        robot, hold = self._robot, self.hold
        robot.arms.end_hold(hold)
        robot.note(f"arms.holds.{how}", object=hold.object, person=hold.taker or hold.person)
        return Status.SUCCESS

    def _give_up(self) -> Status:
        robot, hold = self._robot, self.hold
        robot.arms.end_hold(hold)
        thing = spoken(hold.object, robot.phrases.article)
        robot.remarks.append((hold.person, robot.phrases("arms.holds.stuck", object=thing)))
        return Status.FAILURE
