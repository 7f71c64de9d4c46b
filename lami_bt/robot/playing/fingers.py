"""Opens and closes a gripper. Once they have set off the fingers finish: no grip is half made."""

from lami_bt.motion.plan import Grip, Release
from lami_bt.robot.playing.activity import ExecutionFailure, Moment, RunningStep
from lami_bt.robot.playing.arm import ControlledArm
from lami_bt.scene.narrator import touches
from lami_bt.scene.objects import Object

SQUEEZE_M = 0.01  # fingers are sent this far into an object; if they get there, it was missed
ARRIVED_M = 0.002
START_S = 0.2  # for a gripper to report that it has set off
GIVE_UP_S = 5.0


class MovingFingers(RunningStep):
    def __init__(self, arm: ControlledArm, opening_m: float) -> None:
        self._arm, self._opening_m = arm, opening_m
        self._sent_at: float | None = None
        self._seen_moving = self._finished = False

    def step(self, moment: Moment) -> None:
        if self._sent_at is None and moment.go and self._may_start(moment):
            self._arm.grip(self._opening_m)
            self._sent_at, self.committed = moment.now, True
        self.done(moment.now)

    def done(self, now: float) -> bool:
        if self._sent_at is None or self._finished or self.failure:
            return self._finished and not self.failure
        reading, seconds = self._arm.read(), now - self._sent_at
        there = abs(reading.opening_m - self._opening_m) < ARRIVED_M
        self._seen_moving |= reading.fingers_moving
        if not reading.fingers_moving and (there or self._seen_moving or seconds > START_S):
            self._finished = True
            self._finish(there)
        elif seconds > GIVE_UP_S:
            self.failure = ExecutionFailure("stuck_fingers", self._arm.name)
        return self._finished and not self.failure

    def settled(self, now: float) -> bool:
        return self._sent_at is None or self.done(now) or self.failure is not None

    def _may_start(self, moment: Moment) -> bool:
        return True

    def _finish(self, there: bool) -> None:
        """The fingers have stopped: `there`, where they were sent, or short of it."""


class Gripping(MovingFingers):
    def __init__(self, arm: ControlledArm, step: Grip, thing: Object) -> None:
        super().__init__(arm, max(step.opening_m - SQUEEZE_M, 0.0))
        self._load, self._thing, self._width_m = step.load, thing, step.opening_m

    def _finish(self, there: bool) -> None:
        if there or self._arm.read().opening_m > self._width_m + SQUEEZE_M:
            self.failure = ExecutionFailure("missed_grasp", self._load.name)
        else:
            self._arm.carry(self._load, self._thing)


class Releasing(MovingFingers):
    """With a `taker`, the fingers open only if that person's hand is still on the object."""

    def __init__(self, arm: ControlledArm, step: Release, taker: str | None) -> None:
        super().__init__(arm, step.opening_m)
        self._object, self._taker = step.object, taker
        self._closed_m = arm.read().opening_m

    def _may_start(self, moment: Moment) -> bool:
        if self._taker is None:
            return True
        person = moment.scene.persons.get(self._taker)
        thing = moment.scene.objects.get(self._object)
        if not (person and thing and touches(person, thing)):
            self.failure = ExecutionFailure("changed", self._taker)
        return self.failure is None

    def _finish(self, there: bool) -> None:
        if there or self._arm.read().opening_m > self._closed_m + ARRIVED_M:
            self._arm.unload()
        else:
            self.failure = ExecutionFailure("stuck_fingers", self._arm.name)
