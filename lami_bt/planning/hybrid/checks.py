"""Holds the model's reading against the words. What nobody said never moves an arm."""

from dataclasses import replace

from lami_bt.planning.hybrid.sentence import Sentence
from lami_bt.planning.rules import ME, THEM, Description, Intent
from lami_bt.planning.rules.grounding import has_liquid
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, QUESTIONS

WANTS = frozenset({"bring", "pour", "again"})


def checked(intent: Intent, sentence: Sentence) -> Intent:
    """The intent as far as the words bear it out. A guess becomes a `hint`: a mere offer."""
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
    if thing and thing.words and intent.act != "list":
        thing = _as_heard(thing, sentence)
        if thing is None:
            return offer(intent, sentence)
    elif intent.act == "again" and len(sentence.named) == 1:
        thing = sentence.named[0]
    elif thing and intent.act != "list" and not sentence.has("pronouns"):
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
    """A wish that names just a drink and a glass is for the one in the other."""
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
