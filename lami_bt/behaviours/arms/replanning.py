"""Whether another plan is worth making after a setback, and when."""

import logging
import math

from lami_bt.robot.playing.activity import ExecutionFailure
from lami_bt.robot.playing.job import Progress, Recovery
from lami_bt.robot.playing.premises import Preconditions
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import Scene

_log = logging.getLogger(__name__)

MAX_CHANGES = 10
SETTLING_S = 0.2  # for which the table has to stay as it is before the next plan
RETRY_S = 1.0  # between plans while a person is in the way


class Replanning:
    """For one action, whose progress knows what is done already."""

    def __init__(self, robot: Robot, progress: Progress) -> None:
        self._robot, self._progress = robot, progress
        self._causes: list[str] = []
        self._again_at = -math.inf
        self._patient_until = math.inf
        self._settling: Preconditions | None = None

    def is_worthwhile(self, failure: ExecutionFailure) -> bool:
        _log.debug("%s, after %d of %s", failure, self._progress.done, self._progress.primitives)
        self._causes.append(failure.cause)
        robot, progress, times = self._robot, self._progress, self._causes.count(failure.cause)
        now = robot.clock.now
        if failure.cause == "given_up":
            return isinstance(progress, Recovery)
        if failure.cause == "untaken":
            progress.untaken.add(progress.done)
            return True
        if failure.cause == "changed":
            self._settling, self._again_at = Preconditions(robot.scene), now + SETTLING_S
            self._patient_until = now + robot.arms.safety.hold_s
            return times <= MAX_CHANGES
        if "held_up" not in self._causes and _may_pass(robot.scene, progress, failure):
            self._again_at = now + RETRY_S
            return times * RETRY_S <= robot.arms.safety.hold_s
        return failure.cause in ("held_up", "missed_grasp") and times == 1

    def waits(self) -> bool:
        robot, now = self._robot, self._robot.clock.now
        settling = self._settling if now < self._patient_until else None
        if settling and settling.broken_by(robot.scene, self._progress.concerns):
            self._settling, self._again_at = Preconditions(robot.scene), now + SETTLING_S
        if now >= self._again_at:
            self._settling = None
        return now < self._again_at


def _may_pass(scene: Scene, progress: Progress, failure: ExecutionFailure) -> bool:
    """Whether it may be due to an empty hand over the table. Those seldom stay for long."""
    reaching = [
        name
        for name, person in scene.persons.items()
        if sum(z > 0 for _, _, z in person.hands) > len(scene.held_by(name))
    ]
    if failure.cause == "blocked" and failure.other in reaching:
        return True
    stuck = failure.cause in ("blocked", "no_path", "no_free_spot")
    return stuck and isinstance(progress, Recovery) and bool(reaching)
