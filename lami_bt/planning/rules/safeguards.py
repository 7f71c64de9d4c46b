"""Holds any reader's intents against a few telling words, which must never be passed over."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.ellipsis import MAX_SEARCHED
from lami_bt.planning.rules.grammar import Grammar
from lami_bt.planning.rules.intent import SOMEONE, THERE, Intent
from lami_bt.planning.rules.wording import PERSON, Wording
from lami_bt.scene.events import Event
from lami_bt.scene.scene import ROBOT

_UNREAD = frozenset({"remark", "unsure", "unable", "hint"})
_FOR_A_PERSON = frozenset({"bring", "pour", "hold", "again", "mention", "unsure", "remark"})


class Safeguards:
    def __init__(self, phrases: Phrases) -> None:
        self._wording = Wording(phrases)
        grammar = Grammar(phrases, self._wording)
        self._inside = grammar.pattern("$inside")
        self._prohibition = grammar.pattern("$prohibition")
        self._wish = grammar.pattern("$wish")
        self._for_speaker = grammar.pattern("$for_speaker")
        self._vocative = grammar.pattern("(START | ,) [$lead] PERSON END")
        self._named = grammar.pattern("PERSON NOT(s)")

    def heeded(
        self, intents: Sequence[Intent], event: Event, persons: Sequence[str]
    ) -> Sequence[Intent]:
        words = ", ".join(self._wording.sentences(event.words[:MAX_SEARCHED], persons))
        acts = {intent.act for intent in intents}
        if event.addressee == ROBOT:
            if acts <= _UNREAD and self._prohibition.search(words):
                return [Intent("forbid")]
            if acts <= {"remark", "greet"} and self._wish.search(words):
                intents = [*intents, Intent("unsure")]  # "All right" would be a promise.
        if self._inside.search(words):
            intents = [_put_inside(intent) for intent in intents]
        numbers = self._named.findall(self._vocative.sub("", words))
        named = {persons[int(number.strip(f"{PERSON} "))] for number in numbers}
        named -= {event.person, event.addressee, *(who for i in intents for who in _persons(i))}
        if named and not self._for_speaker.search(words):
            intents = [_for_someone(intent) for intent in intents]
        return intents


def _put_inside(intent: Intent) -> Intent:
    on_table = intent.act == "put" or (intent.set_down and not intent.recipient)
    placeless = intent.target is None or (intent.target.is_pronoun and not intent.target.pointing)
    if intent.relation == THERE or (on_table and placeless):
        return replace(intent, act="put", target=None, relation=THERE, set_down=False, inside=True)
    return intent


def _persons(intent: Intent) -> list[str | None]:
    """Those who have a part in it."""
    saids = [said for said in (intent.thing, intent.target) if said]
    return [intent.recipient, *(who for said in saids for who in (said.owner, said.beside))]


def _for_someone(intent: Intent) -> Intent:
    if intent.act in _FOR_A_PERSON and not (intent.recipient or intent.target):
        return replace(intent, recipient=SOMEONE)
    return intent
