"""Weighs a chat model's reading against the words, a second reader and its own doubt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from lami_bt.planning.hybrid.prompt import Rewrite
from lami_bt.planning.hybrid.sentence import Interpretation, Sentence, Source
from lami_bt.planning.rules import ME, THEM, Act, Description, Intent, Reader
from lami_bt.planning.rules.grounding import has_liquid
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, QUESTIONS
from lami_bt.scene.names import plain_words

WANTS = frozenset({"bring", "pour", "again"})

VETOES_FROM = 0.5  # the second reader's probability that nothing is wanted
MODEL_VETOES_FROM = 0.9  # the same for the model, which is less well calibrated
ACTS_FROM = 0.5  # below this confidence of the model, the robot at most asks
_UNSCORED = 0.6  # for a server that gives no probabilities
_OPEN = frozenset({"unsure", "remark", "unable", "greet", "answer"})
_NOTHING_WANTED = frozenset({"remark", "withdraw", "thanks"})
_MOVING = ARM_ACTS | {"again", "yes", "dont_know"}  # each of these can move an arm


def checked(intent: Intent, sentence: Sentence) -> Intent:
    """Holds the model's reading against the words. What nobody said never moves an arm.

    The intent as far as the words bear it out. A guess becomes a `hint`: a mere offer.
    """
    if intent.act in CLAIMS:
        return intent if _bears_claim(intent, sentence) else Intent("remark")
    if intent.act in ("yes", "no", "dont_know"):
        contradicts = intent.act == "yes" and sentence.has("negations")
        return (
            intent
            if sentence.question and not (contradicts or sentence.named)
            else Intent("unsure")
        )
    if intent.act not in ARM_ACTS | QUESTIONS | {"again", "mention"}:
        return intent
    if intent.act == "again" and not (sentence.has("back_references") or sentence.named):
        return Intent("unsure")
    thing = intent.thing
    if thing and not _is_amount_heard(thing, sentence):
        return Intent("unsure")
    unnamed = intent.act in ("list", "read") or (thing and sentence.lexicon.is_everything(thing))
    if thing and thing.words and not unnamed:
        thing = _as_heard(thing, sentence)
        if thing is None:
            return offer(intent, sentence)
    elif intent.act == "again" and len(sentence.named) == 1:
        thing = sentence.named[0]
    elif thing and not unnamed and not sentence.has("pronouns"):
        return Intent("unsure")
    if intent.act == "bring" and sentence.has("searching"):
        return Intent("where", thing)
    target = intent.target
    if target and target.words and not sentence.heard(target.words):
        if intent.act != "pour":
            return Intent("unsure")
        target = None
    intent = replace(intent, thing=thing, target=target, polite=False)
    return _for_whom(_as_pour(intent, sentence), sentence) if intent.act in WANTS else intent


def offer(intent: Intent, sentence: Sentence) -> Intent:
    """Asks whether the thing is wanted, or something of its sort if it is not there."""
    wanted = intent.act in WANTS | {"hint"} and intent.recipient in (None, ME)
    if not (wanted and intent.thing):
        return Intent("unsure")
    lexicon, words = sentence.lexicon, intent.thing.words
    if sentence.fitting(words):
        return Intent("hint", Description(words, text=intent.thing.text))
    sort = lexicon.sort_of(words)
    return Intent("hint", Description((sort,), text=sort)) if sort else Intent("unsure")


def _is_amount_heard(thing: Description, sentence: Sentence) -> bool:
    """Whether the speaker gave the number, meant all there is, and made these exceptions."""
    counted = (thing.count or 1) == 1 or thing.every or sentence.heard([str(thing.count)])
    everything = sentence.lexicon.is_everything(thing)
    spared = all(sentence.heard(other.words) == other.words for other in thing.excepted)
    return bool(counted and spared and (not everything or sentence.has("wholes")))


def _as_heard(thing: Description, sentence: Sentence) -> Description | None:
    """In the speaker's words: a model drops the "red" of "red glass", or adds a "shaker"."""
    heard = sentence.heard(thing.words)
    for named in sentence.named:
        if not set(heard).isdisjoint(named.words) and set(heard) <= set(named.words):
            return replace(thing, words=named.words, text=named.text)
    if sentence.lexicon.has("any_liquid", thing.words):
        return None
    if heard == thing.words or (heard and sentence.fitting(heard)):
        return replace(thing, words=heard)
    if sentence.earlier and not sentence.named and sentence.has("pronouns"):
        meant = sentence.fitting(thing.words)
        if meant and meant == sentence.fitting(sentence.earlier.words):
            return Description()
    return None


