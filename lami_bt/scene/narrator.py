"""Turns poses into a scene with holders, and poses and words into events, each reported once."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import dropwhile, groupby
from operator import attrgetter

from lami_bt.phrases import Phrases
from lami_bt.scene.cues import CueFinder, Gesture
from lami_bt.scene.events import Event, EventKind, Referent, Utterance
from lami_bt.scene.names import name_words, plain_set, plain_words
from lami_bt.scene.objects import Object, spout_is_over
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, ROBOT, TABLE, Scene

FACING_RAD = math.radians(20)

# Each rule lets go later than it takes hold, so that a noisy pose reports nothing twice.
TOUCH_M, LET_GO_M = 0.05, 0.09
LIFTED_M = 0.04
POUR_STARTS_RAD, POUR_ENDS_RAD = math.radians(60), math.radians(30)
SPOUT_SLACK_M = 0.04

_WITH_SENTENCE = {
    "points": "pointing",
    "looks_at": "looking",
    "strains": "straining",
    "holds_up": "holding_up",
}


def addressee(scene: Scene, speaker: str, words: str, phrases: Phrases) -> str:
    """Whom a sentence is for: a name called out, else whom the speaker faces, else everyone."""
    listeners = [name for name in (*scene.persons, ROBOT) if name != speaker]
    return _called(words, listeners, phrases) or _faced(scene, speaker, listeners) or ALL


def _called(words: str, listeners: list[str], phrases: Phrases) -> str | None:
    """A name that opens the sentence or stands between commas; not the one in "give it to Ada"."""
    greetings, spoken_of = (plain_set(phrases.words(key)) for key in ("greetings", "spoken_of"))
    calls = [(name_words(name), name) for name in sorted(listeners, key=len, reverse=True)]
    calls += [(name_words(word), ROBOT) for word in phrases.words("robot_names")]
    for index, clause in enumerate(re.split(r"[,.!?;:]", words)):
        said = tuple(dropwhile(greetings.__contains__, plain_words(clause)))
        for called, name in calls:
            rest = said[len(called) :]
            alone = all(word in greetings for word in rest)
            if said[: len(called)] == called and (
                alone or (index == 0 and rest[0] not in spoken_of)
            ):
                return name
    return None


def _faced(scene: Scene, speaker: str, listeners: list[str]) -> str | None:
    person = scene.persons.get(speaker)
    if person is None or person.looks_at is None:
        return None

    def bearing(point: tuple[float, ...]) -> float:
        return math.atan2(point[1] - person.at[1], point[0] - person.at[0])

    facing = bearing(person.looks_at)
    turns = {
        name: abs(math.remainder(bearing(place) - facing, math.tau))
        for name in listeners
        if (place := scene.locate(name))
    }
    nearest = min(turns, key=turns.__getitem__)
    return nearest if turns[nearest] <= FACING_RAD else None


def touches(person: Person, thing: Object, within_m: float = TOUCH_M) -> bool:
    """Whether the middle of a hand is this close to the object's surface."""
    near = within_m + math.hypot(*thing.size) / 2
    return any(
        math.dist(hand, thing.centre) <= near and thing.distance_to(hand) <= within_m
        for hand in person.hands
    )


