"""Whether another plan is worth making after a setback, and when."""

import logging
import math

from lami_bt.robot.playing.activity import Setback
from lami_bt.robot.playing.job import Progress, Recovery
from lami_bt.robot.playing.premises import Premises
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
        self._settling: Premises | None = None

    def is_worthwhile(self, setback: Setback) -> bool:
        _log.debug("%s, after %d of %s", setback, self._progress.done, self._progress.primitives)
        self._causes.append(setback.cause)
        robot, progress, times = self._robot, self._progress, self._causes.count(setback.cause)
        now = robot.clock.now
        if setback.cause == "given_up":
            return isinstance(progress, Recovery)
        if setback.cause == "untaken":
            progress.untaken.add(progress.done)
            return True
        if setback.cause == "changed":
            self._settling, self._again_at = Premises(robot.scene), now + SETTLING_S
            self._patient_until = now + robot.arms.safety.hold_s
            return times <= MAX_CHANGES
        if "held_up" not in self._causes and _may_pass(robot.scene, progress, setback):
            self._again_at = now + RETRY_S
            return times * RETRY_S <= robot.arms.safety.hold_s
        return setback.cause in ("held_up", "missed_grasp") and times == 1

    def waits(self) -> bool:
        robot, now = self._robot, self._robot.clock.now
        settling = self._settling if now < self._patient_until else None
        if settling and settling.broken_by(robot.scene, self._progress.concerns):
            self._settling, self._again_at = Premises(robot.scene), now + SETTLING_S
        if now >= self._again_at:
            self._settling = None
        return now < self._again_at


def _may_pass(scene: Scene, progress: Progress, setback: Setback) -> bool:
    """Whether it may be due to an empty hand over the table. Those seldom stay for long."""
    reaching = [
        name
        for name, person in scene.persons.items()
        if sum(z > 0 for _, _, z in person.hands) > len(scene.held_by(name))
    ]
    if setback.cause == "blocked" and setback.other in reaching:
        return True
    stuck = setback.cause in ("blocked", "no_path", "no_free_spot")
    return stuck and isinstance(progress, Recovery) and bool(reaching)
