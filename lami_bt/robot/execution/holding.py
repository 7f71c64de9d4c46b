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
from lami_bt.scene.narrator import TOUCH_M
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

PULLED_M = 0.02  # well above the noise of a tag's pose
MISPLACED_M = 0.03  # the most by which camera and joints disagree about a load in plain view


class Holding:
    """It outlives the action that began it. The other arm goes on working meanwhile."""

    def __init__(self, arm: ControlledArm, step: BeginHold) -> None:
        self.object, self.person = step.object, step.person
        self.arm, self.thing = arm, arm.carried()
        self.asked: Literal["let_go", "put_back"] | None = None  # by words, and not yet done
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
        return any(self._reaches(scene, hand) for hand in free)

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
        scene, seen = moment.scene, moment.scene.objects.get(self.object)
        hands = [p for p in scene.persons.values() if self.is_grasped(scene, p)]
        if seen and (not hands or self._untouched_at is None):
            in_view = math.dist(seen.at, self.thing.at) <= MISPLACED_M
            self._untouched_at = seen.at if in_view else self.thing.at
        pullers = [p.name for p in hands if seen and moment.go and self._is_drawn(seen, p)]
        self._puller = next(iter(pullers), None)
        self._pulled_s = self._pulled_s + moment.seconds if pullers else 0.0

    def _is_drawn(self, seen: Object, person: Person) -> bool:
        """Towards them, that is. Work pushes it away, down or to the side."""
        assert self._untouched_at
        inward = np.subtract(person.at, self.thing.at[:2])
        moved = np.subtract(seen.at, self._untouched_at)[:2]
        return bool(moved @ inward >= PULLED_M * np.linalg.norm(inward))

    def _reaches(self, scene: Scene, hand: tuple[float, float, float]) -> bool:
        return scene.objects.get(self.object, self.thing).distance_to(hand) <= TOUCH_M
