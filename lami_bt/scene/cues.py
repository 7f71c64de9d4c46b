"""Follows one person's hands and head over time, and finds each cue once."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lami_bt.scene import postures
from lami_bt.scene.events import Cue, Referent
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.movement import Dwell, Sweeps
from lami_bt.scene.objects import Object, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.rays import Ray, referent, turn
from lami_bt.scene.scene import Scene

STILL_HAND_M, STILL_HEAD_RAD = 0.04, math.radians(7)
POINTING_S, STRAINING_S, HOLDING_UP_S, LOOKING_S = 0.5, 0.8, 0.8, 0.9
JUDGED_EVERY_S, JUDGED_FOR_S = 0.1, 2.0  # a pose that shows nothing by then never will
GLANCE_RAD = math.radians(22)  # whoever points looks that way, if only at first
SWEEPS, SWEEP_RAD, SEARCH_S = 3, math.radians(28), 4.0
DOWN_RAD, LOOKS_UP_S, RESTS_S = math.radians(-11), 0.3, 0.7
SAME_S, SAME_SPOT_M = 1.3, 0.08  # a cue that is back so soon has only wavered

FRESH_S = 4.0  # from the end of a gesture to the start of its sentence, or of the next gesture
CHARACTERS_PER_S = 15.0  # about 160 words a minute
TURNING_S = 0.5  # a speaker's head has found the listener by then


@dataclass
class Gesture:
    meant: Referent
    began: float
    seen_at: float  # last
    used: bool = False  # by a sentence

    @property
    def kind(self) -> Cue:
        return self.meant.cue

    def is_like(self, other: "Gesture") -> bool:
        a, b = self.meant, other.meant
        if self.kind != other.kind or a.names[:1] != b.names[:1]:
            return False
        return bool(a.names) or not (a.spot and b.spot) or math.dist(a.spot, b.spot) < SAME_SPOT_M


class _Pose:
    """A hand or the head, and what it has shown since it came to rest."""

    def __init__(self, radius: float) -> None:
        self.dwell = Dwell(radius)
        self.shows: Gesture | None = None
        self.glanced = False  # the head has faced the way that the hand points
        self.handles = False  # the hand has held something here, or waited for it
        self._due_at = -math.inf

    def see(self, point: Vec3 | None, now: float) -> None:
        if self.dwell.see(point, now):
            self.shows, self.glanced, self.handles = None, False, False
        elif self.shows:
            self.shows.seen_at = now

    def is_due(self, after_s: float, now: float) -> bool:
        """The rules look at every object, so they are not asked in every tick."""
        rests = self.dwell.until == now and after_s <= self.dwell.seconds <= JUDGED_FOR_S
        if self.shows or now < self._due_at or not rests:
            return False
        self._due_at = now + JUDGED_EVERY_S
        return True


class CueFinder:
    def __init__(self) -> None:
        self._hands = _Pose(STILL_HAND_M), _Pose(STILL_HAND_M)
        self._head, self._eyes = _Pose(STILL_HEAD_RAD), Dwell(STILL_HAND_M)
        self._sweeps, self._down_at = Sweeps(SWEEP_RAD, SEARCH_S), -math.inf
        self._lowest_m: dict[str, float] = {}  # of what they hold
        self._lately: deque[Gesture] = deque(maxlen=12)
        self._spoke: tuple[str, float] = ("", -math.inf)  # to whom, and when
        self._now = -math.inf
        self.pointed_spot: tuple[float, float] | None = None

    def see(self, scene: Scene, person: Person, held: list[Object], now: float) -> list[Gesture]:
        """The cues that have just become clear."""
        self._now = now
        lowest = self._lowest_m
        self._lowest_m = {o.name: min(o.at[2], lowest.get(o.name, math.inf)) for o in held}
        found = [*self._of_hands(scene, person, held), *self._of_head(scene, person)]
        for gesture in found:
            if gesture.kind == "points":
                self.pointed_spot = gesture.meant.spot or self.pointed_spot
        return found

    def with_sentence(
        self, words: str, addressee: str, now: float
    ) -> tuple[tuple[Referent, ...], Referent | None]:
        """What they pointed at, in order, and what they looked at. A gesture serves once."""
        self._spoke = addressee, now
        since, fresh = now - len(words) / CHARACTERS_PER_S, list[Gesture]()
        for gesture in reversed(self._lately):
            goes_on = any(gesture is pose.shows for pose in (*self._hands, self._head))
            if gesture.seen_at >= since - FRESH_S and (goes_on or not gesture.used):
                fresh.insert(0, gesture)
                since = min(since, gesture.began) if gesture.kind == "points" else since
            gesture.used = True
        looks = [g for g in fresh if g.kind == "looks_at"]
        for look in [g for g in looks if g.meant.names[0] == addressee]:
            looks.remove(look)
            self._lately.remove(look)
        shown = (g.meant for g in fresh if g.kind in ("points", "strains", "holds_up"))
        return tuple(shown), looks[-1].meant if looks else None

    def _of_hands(self, scene: Scene, person: Person, held: list[Object]) -> Iterator[Gesture]:
        now = self._now
        self._eyes.see(person.tracked_head, now)
        for pose, hand in zip(self._hands, person.hands, strict=True):
            out = postures.is_out(person, hand)
            pose.see(hand if out else None, now)
            if not out:
                continue
            load = next((o for o in held if _nearer_hand(person, o) == hand), None)
            if load and pose.dwell.seconds > JUDGED_FOR_S:  # That is where they keep it.
                self._lowest_m[load.name] = load.at[2]
            pose.handles |= load is not None
            if not (pose.glanced or pose.handles) and pose.dwell.seconds <= JUDGED_FOR_S:
                pose.glanced = _looks_along(person, hand)
            if not pose.is_due(HOLDING_UP_S if load else POINTING_S, now):
                continue
            if load and postures.is_held_up(scene, person, load, self._lowest_m[load.name]):
                yield from self._show(pose, "holds_up", Referent((load.name,)))
            pose.handles = pose.handles or postures.receives(scene, person, hand)
            if not pose.handles and (shown := self._of_empty_hand(scene, person, held, pose)):
                yield from self._show(pose, *shown)

    def _of_empty_hand(
        self, scene: Scene, person: Person, held: list[Object], pose: _Pose
    ) -> tuple[Cue, Referent] | None:
        hand, seconds = pose.dwell.place, pose.dwell.seconds
        if not held and postures.stretches(person):
            return None
        if wanted := postures.strained_for(scene, person, hand):
            return ("strains", wanted) if seconds >= STRAINING_S else None
        ray = Ray(self._eyes.place if person.tracked_head else person.eyes, hand)
        meant = pose.glanced and postures.pointed_at(scene, person, ray)
        return ("points", meant) if meant else None

    def _of_head(self, scene: Scene, person: Person) -> Iterator[Gesture]:
        now, head = self._now, self._head
        head.see(_direction(person), now)
        if person.looks_at is None:
            return
        gaze = Ray(person.head, person.looks_at)
        if self._searches(person, gaze):
            search = self._noted("searches", Referent(), now)
            if search.began == now:
                yield search
        # The eyes lead the hand, so a look is one only once the hands have shown nothing.
        shown_by_hand = (
            pose.shows or (postures.is_out(person, hand) and pose.dwell.seconds < LOOKING_S)
            for pose, hand in zip(self._hands, person.hands, strict=True)
        )
        if not any(shown_by_hand) and head.is_due(LOOKING_S, now):
            ahead = vec3([a + b for a, b in zip(person.head, head.dwell.place, strict=True)])
            meant = referent(scene, person, Ray(person.head, ahead), postures.gaze_error(person))
            listener, spoke_at = self._spoke
            addresses = listener in meant.names and head.dwell.since <= spoke_at + TURNING_S
            if meant.names and not addresses:
                yield from self._show(head, "looks_at", meant)

    def _searches(self, person: Person, gaze: Ray) -> bool:
        """The lowered head swings from side to side, and rests on nothing."""
        now, lowered = self._now, gaze.pitch <= DOWN_RAD
        if now - self._down_at > LOOKS_UP_S or self._head.dwell.seconds > RESTS_S:
            self._sweeps.reset()
        if not lowered:
            return False
        self._down_at = now
        aside = turn(Ray(person.head, (0.0, 0.0, 0.0)).heading, gaze.heading)
        return self._sweeps.see(aside, now) >= SWEEPS

    def _show(self, pose: _Pose, kind: Cue, meant: Referent) -> Iterator[Gesture]:
        pose.shows = self._noted(kind, meant, pose.dwell.since)
        if pose.shows.began == pose.dwell.since:
            yield pose.shows

    def _noted(self, kind: Cue, meant: Referent, began: float) -> Gesture:
        """A new gesture, or the earlier one that this only continues."""
        gesture = Gesture(replace(meant, cue=kind), began, self._now)
        for earlier in self._lately:
            if earlier.is_like(gesture) and began - earlier.seen_at < SAME_S:
                earlier.seen_at = self._now
                return earlier
        self._lately.append(gesture)
        return gesture


def _direction(person: Person) -> Vec3 | None:
    """Of the gaze, as a unit vector."""
    if person.looks_at is None:
        return None
    length = math.dist(person.head, person.looks_at) or 1.0
    return vec3([(to - at) / length for at, to in zip(person.head, person.looks_at, strict=True)])


def _nearer_hand(person: Person, thing: Object) -> Vec3:
    return min(person.hands, key=lambda hand: math.dist(hand, thing.centre))


def _looks_along(person: Person, hand: Vec3) -> bool:
    """A hand alone is no sign: it also stands still in the air for other reasons."""
    if person.looks_at is None:
        return False
    [miss] = Ray(person.head, person.looks_at).misses([hand])
    return bool(miss <= GLANCE_RAD + person.gaze_error_rad)
