"""The leaf that plays one phase of a plan: Reach, Grasp, Carry and so on."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.robot.playing.activity import Setback
from lami_bt.robot.playing.job import Job, Slot
from lami_bt.robot.robot import Robot


class Phase(Behaviour):
    """Plays the steps of the arms' job for as long as their slots are its own.

    It stays RUNNING under a halt, and fails with a setback once the plan no longer fits.
    """

    def __init__(self, name: str, robot: Robot, owns: Callable[[Job, Slot], bool]) -> None:
        super().__init__(name)
        self._robot, self._owns = robot, owns

    def update(self) -> Status:
        arms, scene = self._robot.arms, self._robot.scene
        job, player = arms.job, arms.player
        if player.activity and player.activity.done(self._robot.clock.now):
            player.finish()
        if not job.steps or not self._owns(job, job.steps[0][0]):
            self.feedback_message = ""
            return Status.SUCCESS
        if arms.halted:
            return self._say("halted")
        if not (arms.cleared or arms.moving):
            return self._say("waiting to start")

        job.setback = arms.setback()
        if not job.setback and arms.stale:
            return self._say("waiting for tracking")
        if not job.setback and (changed := job.premises.broken_by(scene, job.concerns)):
            job.setback = Setback("changed", changed)
        if job.setback:
            self.feedback_message = job.setback.cause.replace("_", " ")
            return Status.FAILURE

        activity = player.activity or player.start(job, scene)
        arms.proceed()
        hold = activity.hold
        return self._say(f"waiting for {hold.person}" if hold else f"{job.steps[0][1].arm} arm")

    def terminate(self, new_status: Status) -> None:
        pruned = self.status == Status.RUNNING and new_status == Status.INVALID
        if pruned or new_status == Status.FAILURE:
            self._robot.arms.abandon()

    def _say(self, feedback: str) -> Status:
        self.feedback_message = feedback
        return Status.RUNNING


def until(last: Slot) -> Callable[[Job, Slot], bool]:
    """A phase also plays what a fresh plan needs before it, such as a second grasp."""
    return lambda _job, slot: slot <= last
