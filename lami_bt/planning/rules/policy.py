"""Applies the guidance to what was said: help when asked, or when the one asked is hindered."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lami_bt.phrases import Phrases
from lami_bt.planning.protocol import End, ReadyReply, Reply, Request
from lami_bt.planning.rules import carrying, pouring, questions
from lami_bt.planning.rules.case import Case, Decision, Settled, as_calls
from lami_bt.planning.rules.corrections import check_claims
from lami_bt.planning.rules.dialogue import Dialogue
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, QUESTIONS, Description, Intent
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.memory import Memory, PersonRequest
from lami_bt.planning.rules.questions import small_talk
from lami_bt.planning.rules.reader import Reader
from lami_bt.planning.rules.recovery import recover
from lami_bt.scene.scene import ALL, ROBOT

_ACTS: dict[str, Callable[[Case], Decision]] = {
    "bring": carrying.bring,
    "put": carrying.put,
    "discard": carrying.discard,
    "move_away": carrying.move_away,
    "point": carrying.point,
    "pour": pouring.pour,
    "where": questions.where,
    "exists": questions.exists,
    "list": questions.list_things,
}
_BUSINESS = ARM_ACTS | QUESTIONS | CLAIMS


class Policy:
    """Decides for one conversation, and remembers it. Neither method waits.

    A planner calls `decide` once per turn, when it has read the turn's speech. When it is asked
    again in that turn (`request.conversation.current.exchanges` is not empty), it calls
    `follow_up`, which needs no reading. Call both from the thread that ticks the tree.
    """

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._lexicon = Lexicon(phrases)
        self._memory = Memory()
        self._asker = self._drinker = ALL

    @property
    def options(self) -> tuple[str, ...]:
        """The objects that the robot has just asked somebody to choose from: context to read by."""
        return self._memory.question.options if self._memory.question else ()

    def decide(self, request: Request, readings: Sequence[Sequence[Intent]]) -> ReadyReply:
        """`readings` has the intents of each utterance in `request.conversation.current.speech`."""
        turn, roles = request.conversation.current, request.roles
        self._note_owners(request)
        dialogue = Dialogue(self._lexicon, self._memory, request.scene)
        for event, intents in zip(turn.speech, readings, strict=True):
            dialogue.hear(event, list(intents) or [Intent("unsure")])
        cases = [
            Case(self._lexicon, self._memory, request.scene, asked, self._phrases, roles)
            for asked in dialogue.requests
        ]
        business = [case for case in cases if case.request.intent.act in _BUSINESS]
        decisions = self._settle(cases, dialogue.asked)
        served = {case.request.speaker for case in business if case.request.invited}
        decisions += small_talk([c for c in cases if c.request.intent.act not in _BUSINESS], served)
        if dialogue.withdrawn:
            decisions.insert(0, Decision(self._phrases("rules.why.withdrawn")))
        calls, summary = as_calls(
            decisions or [Decision(self._phrases("rules.why.no_request"))], roles
        )
        withdrawn = [pair for case in cases for pair in _withdrawn(case)]
        return ReadyReply(calls, End(summary, withdrawn=withdrawn))

    def follow_up(self, request: Request) -> ReadyReply:
        """Deals with the results of the turn's last reply."""
        speakers = [event.person for event in request.conversation.current.speech]
        asker = self._asker if self._asker in speakers else speakers[-1]
        decisions = recover(self._phrases, request, asker, self._drinker)
        calls, summary = as_calls(decisions, request.roles)
        return ReadyReply(calls, End(summary))

    def _settle(self, cases: list[Case], asked: PersonRequest | None) -> list[Decision]:
        decisions: list[Decision] = []
        claimants = set()
        on_topic = False
        for case in cases:
            request = case.request
            if request.intent.act not in _BUSINESS:
                on_topic = self._follow_topic(case, on_topic)
                continue
            on_topic = True
            try:
                if request.intent.act not in CLAIMS:
                    decision = self._carry_out(_in_effect(case.with_guesses()))
                elif request.speaker in claimants:
                    continue
                else:
                    claimants.add(request.speaker)
                    own = [c.request.intent for c in cases if c.request.speaker == request.speaker]
                    decision = check_claims(case, [i for i in own if i.act in CLAIMS], asked)
            except Settled as settled:
                decision = settled.decision
            if not any(d == decision or d.actions == decision.actions != () for d in decisions):
                decisions.append(decision)
        return decisions

    def _carry_out(self, case: Case) -> Decision:
        request = self._memory.last_request = case.request
        try:
            decision = _ACTS[request.intent.act](case)
        except Settled as settled:
            decision = settled.decision
        if request.intent.is_doubtful and (decision.actions or not decision.speech):
            self._memory.topic = ()  # or a later "it" would pass for sure
            return case.ask_back(len(decision.actions) > 1) if decision.actions else decision
        if decision.actions:
            # "The same again" means the very objects that were chosen.
            chosen = Description(names=self._memory.topic, every=True)
            self._memory.last_request = replace(
                request, intent=replace(request.intent, thing=chosen)
            )
            self._asker = request.speaker
            if case.roles.of(decision.actions[0].name) == "pour":
                self._drinker = case.person(request.intent.recipient) or request.speaker
        return decision

    def _follow_topic(self, case: Case, on_topic: bool) -> bool:
        """After talk of something that is not here, "it" is no longer the object from before."""
        said = case.request.intent.thing
        if said is None or not said.words:
            return on_topic
        if said.doubtful:
            self._memory.topic = self._memory.topic if on_topic else ()
            return on_topic
        # Without a full parse, the noun may have a verb behind it: "the salt looks".
        for length in range(len(said.words), 0, -1):
            if found := case.find(replace(said, words=said.words[:length])):
                self._memory.topic = tuple(thing.name for thing in found)
                return True
            if self._lexicon.has("compound_heads", said.words[length - 1 : length]):
                break  # "the apple pie" is not about the apple
        if not on_topic:
            self._memory.topic = ()
        return on_topic

    def _note_owners(self, request: Request) -> None:
        scene, owners = request.scene, self._memory.owners
        for event in request.conversation.current.events:
            if event.object and event.kind in ("picks_up", "puts_down", "takes"):
                owners[event.object] = event.person
        owners |= {o.name: o.held_by for o in scene.objects.values() if o.held_by}
        self._memory.owners = {
            name: owner
            for name, owner in owners.items()
            if name in scene.objects and owner in scene.persons
        }


