"""Weighs a chat model's reading against a second reader's, and against the model's own doubt."""

from collections.abc import Callable, Mapping, Sequence

from lami_bt.planning.hybrid.checks import WANTS, checked, offer
from lami_bt.planning.hybrid.rewrite import Rewrite
from lami_bt.planning.hybrid.sentence import Interpretation, Sentence, Source
from lami_bt.planning.rules import Act, Intent, Reader
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, QUESTIONS
from lami_bt.scene.names import plain_words

VETOES_FROM = 0.5  # the second reader's probability that nothing is wanted
MODEL_VETOES_FROM = 0.9  # the same for the model, which is less well calibrated
ACTS_FROM = 0.5  # below this confidence of the model, the robot at most asks
_UNSCORED = 0.6  # for a server that gives no probabilities
_OPEN = frozenset({"unsure", "remark", "unable", "greet", "answer"})
_NOTHING_WANTED = frozenset({"remark", "withdraw", "thanks"})
_DEEDS = ARM_ACTS | {"again", "yes", "dont_know"}  # each of these can move an arm


class Judge:
    def __init__(
        self,
        grammar: Reader,
        labels: Mapping[Act, str],
        second: Callable[[Sentence], Interpretation] | None,
    ) -> None:
        """The grammar reads the model's plain words. `second` reads the speaker's own."""
        self._grammar, self._second = grammar, second
        self._labels = {plain_words(label): act for act, label in labels.items()}

    def reading(self, rewrite: Rewrite, sentence: Sentence) -> Interpretation:
        if act := self._labels.get(plain_words(rewrite.plain)):
            read = [Intent(act)]
        else:
            read = self._grammar.read(rewrite.plain, list(sentence.scene.persons))
        second = self._second(sentence) if self._second else Interpretation([Intent("unsure")], "")
        intents, source = _choose(read, second, rewrite, sentence)
        return Interpretation(intents, rewrite.plain, source)


def by_grammar(grammar: Reader, sentence: Sentence) -> Interpretation:
    """The second reading on a machine without the built-in reader. It vetoes all that it misses."""
    intents = grammar.read(sentence.event.words, list(sentence.scene.persons))
    return Interpretation(intents, "", idle=float(_acts(intents) <= _OPEN | _NOTHING_WANTED))


def _choose(
    read: list[Intent], second: Interpretation, rewrite: Rewrite, sentence: Sentence
) -> tuple[Sequence[Intent], Source]:
    confidence = _UNSCORED if rewrite.confidence is None else rewrite.confidence
    theirs, ours = _acts(second.intents), _acts(read)
    vetoed = second.idle >= VETOES_FROM
    if vetoed and not sentence.invited:
        return second.intents, "both" if theirs >= ours else "reader"
    sure = not vetoed and confidence >= ACTS_FROM and confidence > 2 * rewrite.small_talk
    borne = [checked(intent, sentence) for intent in read]
    doubted = borne if sure else [_doubted(intent, sentence) for intent in borne]
    if not _is_covered(second.intents, sentence):
        if _acts(doubted) <= _OPEN - {"answer"} and not theirs <= {"unsure"}:
            return second.intents, "reader"
        return doubted, "model" if doubted == borne else "doubt"
    if theirs >= ours:
        return second.intents, "both"
    if confidence >= MODEL_VETOES_FROM and ours <= _NOTHING_WANTED and theirs & _DEEDS:
        return read, "model"
    if theirs == {"hint"} and _acts(doubted) <= WANTS - {"again"}:
        return doubted, "model"
    return second.intents, "reader"


def _doubted(intent: Intent, sentence: Sentence) -> Intent:
    """A wish becomes an offer. An answer to a question does no harm."""
    if intent.act in WANTS:
        return offer(intent, sentence)
    harmless = intent.act in QUESTIONS and sentence.invited
    risky = intent.act in _DEEDS | QUESTIONS | CLAIMS | {"mention"} and not harmless
    return Intent("unsure") if risky else intent


def _is_covered(intents: Sequence[Intent], sentence: Sentence) -> bool:
    """Whether the second reader found a meaning, and every thing that it asks for is there."""
    requests = ARM_ACTS | {"again", "mention", "hint"}
    wanted = [intent.thing for intent in intents if intent.act in requests and intent.thing]
    named = {word for name in sentence.named for word in name.words}
    return not _acts(intents) <= _OPEN and all(
        not said.words or sentence.fitting(said.words) or not named.isdisjoint(said.words)
        for said in wanted
    )


def _acts(intents: Sequence[Intent]) -> set[str]:
    return {intent.act for intent in intents}