def _as_pour(intent: Intent, sentence: Sentence) -> Intent:
    """A request that names just a drink and a glass is for the one in the other."""
    fits = [(named, sentence.fitting(named.words)) for named in sentence.named]
    glasses = [named for named, found in fits if all(o.traits.open for o in found)]
    drinks = [n for n, found in fits if n not in glasses and all(map(has_liquid, found))]
    if intent.act == "again" or intent.target or not len(glasses) == len(drinks) == 1:
        return intent
    colourless = len(sentence.fitting(glasses[0].words)) > 1
    return replace(intent, act="pour", thing=drinks[0], target=None if colourless else glasses[0])


def _for_whom(intent: Intent, sentence: Sentence) -> Intent:
    who, others = intent.recipient, sentence.persons
    if who in others or who == THEM:
        return intent
    owner = intent.target.owner if intent.target else None
    if others and owner not in others and not sentence.has("speaker"):
        return Intent("unsure")
    return replace(intent, recipient=None)


def _bears_claim(intent: Intent, sentence: Sentence) -> bool:
    things = [said for said in (intent.thing, intent.target) if said and said.words]
    if sentence.event.words.rstrip().endswith("?"):
        return False
    if intent.act in ("claim_present", "claim_place") and sentence.has("negations"):
        return False
    if intent.act == "claim_absent" and not sentence.has("absences"):
        return False
    return bool(things) and all(sentence.heard(said.words) == said.words for said in things)


class Judge:
    """Weighs a chat model's reading against a second reader's, and against its own doubt."""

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
        if self._grammar.has_exception(sentence.event.words):
            intents = [Intent("unsure") if _is_unsparing(i) else i for i in intents]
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
    if confidence >= MODEL_VETOES_FROM and ours <= _NOTHING_WANTED and theirs & _MOVING:
        return read, "model"
    if theirs == {"hint"} and _acts(doubted) <= WANTS - {"again"}:
        return doubted, "model"
    return second.intents, "reader"


def _is_unsparing(intent: Intent) -> bool:
    return intent.act in ARM_ACTS and not (intent.thing and intent.thing.excepted)


def _doubted(intent: Intent, sentence: Sentence) -> Intent:
    """A request becomes an offer. An answer to a question does no harm."""
    if intent.act in WANTS:
        return offer(intent, sentence)
    harmless = intent.act in QUESTIONS and sentence.invited
    risky = intent.act in _MOVING | QUESTIONS | CLAIMS | {"mention"} and not harmless
    return Intent("unsure") if risky else intent


def _is_covered(intents: Sequence[Intent], sentence: Sentence) -> bool:
    """Whether the second reader found a meaning, and every thing that it asks for is there."""
    requests = ARM_ACTS | {"again", "mention", "hint"}
    wanted = [intent.thing for intent in intents if intent.act in requests and intent.thing]
    named = {word for name in sentence.named for word in name.words}
    return not _acts(intents) <= _OPEN and all(
        sentence.is_here(said) or sentence.fitting(said.words) or not named.isdisjoint(said.words)
        for said in wanted
    )


def _acts(intents: Sequence[Intent]) -> set[str]:
    return {intent.act for intent in intents}