def _in_effect(case: Case) -> Case:
    """What the request comes to in this scene. Overheard, "show me" asks where."""
    intent = case.request.intent
    if intent.act in ("bring", "put") and (drink := pouring.as_pouring(case)):
        intent = replace(drink, act="pour")
    elif intent.act == "point" and not case.request.invited:
        intent = replace(intent, act="where")
    return case.meaning(intent)


def _withdrawn(case: Case) -> list[tuple[str, str | None]]:
    request, said = case.request, case.request.intent.thing
    if request.intent.act != "withdraw" or request.addressee != ROBOT:
        return []
    if said and said.words:
        return [(request.speaker, thing.name) for thing in case.find(said)]
    return [(request.speaker, None)]


class RulesPlanner:
    """Answers within the tick in which it is asked."""

    name = "rules"
    model: str | None = None

    def __init__(self, phrases: Phrases, reader: Reader | None = None) -> None:
        """A reader remembers nothing, so several planners may share one."""
        self._reader = reader or Reader(phrases)
        self._policy = Policy(phrases)

    def ask(self, request: Request) -> Reply:
        turn = request.conversation.current
        if turn.exchanges:
            return self._policy.follow_up(request)
        persons = list(request.scene.persons)
        readings = [self._reader.read(event.words, persons) for event in turn.speech]
        return self._policy.decide(request, readings)

    def close(self) -> None:
        """It holds nothing that needs closing."""
