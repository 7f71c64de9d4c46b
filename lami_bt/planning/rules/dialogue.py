"""Gives answers, fragments and withdrawals their meaning, from what was said before."""

from dataclasses import replace

from lami_bt.planning.rules.grounding import Grounding
from lami_bt.planning.rules.intent import ARM_ACTS, ME, QUESTIONS, Description, Intent
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.memory import Memory, Question, Wish
from lami_bt.scene.events import Event
from lami_bt.scene.scene import ALL, Scene

_REQUESTS = ARM_ACTS | QUESTIONS
_BARE = ("mention", "again", "yes", "no", "dont_know")


class Dialogue:
    """Collects one turn's wishes. Each that remains can be judged without the others."""

    def __init__(self, lexicon: Lexicon, memory: Memory, scene: Scene) -> None:
        self._lexicon, self._memory, self._scene = lexicon, memory, scene
        self.wishes: list[Wish] = []
        self.withdrawn = False
        self.asked: Wish | None = None  # the open question that this turn's claims answer

    def hear(self, event: Event, intents: list[Intent]) -> None:
        question, memory = self._memory.question, self._memory
        if memory.open_question and memory.open_question.speaker != event.person:
            self.asked, memory.open_question = memory.open_question, None
        if question and question.wish.speaker == event.person:
            memory.question = None
        else:
            question = None
        for index, intent in enumerate(intents):
            wish = Wish(intent, event.person, event.addressee or ALL)
            later = intents[index + 1 :]
            if intent.act in ("yes", "no") and any(i.thing for i in later):
                if intent.act == "no" and not question:
                    self._withdraw(wish)
            elif question and (answer := self._answer(question, wish)):
                self._add(answer)
            elif intent.act == "withdraw":
                self._withdraw(wish)
                self.wishes.append(wish)
            else:
                self._add(self._completed(wish) if intent.act in _BARE else wish)

    def _add(self, wish: Wish) -> None:
        intent = wish.intent
        if intent.recipient in self._scene.persons:
            self._memory.third_person = intent.recipient
        if intent.act in _REQUESTS:
            if intent.instead:
                self._withdraw(replace(wish, intent=Intent("withdraw")))
            self._memory.last_wish = wish
            if self.wishes and intent.act in ARM_ACTS:
                # Asked again, perhaps of somebody else: the later asking counts.
                said = (intent.act, intent.thing, intent.target, intent.recipient or ME)
                self.wishes = [
                    w
                    for w in self.wishes
                    if w.speaker != wish.speaker
                    or said
                    != (w.intent.act, w.intent.thing, w.intent.target, w.intent.recipient or ME)
                ]
        self.wishes.append(wish)

    def _withdraw(self, wish: Wish) -> None:
        """Also when the one who was asked says "I'll get it"."""
        said = wish.intent.thing
        kept = [
            earlier
            for earlier in self.wishes
            if earlier.intent.act not in _REQUESTS
            or (wish.speaker != earlier.speaker and earlier.addressee not in (wish.speaker, ALL))
            or (said and said.words and not self._names(wish, said) & self._asked_for(earlier))
        ]
        self.withdrawn |= len(kept) < len(self.wishes)
        self.wishes = kept

    def _asked_for(self, wish: Wish) -> set[str]:
        return self._names(wish, wish.intent.thing or Description())

    def _names(self, wish: Wish, said: Description) -> set[str]:
        grounding = Grounding(self._lexicon, self._memory, self._scene, wish)
        return {thing.name for thing in grounding.find(said)}

    def _answer(self, question: Question, wish: Wish) -> Wish | None:
        """The wish that the robot asked about, now clearer; None if this is no answer."""
        intent, objects = wish.intent, self._scene.objects
        options = [objects[name] for name in question.options if name in objects]
        said = intent.thing or intent.target
        asked = replace(question.wish, answers_robot=True)
        if intent.act in ("no", "withdraw") and not (said and said.words):
            return replace(asked, intent=Intent("withdraw"))
        if intent.act in ("yes", "dont_know"):
            chosen = Description(names=question.options, any_one=intent.act == "dont_know")
        elif said and intent.act in ("mention", "again", "withdraw", "bring", asked.intent.act):
            if question.slot == "target" and intent.target:
                said = intent.target
            grounding = Grounding(self._lexicon, self._memory, self._scene, wish)
            found = grounding.find(said, options)
            if intent.act == "withdraw":
                found = [option for option in options if option not in found]
            elif not found and intent.act != "mention":
                return None
            names = tuple(thing.name for thing in found)
            any_one = said.any_one and not said.words
            chosen = Description(names=names, any_one=any_one, every=said.every) if found else said
            if intent.recipient not in (None, ME):
                asked = replace(asked, intent=replace(asked.intent, recipient=intent.recipient))
        else:
            return None
        if question.slot == "thing":
            return replace(asked, intent=replace(asked.intent, thing=chosen, instead=True))
        return replace(asked, intent=replace(asked.intent, target=chosen, instead=True))

    def _completed(self, wish: Wish) -> Wish:
        intent, last = wish.intent, self._memory.last_wish
        if self.asked and intent.act != "again" and not intent.polite:
            return self._reply_to(self.asked, wish)
        corrects = intent.instead or self.withdrawn
        if intent.act == "again" or (intent.act == "mention" and corrects):
            if last and (wish.invited or intent.thing or intent.recipient or intent.polite):
                return replace(wish, intent=_repeated(last, wish))
            if intent.thing and (wish.invited or intent.polite):
                return replace(wish, intent=replace(intent, act="bring"))
            return replace(wish, intent=Intent("unsure"))
        if intent.act == "mention" and intent.thing:
            if last and last.intent.act == "where" and wish.invited and not intent.polite:
                return replace(wish, intent=replace(intent, act="where"))
            if intent.polite or (wish.invited and self._names(wish, intent.thing)):
                return replace(wish, intent=replace(intent, act="bring"))
            return replace(wish, intent=Intent("unsure"))
        if intent.act == "no":
            self._withdraw(wish)
        return wish

    def _reply_to(self, asked: Wish, wish: Wish) -> Wish:
        """A short answer to a person's question, as the claim that it makes."""
        act, question = wish.intent.act, asked.intent
        if act == "dont_know" or (act == "no" and question.act == "where"):
            return replace(asked, answers_robot=True)
        if act == "mention" and question.act != "where":
            return replace(wish, intent=replace(wish.intent, act="claim_present"))
        if act in ("yes", "no") and question.act == "exists":
            claim = Intent("claim_present" if act == "yes" else "claim_absent", question.thing)
            return replace(wish, intent=claim)
        return wish


def _repeated(last: Wish, wish: Wish) -> Intent:
    """ "Me too", "the same for Ada", "and the pepper"."""
    before, now = last.intent, wish.intent
    recipient = now.recipient or (before.recipient if last.speaker == wish.speaker else None)
    same_person = last.speaker == wish.speaker and now.recipient is None
    target = now.target or (before.target if same_person or before.act != "pour" else None)
    thing = now.thing if now.thing and (now.thing.words or now.thing.other) else before.thing
    return replace(before, thing=thing, target=target, recipient=recipient, instead=now.instead)
