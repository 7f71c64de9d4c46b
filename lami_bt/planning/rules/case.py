"""One request in one scene, what the policy decides about it, and the calls that follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import digits
from typing import get_args

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, call_for
from lami_bt.planning.rules.grounding import Grounding, has_liquid
from lami_bt.planning.rules.intent import Description, Intent
from lami_bt.planning.rules.memory import Gap, Question, Slot
from lami_bt.robot.roles import ArmRole, Roles
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.names import name_words, plain_words, plural, spoken
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, ROBOT

Face = tuple[str | None, str]  # a clip for the head, and one for the ears and lid
AGREEING: Face = ("nod", "confirm")
DECLINING: Face = ("shake_head", "deny")
ASKING: Face = ("thinking", "listen_to_person")
TELLING: Face = (None, "observe")
WORKING: Face = (None, "focus")

MAX_NAMED = 8
MAX_ANNOUNCED = 3


@dataclass(frozen=True)
class Decision:
    """With neither speech nor actions, the robot stays out of it."""

    reason: str
    speech: str = ""
    to: str = ""
    face: Face = TELLING
    actions: tuple[Call, ...] = ()
    sequel: tuple["Decision", ...] = ()  # what to say once its queries are answered
    caveat: bool = False  # the speech also says what of the request cannot be done
    gaze: str | None = None  # as it begins to speak; by default the listener


def as_calls(decisions: Sequence[Decision], roles: Roles) -> tuple[list[Call], str]:
    """Each decision is explained, then carried out. The text is the summary that `stop` carries."""
    calls: list[Call] = []
    for decision in decisions:
        if decision.speech:
            calls.append(call_for(roles, "express", *decision.face, decision.gaze or decision.to))
            calls.append(call_for(roles, "speak", decision.to, decision.speech))
        for action in decision.actions:
            gaze = next(iter(action.arguments.values()))
            calls += [call_for(roles, "express", *WORKING, gaze), action]
    summary = " ".join(dict.fromkeys(decision.reason for decision in decisions))
    calls.append(call_for(roles, "stop", summary))
    return [call for call in calls if call.name in roles.offered], summary


class Settled(Exception):
    """Ends the work on a request early, with a refusal, a question or silence."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


