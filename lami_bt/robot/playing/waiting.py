"""Steps in which the arm stands still. Time under a halt does not count."""

from lami_bt.motion.plan import AwaitTaking
from lami_bt.robot.playing.activity import ExecutionFailure, Moment, RunningStep
from lami_bt.scene.narrator import touches

TAKING_S = 0.3  # a hand that only brushes past has not taken anything


class Pausing(RunningStep):
    def __init__(self, seconds: float) -> None:
        self._left_s = seconds

    def step(self, moment: Moment) -> None:
        if moment.go:
            self._left_s -= moment.seconds
        self.committed = self._left_s <= 0.0

    def done(self, now: float) -> bool:
        return self.committed


class Offering(RunningStep):
    def __init__(self, step: AwaitTaking, patience_s: float) -> None:
        self._step, self._left_s = step, patience_s
        self._touched_s = 0.0

    def step(self, moment: Moment) -> None:
        person = moment.scene.persons.get(self._step.person)
        thing = moment.scene.objects.get(self._step.object)
        if moment.go and person and thing and touches(person, thing):
            self._touched_s += moment.seconds
            return
        self._touched_s = 0.0
        if moment.go:
            self._left_s -= moment.seconds
        if self._left_s <= 0.0:
            self.failure = ExecutionFailure("untaken", self._step.object, self._step.person)

    def done(self, now: float) -> bool:
        return self._touched_s >= TAKING_S
