"""What is known of one person."""

import math
from collections.abc import Iterator
from dataclasses import replace

from lami_bt.hardware.frame import Capsule
from lami_bt.hardware.people.lifting import Body
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.persons import EYE_HEIGHT_M, Person

# A pose changes only by more than the model's trembling. Hands are not smoothed: that would lag.
MOVED_M, HAND_MOVED_M, GAZE_MOVED_M = 0.03, 0.015, 0.1
HAND_HIDDEN_S = 2.0  # A hand that vanishes may be behind the robot's arm.
TORSO_M, HEAD_M, LIMB_M, HAND_M = 0.2, 0.13, 0.06, 0.08
TORSO_LENGTH_M = 0.55


class PersonTrack:
    def __init__(self, body: Body) -> None:
        self.person = Person("", body.neck[:2])
        self.body, self.seen_at, self.frames = body, 0.0, 0
        self._hands: dict[int, tuple[Vec3, float]] = {}

    def see(self, body: Body, now: float) -> None:
        self.body, self.seen_at, self.frames = body, now, self.frames + 1
        self._hands |= {side: (hand, now) for side, hand in enumerate(body.hands) if hand}
        self._hands = {s: seen for s, seen in self._hands.items() if now - seen[1] < HAND_HIDDEN_S}
        person = self.person
        if math.dist(person.at, body.neck[:2]) > MOVED_M:
            person = replace(person, at=body.neck[:2])
        left, right = (
            self._hands[side][0] if side in self._hands else resting
            for side, resting in enumerate(person.resting_hands)
        )
        if max(map(math.dist, (left, right), person.hands)) > HAND_MOVED_M:
            person = replace(person, tracked_hands=(left, right) if self._hands else None)
        heading = math.atan2(body.facing[1], body.facing[0])
        gaze = person.at[0] + math.cos(heading), person.at[1] + math.sin(heading), EYE_HEIGHT_M
        if not person.looks_at or math.dist(person.looks_at, gaze) > GAZE_MOVED_M:
            person = replace(person, looks_at=gaze)
        self.person = person

    def capsules(self) -> Iterator[Capsule]:
        """Generous ones, with the elbows, so that no sleeve is taken for an obstacle."""
        body, (x, y, z) = self.body, self.body.neck
        yield body.neck, (x, y, z - TORSO_LENGTH_M), TORSO_M
        yield body.head, body.head, HEAD_M
        for shoulder, elbow, hand in zip(
            body.shoulders, body.elbows, self.person.hands, strict=True
        ):
            yield shoulder, elbow or shoulder, LIMB_M
            yield elbow or shoulder, hand, LIMB_M
            yield hand, hand, HAND_M
