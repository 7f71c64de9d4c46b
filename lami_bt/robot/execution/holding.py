"""An arm that holds its load still for a person, and how it tells working from taking.

No port reports a force. A hand at work leaves the load where it is; a hand that takes it draws it
through the fingers, or the arm along with it, and the camera sees that.
"""

import math
from typing import Literal

import numpy as np

from lami_bt.motion.following.bodies import nearest_hand
from lami_bt.motion.plan import BeginHold, Release
from lami_bt.robot.execution.arm import ControlledArm
from lami_bt.robot.execution.steps import TAKING_S, Moment, Releasing
from lami_bt.scene.narrator import TOUCH_M, touches
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

PULLED_M = 0.02  # well above the noise of a tag's pose
MISPLACED_M = 0.03  # the most by which camera and joints disagree about a load in plain view
CLEAR_M = 0.15  # with no hand this close, the load is where the arm has it


class Holding:
    """It outlives the action that began it. The other arm goes on working meanwhile."""

    def __init__(self, arm: ControlledArm, step: BeginHold) -> None:
        self.object, self.person = step.object, step.person
        self.arm, self.thing = arm, arm.carried()
        self.asked: Literal["let_go", "put_back"] | None = None  # by words, and not yet done
        self.asked_s = 0.0  # since then, not counting a halt
        self.taker: str | None = None  # whom the fingers open for
        self._release = Release(step.primitive, step.phase, step.arm, step.object, arm.widest_m)
        self._fingers: Releasing | None = None
        self._untouched_at: tuple[float, ...] | None = None
        self._puller: str | None = None
        self._pulled_s = 0.0

    @property
    def pulled_by(self) -> str | None:
        return self._puller if self._pulled_s >= TAKING_S else None

    @property
    def opening(self) -> bool:
        return self._fingers is not None

    def is_grasped(self, scene: Scene, person: Person) -> bool:
        """Whether a hand is on it that has nothing else in it, such as a tool."""
        full = {nearest_hand(person, thing.centre) for thing in scene.held_by(person.name)}
        free = (hand for index, hand in enumerate(person.hands) if index not in full)
        thing = scene.objects.get(self.object, self.thing)
        return any(thing.distance_to(hand) <= TOUCH_M for hand in free)

    def let_go(self, taker: str) -> None:
        """The fingers open in the next step, unless the arms may not move then."""
        self.taker = taker

    def step(self, moment: Moment) -> None:
        if self._fingers is None and self.taker:
            if moment.go:
                self._fingers = Releasing(self.arm, self._release, None)
            else:
                self.taker = None
        if self._fingers:
            self._fingers.step(moment)
        else:
            self._feel(moment)

    @property
    def stuck(self) -> bool:
        return self._fingers is not None and self._fingers.failure is not None

    def _feel(self, moment: Moment) -> None:
        """A frame in which the hand or the pull is not seen only sets the count back a little."""
        scene, seen = moment.scene, moment.scene.objects.get(self.object)
        self.asked_s += moment.seconds if self.asked and moment.go else 0.0
        if seen is None or not moment.go:
            self._pulled_s = 0.0
            return
        persons = scene.persons.values()
        if self._untouched_at is None or not any(touches(p, seen, CLEAR_M) for p in persons):
            in_view = math.dist(seen.at, self.thing.at) <= MISPLACED_M
            self._untouched_at = seen.at if in_view else self.thing.at
        pulling = (p.name for p in persons if self._is_drawn(seen, p) and self.is_grasped(scene, p))
        self._puller = next(pulling, None)
        change_s = moment.seconds if self._puller else -moment.seconds / 2
        self._pulled_s = max(self._pulled_s + change_s, 0.0)

    def _is_drawn(self, seen: Object, person: Person) -> bool:
        """Towards them, that is. Work pushes it away, down or to the side."""
        assert self._untouched_at
        inward = np.subtract(person.at, self.thing.at[:2])
        moved = np.subtract(seen.at, self._untouched_at)[:2]
        return bool(moved @ inward >= PULLED_M * np.linalg.norm(inward))
