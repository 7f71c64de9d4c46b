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

OVERRULES = 0.9  # the sureness with which the model beats a sentence that the grammar covers
ACTS_FROM = 0.3  # below this, the robot at most asks
ACTS_DESPITE_FROM = 0.7  # the same, for a sentence with a negation or another time in it
_UNSCORED = 0.6  # for a server that gives no probabilities
_OPEN = frozenset({"unsure", "remark", "unable", "greet"})
_DEEDS = ARM_ACTS | {"again", "yes"}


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
        if wishful and not _is_settled(intents, sentence) and (variant := variants(sentence)):
            intents = [variant]
        return Reading(intents, source, rewrite.plain)


def _choose(
    read: list[Intent], parsed: list[Intent], rewrite: Rewrite, sentence: Sentence
) -> tuple[list[Intent], Source]:
    sureness = _UNSCORED if rewrite.sureness is None else rewrite.sureness
    borne = [checked(intent, sentence) for intent in read]
    covered = _is_covered(parsed, sentence)
    if covered and _acts(parsed) >= _acts(read):
        return parsed, "both"
    if covered and (sureness < OVERRULES or _acts(borne) != _acts(read)):
        return parsed, "grammar"
    doubted = [_doubted(intent, sureness, rewrite, sentence) for intent in borne]
    if not covered and _acts(doubted) <= _OPEN and not _acts(parsed) <= _OPEN - {"unable"}:
        return parsed, "grammar"  # it names something that is not there
    if parsed and _acts(doubted) <= _OPEN - {"unable"}:
        # These keep the objects that a later "it" may stand for, and that the robot may ask about.
        remarks = [Intent(doubted[0].act, intent.thing) for intent in parsed]
        return remarks, "model" if doubted == read else "doubt"
    return doubted, "model" if _acts(doubted) != {"unsure"} else "doubt"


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
    return not _acts(parsed) <= _OPEN and all(
        not said.words or sentence.fitting(said.words) or sentence.named for said in wanted
    )


def _is_settled(intents: list[Intent], sentence: Sentence) -> bool:
    """Whether they ask for something that is there, other than the thing before."""
    before = sentence.fitting(sentence.earlier.words) if sentence.earlier else []
    found = [sentence.fitting(i.thing.words) for i in intents if i.thing and i.act in WANTS]
    return any(things and things != before for things in found)


def _acts(intents: list[Intent]) -> set[str]:
    return {intent.act for intent in intents}
