"""Weighs the model's reading against the grammar's, and against the model's own doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from lami_bt.planning.hybrid.checks import WANTS, checked, offer, variants
from lami_bt.planning.hybrid.rewrite import Rewrite
from lami_bt.planning.hybrid.sentence import Sentence
from lami_bt.planning.rules import Act, Intent, Reader
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, QUESTIONS
from lami_bt.scene.names import plain_words

Source = Literal["both", "model", "grammar", "doubt"]

VETOES_FROM = 0.9  # the sureness with which "nothing is wanted" beats the grammar's reading
ACTS_FROM = 0.5  # below this, the robot at most asks
ACTS_DESPITE_FROM = 0.7  # the same, for a sentence with a negation or another time in it
_UNSCORED = 0.6  # for a server that gives no probabilities
_OPEN = frozenset({"unsure", "remark", "unable", "greet"})
_NOTHING_WANTED = frozenset({"remark", "withdraw", "thanks"})
_DEEDS = ARM_ACTS | {"again", "yes", "dont_know"}  # each of these can move an arm


@dataclass(frozen=True)
class Reading:
    intents: Sequence[Intent]
    source: Source
    plain: str


class Judge:
    def __init__(self, grammar: Reader, labels: Mapping[Act, str], *, alone: bool) -> None:
        """With `alone`, the grammar reads only the model's plain words, never the speaker's."""
        self._grammar, self._alone = grammar, alone
        self._labels = {plain_words(label): act for act, label in labels.items()}

    def reading(self, rewrite: Rewrite, sentence: Sentence) -> Reading:
        persons = list(sentence.scene.persons)
        if act := self._labels.get(plain_words(rewrite.plain)):
            read = [Intent(act)]
        else:
            read = self._grammar.read(rewrite.plain, persons) if rewrite.plain else []
        parsed = [] if self._alone else self._grammar.read(sentence.event.words, persons)
        intents, source = _choose(read or [Intent("unsure")], parsed, rewrite, sentence)
        wishful = all(i.act in WANTS | _OPEN | {"exists", "mention", "hint"} for i in intents)
        settled = _is_settled(intents, sentence, repeats=source in ("both", "grammar"))
        if wishful and not settled and (variant := variants(sentence)):
            intents = [variant]
        return Reading(intents, source, rewrite.plain)


def _choose(
    read: list[Intent], parsed: list[Intent], rewrite: Rewrite, sentence: Sentence
) -> tuple[list[Intent], Source]:
    sureness = _UNSCORED if rewrite.sureness is None else rewrite.sureness
    borne = [checked(intent, sentence) for intent in read]
    doubted = [_doubted(intent, sureness, rewrite, sentence) for intent in borne]
    if _is_covered(parsed, sentence):
        if _acts(parsed) >= _acts(read):
            return parsed, "both"
        if sureness >= VETOES_FROM and _acts(read) <= _NOTHING_WANTED and _acts(parsed) & _DEEDS:
            return read, "model"
        if _acts(parsed) == {"hint"} and _acts(doubted) <= WANTS:
            return doubted, "model"
        wish = offer(doubted[0], sentence)
        if sentence.invited and _acts(parsed) <= {"exists", "claim_absent", "thanks", "bye"}:
            # "Is there anything to drink?" is answered by the offer too.
            there = wish.thing and sentence.fitting(wish.thing.words)
            return ([wish], "model") if there and sureness >= ACTS_FROM else (parsed, "grammar")
        return parsed, "grammar"
    if not (parsed and _acts(doubted) <= _OPEN | _NOTHING_WANTED - {"withdraw"}):
        return doubted, "model" if doubted == borne else "doubt"
    if not _acts(parsed) <= _OPEN - {"unable"}:
        return parsed, "grammar"  # it asks for something that is not there
    if doubted != read or sureness < ACTS_FROM:
        # The robot's guess would be to bring the thing to the speaker, not to whoever was named.
        return [Intent("unsure")] if sentence.persons else parsed, "doubt"
    # The grammar's things are what a later "it" may stand for.
    return [Intent(doubted[0].act, intent.thing) for intent in parsed], "model"


def _doubted(intent: Intent, sureness: float, rewrite: Rewrite, sentence: Sentence) -> Intent:
    if intent.act not in _DEEDS | QUESTIONS | CLAIMS | {"mention"}:
        return intent
    risky = intent.act in _DEEDS and (sentence.has("negations") or sentence.has("other_times"))
    least = ACTS_DESPITE_FROM if risky else ACTS_FROM
    if sureness >= least and sureness > 2 * rewrite.small_talk:
        return intent
    if intent.act in WANTS:
        return offer(intent, sentence)
    harmless = intent.act not in _DEEDS and sureness > rewrite.small_talk
    return intent if harmless else Intent("unsure")


def _is_covered(parsed: list[Intent], sentence: Sentence) -> bool:
    """Whether the grammar found a meaning, and every thing that it asks for is there."""
    wanted = [i.thing for i in parsed if i.act in ARM_ACTS | {"again", "mention"} and i.thing]
    named = {word for name in sentence.named for word in name.words}
    return not _acts(parsed) <= _OPEN and all(
        not said.words or sentence.fitting(said.words) or not named.isdisjoint(said.words)
        for said in wanted
    )


def _is_settled(intents: list[Intent], sentence: Sentence, *, repeats: bool) -> bool:
    """Whether they ask for something that is there. The thing before counts only with `repeats`."""
    before = sentence.fitting(sentence.earlier.words) if sentence.earlier else []
    found = [sentence.fitting(i.thing.words) for i in intents if i.thing and i.act in WANTS]
    return any(things and (repeats or things != before) for things in found)


def _acts(intents: list[Intent]) -> set[str]:
    return {intent.act for intent in intents}
