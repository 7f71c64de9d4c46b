"""The leaf that gets a plan for what is left of a job."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.motion.plan import Failure, Plan
from lami_bt.motion.worker import Answer
from lami_bt.robot.playing.activity import Setback
from lami_bt.robot.playing.job import Job
from lami_bt.robot.playing.premises import Premises
from lami_bt.robot.robot import Robot


class PlanMotion(Behaviour):
    """Succeeds with the job's steps, or fails with its setback. It plans from arms at rest."""

    def __init__(self, robot: Robot, job: Callable[[], Job]) -> None:
        super().__init__("Plan")
        self._robot, self._job = robot, job
        self._answer: Answer | None = None

    def initialise(self) -> None:
        job = self._robot.arms.job = self._job()
        job.steps.clear()
        job.setback = self._answer = None

    def update(self) -> Status:
        arms, scene = self._robot.arms, self._robot.scene
        job = arms.job
        if self._answer is None:
            if arms.player.activity or arms.stale:
                setback = arms.setback()
                if setback and setback.cause in ("stale", "silent", "held_up"):
                    job.setback = setback
                    return Status.FAILURE
                return self._say("waiting for tracking" if arms.stale else "braking")
            job.premises = Premises(scene)
            self._answer = arms.planner.submit(arms.request(scene))
        if not self._answer.done():
            return self._say("planning")
        return self._take(job, self._answer.result())

    def terminate(self, new_status: Status) -> None:
        if self._answer:
            self._answer.cancel()
        self._answer = None

    def _take(self, job: Job, answer: Plan | Failure) -> Status:
        self._robot.arms.lines.planning_seconds += answer.planning_seconds
        if isinstance(answer, Failure):
            job.setback = Setback(answer.cause, answer.subject, answer.other, answer.remedy)
            return self._say(answer.cause.replace("_", " "), Status.FAILURE)
        job.adopt(answer)
        return self._say(f"{len(answer.steps)} steps", Status.SUCCESS)

    def _say(self, feedback: str, status: Status = Status.RUNNING) -> Status:
        self.feedback_message = feedback
        return status