@dataclass(frozen=True)
class Case(Grounding):
    phrases: Phrases
    roles: Roles

    @property
    def has_arms(self) -> bool:
        return any(role in self.roles for role in get_args(ArmRole))

    def meaning(self, intent: Intent) -> "Case":
        return replace(self, request=replace(self.request, intent=intent))

    def with_guesses(self) -> "Case":
        """Words that fit no object for sure stand for those that they may mean."""
        intent = self.request.intent
        thing, target = self.guessed(intent.thing), self.guessed(intent.target)
        return self.meaning(replace(intent, thing=thing, target=target))

    def phrase(self, key: str, **values: object) -> str:
        if f"rules.no_arms.{key}" in self.phrases and not self.has_arms:
            key = f"no_arms.{key}"
        text = self.phrases(f"rules.{key}", speaker=self.request.speaker, **values)
        return text[:1].upper() + text[1:]

    def called(self, thing: Object, distinctive: Sequence[str] = ()) -> str:
        """Its name, with those of the speaker's and the `distinctive` words that it lacks."""
        intent, name = self.request.intent, spoken(thing.name)
        spoken_of = [said for said in (intent.thing, intent.target) if said]
        spoken_of += [said.landmark for said in spoken_of if said.landmark]
        words = [*distinctive, *(word for said in spoken_of for word in said.words)]
        # What is poured is named anyway.
        content = (
            thing.contains if has_liquid(thing) and (distinctive or intent.act != "pour") else None
        )
        details = [("content", content), ("color", thing.color)]
        for key, detail in [*details, *(("alias", alias) for alias in thing.aliases)]:
            if self.lexicon.adds(f"{name} {thing.kind}", detail, words):
                return self.phrases(f"rules.called.{key}", thing=name, detail=detail)
        return name

    def listed(
        self, things: Sequence[Object], word: str = "and", distinctive: Sequence[str] = ()
    ) -> str:
        names = [self.called(thing, distinctive) for thing in things[:MAX_NAMED]]
        if len(things) > MAX_NAMED:
            names.append(self.phrases("rules.more", count=len(things) - MAX_NAMED))
        return self.phrases.join(names, word)

    def summed(self, things: Sequence[Object]) -> str:
        """As short as may be: "three dowels and the knife", "nine things"."""
        kinds: dict[str, list[Object]] = {}
        for thing in things:
            kinds.setdefault(thing.kind, []).append(thing)
        parts: list[str] = []
        for kind, like in kinds.items():
            nouns = {_noun(self, thing) for thing in like}
            noun = plural(nouns.pop() if len(nouns) == 1 else " ".join(name_words(kind)))
            counted = len(like) > MAX_ANNOUNCED or (len(like) > 1 and not nouns)
            parts += [self._counted(len(like), noun)] if counted else map(self.called, like)
        if len(parts) > MAX_ANNOUNCED:
            return self._counted(len(things), self.phrases("rules.things"))
        return self.phrases.join(parts)

    def number(self, count: int) -> str:
        return next(iter(self.lexicon.numbers[count - 1 : count]), str(count))

    def _counted(self, count: int, noun: str) -> str:
        return self.phrases("rules.several", count=self.number(count), things=noun)

    def silence(self, why: str, **values: object) -> Decision:
        return Decision(self.phrase(f"why.{why}", **values))

    def say(
        self, speech: str, reason: str, face: Face = TELLING, actions: Sequence[Call] = ()
    ) -> Decision:
        to = self.request.speaker if self.request.speaker in self.scene.persons else ALL
        return Decision(reason, speech, to, face, tuple(actions))

    def decline(self, key: str, **values: object) -> Decision:
        """Says why not, but only to someone who asked the robot."""
        speech = self.phrase(f"cannot.{key}", **values)
        if not self.request.invited:
            return self.silence("not_asked", obstacle=speech)
        return self.say(speech, self.phrase("why.declined", obstacle=speech), DECLINING)

    def missing(self, said: Description) -> Decision:
        if said.excepted and self.find(replace(said, excepted=())):
            return self.decline("nothing_left")
        if said.is_pronoun and said.other and self.memory.topic:
            return self.decline("no_more")
        if not said.text:
            return self.decline("unclear_thing" if said.is_pronoun else "no_such_thing")
        if unplaced := self.find(Description(said.words)) if said.words else []:
            return self.decline(
                "only_other", things=self.listed(unplaced, distinctive=_distinguishing(unplaced))
            )
        if similar := self.lexicon.fitting(said.words[-1:], self.scene.objects.values()):
            return self.decline("only_similar", thing=said.text, things=self.listed(similar))
        return self.decline("no_thing", thing=said.text)

    def ask_which(self, slot: Slot, options: Sequence[Object], key: str = "which") -> Decision:
        self.memory.ask(Question(self.request, slot, tuple(o.name for o in options)))
        things = self.listed(options, "or", _distinguishing(options))
        speech = self.phrase(
            f"ask.{'offer' if (key, len(options)) == ('which', 1) else key}", things=things
        )
        return self.say(speech, self.phrase("why.unclear", things=things), ASKING)

    def ask_for(self, gap: Gap, key: str, options: Sequence[str] = (), **values: str) -> Decision:
        """Asks for what the request leaves open, but only someone who asked the robot."""
        speech = self.phrase(f"ask.{key}", **values)
        if not self.request.invited:
            return self.silence("no_request")
        self.memory.ask(Question(self.request, gap, tuple(options)))
        return self.say(speech, self.phrase("why.incomplete"), ASKING)

    def at_hand(self, thing: Object) -> bool:
        """Whether the speaker holds it or can reach it."""
        speaker = self.scene.persons.get(self.request.speaker)
        return speaker is not None and (thing.held_by == speaker.name or can_reach(speaker, thing))

    def offering(self, answer: Decision, things: Sequence[Object]) -> Decision:
        """Ends an answer with an offer to bring the things, if the speaker could use that."""
        free = [thing for thing in things if thing.held_by in (None, ROBOT) and not thing.fixed]
        able = self.request.speaker in self.scene.persons and (
            "hand_over" in self.roles or "set_down" in self.roles
        )
        if not (free and able and self.request.addressee == ROBOT) or any(
            map(self.at_hand, things)
        ):
            return answer
        any_one = len(free) > 2 and len({(o.kind, o.color, o.contains) for o in free}) == 1
        request = replace(self.request, intent=Intent("bring", Description(any_one=any_one)))
        self.memory.ask(Question(request, "thing", tuple(o.name for o in free), aside=True))
        offer = self.phrase("ask.offer", things=self.listed(free, "or", _distinguishing(free)))
        offer = self.phrase("ask.offer_one") if any_one else offer
        return replace(answer, speech=f"{answer.speech} {offer}".lstrip())

    def ask_back(self, several: bool) -> Decision:
        """Whether a doubtful description was understood. With `several`, it means all that fit."""
        intent = self.request.intent
        slot: Slot = "thing" if intent.thing and intent.thing.doubtful else "target"
        options = self.find(getattr(intent, slot))
        self.memory.ask(Question(self.request, slot, tuple(o.name for o in options)))
        things = self.listed(options, "and" if several and slot == "thing" else "or")
        speech = self.phrase("ask.meant", things=things)
        return self.say(speech, self.phrase("why.unclear", things=things), ASKING)


def _noun(case: Case, thing: Object) -> str:
    """What its name calls it: "dowel" for `long_dowel_3`."""
    words = [w.rstrip(digits) for w in name_words(thing.name) if not case.lexicon.is_label(w)]
    headed = words and not case.lexicon.is_plural(words)
    return words[-1] if headed else " ".join(name_words(thing.kind))


def _distinguishing(options: Sequence[Object]) -> list[str]:
    """The contents, else the colours, that tell the options apart."""
    contents = [o.contains if has_liquid(o) else None for o in options]
    colors = [o.color for o in options]
    details = max(contents, colors, key=lambda values: len(set(values)))
    if len(set(details)) == 1 and len(options) > 1:
        return []
    return [word for detail in details for word in plain_words(detail or "")]
