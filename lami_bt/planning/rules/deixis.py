"""What a speaker's pointing and gaze settle: "that one", "those", "there", "him"."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.rules.carrying import is_receptacle
from lami_bt.planning.rules.grounding import Grounding
from lami_bt.planning.rules.intent import ARM_ACTS, QUESTIONS, THEM, THERE, Description, Intent
from lami_bt.planning.rules.places import gap_m
from lami_bt.scene.events import Event, Referent
from lami_bt.scene.objects import Object

TOGETHER_M = 0.12  # between like things that one gesture and "those" take in

_REFERRING = ARM_ACTS | QUESTIONS | {"mention", "again", "identify", "withdraw"}


def with_gestures(intents: Sequence[Intent], event: Event, heard: Grounding) -> list[Intent]:
    """The intents with what the gestures show. Words win over a gesture that contradicts them."""
    saids = [said for intent in intents for said in (intent.thing, intent.target) if said]
    wanted = sum(said.pointing for said in saids)
    wanted += sum(intent.relation == THERE or intent.recipient == THEM for intent in intents)
    several = any(said.pointing and heard.means_many(said) for said in saids)
    # Of more gestures than words that call for one, the first were made before the sentence.
    placing = any(intent.relation == THERE or intent.set_down for intent in intents)
    pointed = [gesture for gesture in event.pointed if gesture.names or placing]
    pointed = pointed if several else pointed[-max(wanted, len(saids), 1) :]
    if not several and wanted and all(said.pointing or said.is_pronoun for said in saids):
        pointed = pointed[-wanted:]
    gestures = _Gestures(pointed, event.looked, heard)
    return [gestures.settled(i) if i.act in _REFERRING else i for i in intents]


class _Gestures:
    """Each is used once, by the first words that it fits."""

    def __init__(
        self, pointed: Sequence[Referent], looked: Referent | None, heard: Grounding
    ) -> None:
        self._unused, self._looked = list(pointed), looked
        self._heard, self._scene = heard, heard.scene
        self._shows = False  # the intent at hand may be about what the speaker holds
        self._rejected: list[Object] = []  # by "not that one"

    def settled(self, intent: Intent) -> Intent:
        self._shows = intent.act in ("hold", "read", "identify")
        here = intent.set_down and intent.recipient is None and intent.act == "bring"
        there = intent.relation == THERE and intent.act == "put"
        goal = there or here or bool(intent.target and intent.target.pointing)
        thing = self._shown(self._heard.numbered(intent.thing), keep_last=goal)
        if thing and intent.act == "withdraw":
            self._rejected += self._heard.find(thing)
        elif thing and thing.other and thing.names is None and self._rejected:
            thing = self._other(thing)
        intent = replace(intent, thing=thing, target=self._shown(intent.target))
        if intent.recipient == THEM and (persons := self._persons()):
            intent = replace(intent, recipient=persons[0] if len(persons) == 1 else THEM)
        if intent.relation == THERE or here:
            return self._placed(intent)
        return intent

    def _shown(self, said: Description | None, *, keep_last: bool = False) -> Description | None:
        """With `keep_last`, the last gesture is for the place, unless "that" has no other."""
        if said is None or said.names is not None:
            return said
        said = replace(said, excepted=tuple(self._shown(e) or e for e in said.excepted))
        if said.landmark and said.landmark.pointing:
            return replace(said, landmark=self._shown(said.landmark))
        many = self._heard.means_many(said) and not said.any_one
        if (many or said.owner) and not said.pointing:
            return said
        if said.is_pronoun and not (said.pointing or said.any_one) and self._heard.find(said):
            return said  # "it" is what was just spoken of
        fitting = self._fitting(said)
        gestures = self._unused
        if keep_last and (len(gestures) > 1 or not said.pointing):
            gestures = gestures[:-1]
        gestures = [gesture for gesture in gestures if _among(gesture, fitting)][
            : None if many else 1
        ]
        self._unused = [gesture for gesture in self._unused if gesture not in gestures]
        if not (gestures or many or said.any_one or said.other or self._is_in_hand(said)):
            gestures = [self._looked] if self._looked else []
        found = [thing for gesture in gestures for thing in _among(gesture, fitting)]
        if not found:
            return said
        if many and len(gestures) == 1:
            found = _with_neighbours(found[0], fitting) if said.words else _with_kin(found, fitting)
        elif many:
            found = [_among(gesture, fitting)[0] for gesture in gestures]
        return replace(said, names=tuple(dict.fromkeys(thing.name for thing in found)))

    def _other(self, said: Description) -> Description:
        """What "the other one" leaves, after "not that one"."""
        kinds = {thing.kind for thing in self._rejected}
        like = [thing for thing in self._scene.objects.values() if thing.kind in kinds]
        fitting = self._heard.find(replace(said, other=False), like, best=False)
        others = tuple(thing.name for thing in fitting if thing not in self._rejected)
        return replace(said, names=others, other=False) if others else said

    def _fitting(self, said: Description) -> list[Object]:
        if said.is_pronoun:
            return list(self._scene.objects.values())
        return self._heard.find(said, best=not said.pointing)

    def _is_in_hand(self, said: Description) -> bool:
        """Someone who holds a thing means that by "this", wherever they look."""
        held = self._scene.held_by(self._heard.request.speaker)
        return said.is_pronoun and self._shows and bool(held)

    def _persons(self) -> list[str]:
        others = self._scene.persons.keys() - {self._heard.request.speaker}
        for gesture in (*self._unused, *([self._looked] if self._looked else [])):
            if persons := [name for name in gesture.names if name in others]:
                return persons
        return []

    def _placed(self, intent: Intent) -> Intent:
        """A THERE that no gesture shows becomes a place that nobody knows."""
        if not self._unused and intent.act == "bring":  # "I want the one over there"
            return replace(intent, relation=None)
        if not self._unused:
            return replace(intent, target=Description(names=()))
        place = self._unused.pop(0)
        first = next(iter(place.names), "")
        if first in self._scene.persons and not intent.inside:
            return replace(intent, act="bring", relation=None, recipient=first, set_down=True)
        put = replace(intent, act="put", set_down=False, recipient=None)
        marks = _among(place, list(self._scene.objects.values()))
        if intent.inside:
            holders = [o for o in marks if is_receptacle(o) or o.traits.open]
        else:
            holders = [o for o in marks if o.traits.takes and self._is_hit(o, place)]
        if holders:
            names = tuple(holder.name for holder in holders)
            return replace(put, relation=None, target=Description(names=names))
        if intent.inside:
            return replace(put, target=Description(names=()))
        if place.spot:
            return replace(put, relation=THERE)
        return replace(put, relation="near", target=Description(names=place.names))

    def _is_hit(self, thing: Object, gesture: Referent) -> bool:
        """Whoever points at a bin points through it, at a spot of the table behind it."""
        speaker = self._scene.persons.get(self._heard.request.speaker)
        if not (gesture.spot and speaker):
            return not gesture.spot
        (x, y), eyes = gesture.spot, speaker.eyes
        shares = (height / eyes[2] for height in (0.0, thing.centre[2], thing.top[2]))
        return any(
            thing.covers((x + share * (eyes[0] - x), y + share * (eyes[1] - y), 0.0))
            for share in shares
        )


def _among(gesture: Referent, things: Sequence[Object]) -> list[Object]:
    return [thing for name in gesture.names for thing in things if thing.name == name]


def _with_kin(found: list[Object], things: Sequence[Object]) -> list[Object]:
    heap = _with_neighbours(found[0], [thing for thing in things if thing.kind == found[0].kind])
    return heap if len(heap) > 1 else found


def _with_neighbours(first: Object, things: Sequence[Object]) -> list[Object]:
    """The heap that it lies in."""
    heap = [first]
    for member in heap:
        heap += [o for o in things if o not in heap and gap_m(o, member) <= TOGETHER_M]
    return heap