class Narrator:
    """Needs only poses, so simulated and real sensors feed the same rules."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._poses: Scene | None = None
        self._gripped: frozenset[str] = frozenset()
        self._finders: dict[str, CueFinder] = {}
        self._held: dict[str, list[Object]] = {}  # by person
        self._seen_at = -math.inf
        self.scene = Scene()

    def watch(
        self, poses: Scene, gripped: Collection[str] = (), seen_at: float | None = None
    ) -> list[Event]:
        """Bring `scene` up to date. `gripped` names what the robot itself holds.

        Cues take time, so they are found only in poses that come with a new `seen_at`.
        """
        events = self._follow(poses, gripped)
        if seen_at is not None and seen_at > self._seen_at:
            self._seen_at = seen_at
            events += self._cues()
        self._mark_spots()
        return events

    def hear(self, utterance: Utterance, now: float | None = None) -> Event:
        """The speaker's pointing and gaze come with the sentence."""
        speaker, words = utterance.speaker, utterance.words
        to = utterance.addressee or addressee(self.scene, speaker, words, self._phrases)
        text = self._phrases("events.says", person=speaker, addressee=to, words=words)
        finder = self._finders.get(speaker) or CueFinder()
        pointed, looked = finder.with_sentence(words, to, self._seen_at if now is None else now)
        pointed, looked = utterance.pointed or pointed, utterance.looked or looked
        for meant in utterance.pointed:
            finder.pointed_spot = meant.spot or finder.pointed_spot
            self._mark_spots()
        for cue, shown in groupby(pointed or filter(None, [looked]), attrgetter("cue")):
            targets = self._phrases("events.then").join(map(self._in_words, shown))
            key = f"events.{_WITH_SENTENCE[cue]}"
            text = self._phrases(key, sentence=text, person=speaker, object=targets)
        return Event("says", text, speaker, to, words, pointed=pointed, looked=looked)

    def _mark_spots(self) -> None:
        for name, finder in self._finders.items():
            person, spot = self.scene.persons[name], finder.pointed_spot
            if spot and spot != person.pointed_spot:
                self.scene = self.scene.with_(replace(person, pointed_spot=spot))

    def _cues(self) -> Iterable[Event]:
        for name, person in self.scene.persons.items():
            for gesture in self._finders[name].see(
                self.scene, person, self._held[name], self._seen_at
            ):
                yield self._cue(name, gesture)

    def _cue(self, person: str, gesture: Gesture) -> Event:
        kind, meant = gesture.kind, gesture.meant
        text = self._phrases(f"events.{kind}", person=person, object=self._in_words(meant))
        event = Event(kind, text, person, object=next(iter(meant.names), None))
        if kind == "looks_at":
            return replace(event, looked=meant)
        return event if kind == "searches" else replace(event, pointed=(meant,))

    def _in_words(self, meant: Referent) -> str:
        return self._phrases.join(meant.names, "or") or self._phrases("events.spot")

    def _follow(self, poses: Scene, gripped: Collection[str]) -> list[Event]:
        if poses is self._poses and self._gripped == frozenset(gripped):
            return []
        first, before = self._poses is None, self.scene
        self._poses, self._gripped = poses, frozenset(gripped)
        holders = ((o, self._holder(poses, o)) for o in poses.objects.values())
        scene = poses.with_(*(replace(o, held_by=by) for o, by in holders if o.held_by != by))
        pours = ((p, self._pouring(scene, p)) for p in scene.persons.values())
        self.scene = scene.with_(*(replace(p, pouring=x) for p, x in pours if p.pouring != x))
        self._held = {name: scene.held_by(name) for name in scene.persons}
        self._finders = {name: self._finders.get(name) or CueFinder() for name in scene.persons}
        return [] if first else list(self._changes(before, self.scene))

    def _holder(self, poses: Scene, thing: Object) -> str | None:
        """A hand holds what it has lifted, until it moves away from it."""
        if thing.name in self._gripped:
            return ROBOT
        known = self.scene.objects.get(thing.name)
        holder = poses.persons.get(known.held_by or "") if known else None
        if holder and touches(holder, thing, LET_GO_M):
            return holder.name
        for person in poses.persons.values():
            if not thing.fixed and touches(person, thing) and not poses.support_of(thing, LIFTED_M):
                return person.name
        return None

    def _pouring(self, scene: Scene, person: Person) -> tuple[str, str] | None:
        known = self.scene.persons.get(person.name)
        earlier = known.pouring if known else None
        for source in scene.held_by(person.name):
            if earlier and earlier[0] == source.name and source.tilt > POUR_ENDS_RAD:
                return earlier
            if source.traits.container and source.tilt >= POUR_STARTS_RAD:
                for target in scene.objects.values():
                    fits = target.traits.container and target is not source
                    if fits and spout_is_over(source, target, SPOUT_SLACK_M):
                        return source.name, target.name
        return None

    def _changes(self, before: Scene, now: Scene) -> Iterable[Event]:
        for name, person in now.persons.items():
            if name not in before.persons:
                yield self._event("arrives", name)
            elif person.pouring and person.pouring != before.persons[name].pouring:
                yield self._event("pours", name, *person.pouring)
        for name, thing in now.objects.items():
            was = before.objects[name].held_by if name in before.objects else None
            if thing.held_by in (was, ROBOT):
                continue
            if thing.held_by:
                yield self._event("takes" if was else "picks_up", thing.held_by, name, was)
            elif was and was != ROBOT:
                yield self._event("puts_down", was, name, now.support_of(thing) or TABLE)
        for name in before.persons:
            if name not in now.persons:
                yield self._event("leaves", name)

    def _event(
        self, kind: EventKind, person: str, thing: str | None = None, target: str | None = None
    ) -> Event:
        text = self._phrases(f"events.{kind}", person=person, object=thing, target=target)
        return Event(kind, text, person, object=thing, target=target)
