"""Follows a turn's speech in order: requests, answers, corrections and withdrawals."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.rules.deixis import with_gestures
from lami_bt.planning.rules.ellipsis import (
    MAX_SEARCHED,
    answer_to_person,
    answer_to_robot,
    gap_filled,
    is_place,
    option_named,
    refined,
    repeated,
)
from lami_bt.planning.rules.grounding import Grounding
from lami_bt.planning.rules.intent import (
    ARM_ACTS,
    CLAIMS,
    EVERYONE,
    ME,
    QUESTIONS,
    THERE,
    Description,
    Intent,
)
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.memory import Memory, PersonRequest, Question
from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words
from lami_bt.scene.scene import ALL, ROBOT, Scene

_REQUESTS = ARM_ACTS | QUESTIONS
_SHORT = ("mention", "yes", "no", "dont_know")
VAGUE = frozenset({"remark", "unsure", "yes", "no", "dont_know"})


class Dialogue:
    """Collects one turn's requests. Those that remain are whole, and still wanted."""

    def __init__(self, lexicon: Lexicon, memory: Memory, scene: Scene, *, overhears: bool) -> None:
        """Unless it `overhears`, talk between people only tells what a later "it" stands for."""
        self._lexicon, self._memory, self._scene = lexicon, memory, scene
        self._overhears = overhears
        self.requests: list[PersonRequest] = []
        self.withdrawn = False
        self.asked: PersonRequest | None = None  # the open question that this turn's claims answer

    def hear(self, event: Event, intents: Sequence[Intent]) -> None:
        question = self._take_questions(event.person)
        if event.addressee != ROBOT:
            intents = [Intent("remark", i.thing) if i.reported else i for i in intents]
        if question and question.aside and event.addressee in self._scene.persons:
            question = None
        if not (self._overhears or question or event.addressee == ROBOT):
            intents = [
                i if i.act in ("withdraw", "no") else Intent("remark", i.thing) for i in intents
            ]
        earlier = list(self.requests)
        self._note_third_person(event)
        said = PersonRequest(
            Intent("mention"), event.person, event.addressee or ALL, bool(question)
        )
        intents = with_gestures(intents, event, self._heard(said))
        if question and (whole := gap_filled(question, event, intents, self._heard(said))):
            self._add(whole)
            return
        if question and event.addressee == ROBOT:
            heard = self._heard(question.request)
            if named := option_named(question, heard, intents, event.words):
                intents = [named]
        if all(intent.act in ("remark", "unsure") for intent in intents):
            self._memory.last_request = None  # "me too" now means something else
        for index, intent in enumerate(intents):
            request = PersonRequest(intent, event.person, event.addressee or ALL)
            later = [i.act for i in intents[index + 1 :] if i.thing and i.act != "remark"]
            if intent.act in ("yes", "no") and later:
                # The words that follow say it better.
                if intent.act == "no":
                    spares = _only_halts(event, intent) and CLAIMS.issuperset(later)
                    self._withdraw(request, spare_invited=spares)
            elif question and (answer := answer_to_robot(question, self._heard(request))):
                self.requests = [w for w in self.requests if not w.answers_robot]
                self._add(answer)
            elif _only_halts(event, intent):
                self._withdraw(request, spare_invited=True)
            elif intent.act == "mention" and not intent.polite and _REQUESTS.intersection(later):
                self._add(self._aside(request))
            else:
                self._add(self._completed(request))
        if event.addressee == ROBOT and not self.withdrawn:
            self._admit_doubt(
                event, [request for request in self.requests if request not in earlier]
            )

    def _admit_doubt(self, event: Event, requests: Sequence[PersonRequest]) -> None:
        """Words that name a thing may have been a request, so "all right" is no answer to them."""
        if not all(map(self._is_vague, requests)):
            return
        things, persons = self._scene.objects.values(), list(self._scene.persons)
        if mentions := self._lexicon.mentions(event.words[:MAX_SEARCHED], things, persons):
            names = tuple(thing.name for thing in mentions[0].things)
            said = Description(names=names, doubtful=mentions[0].doubtful)
            whom = next(filter(None, (request.intent.recipient for request in requests)), None)
            doubt = Intent("unsure", said, recipient=whom)
            self.requests = [
                w for w in self.requests if w not in requests or w.intent.act != "unsure"
            ]
            self.requests.append(PersonRequest(doubt, event.person, ROBOT))

    def _is_vague(self, request: PersonRequest) -> bool:
        """A place for something that the robot has never heard of is probably a misreading."""
        said = request.intent.thing
        if request.intent.act == "claim_place" and said and said.words:
            return not (self._names(request, said) or self._lexicon.is_tableware(said.words))
        return request.intent.act in VAGUE

    def _take_questions(self, speaker: str) -> Question | None:
        """Notes the person's question that the speaker may answer, and returns the robot's."""
        memory = self._memory
        unanswered = [w for w in self.requests if w.intent.act in QUESTIONS and not w.invited]
        for asked in (memory.open_question, *unanswered):
            if asked and asked.speaker != speaker:
                self.asked = asked
        memory.open_question = None
        return memory.questions.pop(speaker, None)

    def _note_third_person(self, event: Event) -> None:
        words = set(name_words(event.words))
        for name in self._scene.persons:
            if name not in (event.person, event.addressee) and words.issuperset(name_words(name)):
                self._memory.third_person = name

    def _aside(self, request: PersonRequest) -> PersonRequest:
        """Words before a request. "The salt" is what its "it" stands for; "oh good" is not."""
        said = request.intent.thing
        is_thing = said and (self._names(request, said) or self._lexicon.is_tableware(said.words))
        return replace(request, intent=Intent("remark", said if is_thing else None))

    def _completed(self, request: PersonRequest) -> PersonRequest:
        intent, last = request.intent, self._memory.last_request
        if intent.act == "put" and intent.thing is None and intent.relation == THERE:
            return replace(request, intent=Intent("remark"))  # "there", and nobody asked where
        if self.asked and intent.act == "where" and intent.thing and intent.thing.is_pronoun:
            return answer_to_person(self.asked, replace(request, intent=Intent("dont_know")))
        if self.asked and intent.act in _SHORT and not intent.polite:
            return answer_to_person(self.asked, request)
        if intent.act in ("dont_know", "remark") and intent.instead and self.requests:
            # Right after a request, "it doesn't matter" or "actually, ..." takes it back.
            return replace(request, intent=Intent("withdraw"))
        if intent.act not in ("again", "mention") and (self.asked or not is_place(intent)):
            return request
        # After a drink was poured, "and mine" asks for the same.
        joins = last and last.intent.act == "pour" and intent.thing and intent.thing.owner
        names = intent.thing and (not intent.thing.is_pronoun or intent.thing.other)
        corrects = intent.thing and (intent.instead or (self.withdrawn and names))
        more = intent.thing and intent.thing.other and intent.thing.is_pronoun
        if last and last.intent.act in ARM_ACTS and more and not (corrects or intent.recipient):
            intent = replace(intent, act="again")  # "another one", "and the rest"
            request = replace(request, intent=intent)
        if last and (intent.act == "again" or corrects or (joins and not self.requests)):
            if (
                request.invited
                or intent.polite
                or self.requests
                or self.withdrawn
                or intent.recipient
            ):
                return replace(request, intent=repeated(last, self._heard(request)))
        elif self.requests and self.requests[-1] is last and last.speaker == request.speaker:
            if narrower := refined(last.intent, self._heard(request)):
                return replace(self.requests.pop(), intent=narrower)
        elif (
            last
            and last.intent.act == "where"
            and request.invited
            and intent.thing
            and not intent.polite
        ):
            return replace(request, intent=replace(intent, act="where"))
        if intent.thing and (
            intent.polite or (request.invited and self._names(request, intent.thing))
        ):
            return replace(request, intent=replace(intent, act="bring"))
        return replace(request, intent=Intent("unsure", intent.thing, recipient=intent.recipient))

    def _add(self, request: PersonRequest) -> None:
        intent = request.intent
        if intent.recipient == EVERYONE and intent.act in ("bring", "pour"):
            for name in self._scene.persons if request.invited else ():
                self._add(replace(request, intent=replace(intent, recipient=name)))
            return
        if intent.act in ("withdraw", "no"):
            self._withdraw(request)
        elif intent.act in CLAIMS or request.answers_robot:
            self.requests = [earlier for earlier in self.requests if earlier is not self.asked]
        if intent.act in _REQUESTS:
            if intent.instead:
                self._withdraw(replace(request, intent=Intent("withdraw")))
            # Asked again, perhaps of somebody else: the later asking counts.
            self.requests = [w for w in self.requests if _gist(w) != _gist(request)]
            self._memory.last_request = request
        self.requests.append(request)

    def _withdraw(self, request: PersonRequest, *, spare_invited: bool = False) -> None:
        """Also when the one who was asked says "I'll get it", but not when they just say no."""
        said = request.intent.thing
        for index, earlier in enumerate(self.requests):
            takes_over = request.intent.act == "withdraw" and earlier.addressee in (
                request.speaker,
                ALL,
            )
            if earlier.intent.act not in _REQUESTS or (spare_invited and earlier.invited):
                continue
            if earlier.speaker != request.speaker and not (takes_over and not earlier.invited):
                continue
            wanted = earlier.intent.thing or Description()
            if not (said and said.words) or self._names(request, said) & self._names(
                earlier, wanted
            ):
                # It stays as a remark, so that a later "it" still has its object.
                remark = Intent("remark", earlier.intent.thing)
                self.requests[index] = replace(earlier, intent=remark)
                self.withdrawn = True

    def _heard(self, request: PersonRequest) -> Grounding:
        return Grounding(self._lexicon, self._memory, self._scene, request)

    def _names(self, request: PersonRequest, said: Description) -> set[str]:
        return {thing.name for thing in self._heard(request).find(said)}


def _only_halts(event: Event, intent: Intent) -> bool:
    """A "stop" holds a request to the robot up. Only words to the robot take it back."""
    to_person = event.addressee not in (ROBOT, ALL)
    vague = intent.act == "no" or (intent.act == "withdraw" and to_person and not intent.thing)
    return vague and event.reading.commands == ("halt",)


def _gist(request: PersonRequest) -> tuple[object, ...]:
    intent = request.intent
    return request.speaker, intent.act, intent.thing, intent.target, intent.recipient or ME
