"""The built-in reader: from the encoder's clauses to intents, as far as it is sure of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from lami_bt.phrases import Phrases
from lami_bt.planning.hybrid.encoder import (
    ACTS,
    RECIPIENT,
    SAME_THING,
    TARGET,
    THING,
    Clause,
    Encoder,
)
from lami_bt.planning.hybrid.sentence import Interpretation, Sentence
from lami_bt.planning.rules import Act, Description, Intent, Reader
from lami_bt.planning.rules.grammar import NounPhrases
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, EVERYONE, QUESTIONS, THERE
from lami_bt.planning.rules.linking import linked
from lami_bt.planning.rules.wording import MARKS, Wording, bare
from lami_bt.scene.names import spoken

SURE_IF_INVITED = 0.5  # below this, the robot asks
SURE_IF_OVERHEARD = 0.6  # below this, it stays silent
SURE_TO_CORRECT = 0.95  # for an overheard statement, which asks for no word from the robot
SIMILAR = 0.6  # the cosine from which a word may be another name of an object
MAX_CLAUSES = 8

# Acts that come to much the same, so that doubt between them is no reason to do nothing.
_ALIKE = (
    {"bring", "set_down", "pour", "mention", "instead", "again"},
    {"put", "discard", "set_down"},
    {"hint", "thirsty", "hungry", "bland", "exists"},
    {"withdraw", "no"},
    CLAIMS,
)
_ABOUT_A_THING = ARM_ACTS | CLAIMS | {"where", "exists", "hint", "mention"}
_THINGS = f"[{THING}{SAME_THING}]{SAME_THING}*"
_IDLE = ("remark", "greet", "thanks", "bye", "withdraw", "no")
_NO_REQUEST = frozenset({"remark", "unsure", "unable", "answer", "greet", "thanks"})
_ASKING = frozenset({"bring", "put", "discard", "move_away", "mention", "again"})
_SORTS = {"thirsty": "drink", "hungry": "food", "bland": "seasoning"}
_AS_INTENT = {
    "set_down": Intent("bring", set_down=True),
    "instead": Intent("mention", instead=True),
    **{act: Intent("hint", Description((sort,), text=sort)) for act, sort in _SORTS.items()},
}


class BuiltInReader:
    """It remembers nothing, so several planners may share one."""

    def __init__(self, encoder: Encoder, phrases: Phrases) -> None:
        self._encoder = encoder
        self._nouns = NounPhrases(phrases, Wording(phrases))
        self._grammar = Reader(phrases)
        self._embedding = lru_cache(maxsize=1024)(encoder.embedding)

    def read(self, sentence: Sentence) -> Interpretation:
        words = sentence.event.words if sentence.readable else ""
        clauses = self._encoder.clauses(words, sentence.before)
        if not 0 < len(clauses) <= MAX_CLAUSES:
            return Interpretation([Intent("unsure")], "", idle=1.0)
        intents, notes = [], []
        for clause in clauses:
            act = max(clause.odds, key=clause.odds.__getitem__)
            alike = {act}.union(*(acts for acts in _ALIKE if act in acts))
            confidence = sum(clause.odds[other] for other in alike)
            read = self._intents(act, clause, sentence)
            least = SURE_TO_CORRECT if act in CLAIMS else SURE_IF_OVERHEARD
            sure = confidence >= (SURE_IF_INVITED if sentence.invited else least)
            sure |= act == "withdraw"  # the safe reading, however unsure
            intents += read if sure else [Intent("unsure", read[0].thing)]
            things = ", ".join(_spans(clause, _THINGS))
            notes.append(" ".join(f"{act} {things} ({confidence:.0%})".split()))
        idle = min(sum(clause.odds[act] for act in _IDLE) for clause in clauses)
        learnt = Interpretation(linked(intents, None), "; ".join(notes), idle=idle)
        parsed = self._grammar.read(words, [*sentence.scene.persons])
        if _goes_first(parsed, learnt.intents, sentence):
            plain = sentence.phrases(
                "hybrid.parsed", plain=learnt.plain, acts=", ".join(i.act for i in parsed)
            )
            return Interpretation(parsed, plain)
        if self._grammar.has_exception(words) and any(i.act in ARM_ACTS for i in intents):
            return replace(learnt, intents=[Intent("unsure")])  # It would take in what is excepted.
        return learnt

    def _intents(self, act: str, clause: Clause, sentence: Sentence) -> list[Intent]:
        """One for each thing that the clause names."""
        if act in ("remark", "thanks"):  # what it speaks of is what a later "it" stands for
            return [Intent(cast(Act, act), next(iter(sentence.named), None))]
        if act == "lighter":
            return [Intent("hint", _other_variety(sentence))]
        intent = _AS_INTENT.get(act) or Intent(cast(Act, act))
        whole = " ".join(sentence.marked(" ".join(clause.words)))
        intent = replace(intent, polite=self._nouns.says("polite", whole))
        for text in _spans(clause, f"{RECIPIENT}+")[-1:]:
            person = self._nouns.person(" ".join(sentence.marked(text)), [*sentence.scene.persons])
            intent = replace(intent, recipient=person or text)
        for text in _spans(clause, f"{TARGET}+")[-1:]:
            intent = self._with_place(intent, sentence.marked(text), sentence)
        things = self._things(clause, intent, sentence)
        if intent.thing or not things:
            lost = intent.act in ARM_ACTS - {"pour", "point"} or intent.act in ("hint", "mention")
            return [Intent("unsure") if lost and not intent.thing else intent]
        return [
            replace(intent, thing=thing, instead=intent.instead and not index)
            for index, thing in enumerate(things)
        ]

    def _things(self, clause: Clause, intent: Intent, sentence: Sentence) -> list[Description]:
        spans = [sentence.marked(text) for text in _spans(clause, _THINGS)]
        things = [self._described(words, intent, sentence) for words in spans]
        if intent.act not in _ABOUT_A_THING or any(thing.words for thing in things):
            return things
        # The tags have missed the noun, if there is one. The scene's names may still find it.
        place = {*(intent.target.words if intent.target else ())}
        heard = {bare(word) for word in sentence.marked(" ".join(clause.words))} - place
        named = [said for said in sentence.named if heard.issuperset(said.words)]
        pronouns = any(word[0] == MARKS["pronouns"] for words in spans for word in words)
        return named if len(named) == 1 and not pronouns else things

    def _with_place(self, intent: Intent, words: list[str], sentence: Sentence) -> Intent:
        """`words` are such as "into my glass" or "next to Ada"."""
        at = next((i for i, word in enumerate(words[:3]) if word[0] == MARKS["relations"]), None)
        if at is not None:
            intent, words = replace(intent, relation=bare(words[at])), words[at + 1 :]
        place = self._described(words, intent, sentence)
        person = self._nouns.person(" ".join(words), [*sentence.scene.persons])
        if not (place.is_pronoun and person) or intent.act in ("pour", "again"):
            return replace(intent, target=place)
        act = "bring" if intent.act == "put" else intent.act
        return replace(intent, act=act, recipient=person, set_down=True)

    def _described(self, words: list[str], intent: Intent, sentence: Sentence) -> Description:
        """A word that neither the robot nor the scene knows may be like an object's name."""
        said = self._nouns.one(" ".join(words), [*sentence.scene.persons])
        lexicon, things = sentence.lexicon, sentence.scene.objects
        if (
            not (said.words and things)
            or intent.act not in ARM_ACTS | {"where", "exists", "hint"}
            or lexicon.stem(said.words[-1]) in lexicon.listed
            or any(sentence.fitting([word]) for word in said.words)
            or lexicon.match(said.words, things.values())[1]
        ):
            return said
        heard = self._embedding(" ".join(said.words))
        cosine, name = max(
            (float(heard @ self._embedding(spoken(words, "").removeprefix("the "))), thing.name)
            for thing in things.values()
            for words in (thing.name, *thing.aliases)
        )
        return replace(said, names=(name,), doubtful=True) if cosine >= SIMILAR else said


def _goes_first(parsed: Sequence[Intent], learnt: Sequence[Intent], sentence: Sentence) -> bool:
    """The grammar's reading counts if it is about this table, and the network has none better.

    That is so for what the network was never taught, for a request to the robot that it passes
    over, for a refusal, and where both hear the same request, as the grammar is more exact.
    """
    requests = [intent for intent in parsed if intent.act not in _NO_REQUEST]
    if not requests:
        return False
    present = all(sentence.is_here(intent.thing) for intent in requests)
    if any(map(_is_untaught, requests)):
        return present or sentence.invited
    if _is_refused(requests, learnt, sentence):
        return True
    theirs = [intent.act for intent in learnt if intent.act not in _NO_REQUEST]
    if not theirs:
        return present and sentence.invited and all(i.act not in CLAIMS for i in requests)
    alike = all(intent.act in _ASKING for intent in requests) and _ASKING.issuperset(theirs)
    same = theirs == [intent.act for intent in requests] and QUESTIONS.issuperset(theirs)
    as_definite = _names_a_thing(requests) or not _names_a_thing(learnt)
    return present and (alike or same) and as_definite


def _is_refused(parsed: Sequence[Intent], learnt: Sequence[Intent], sentence: Sentence) -> bool:
    """Whether the grammar hears "not that one, the other", or a ban on what the network wants."""
    banned = [intent.thing for intent in parsed if intent.act == "withdraw" and intent.thing]
    wanted = [intent.thing for intent in learnt if intent.act in ARM_ACTS | {"hint", "mention"}]
    other = sentence.invited and any(intent.thing and intent.thing.other for intent in parsed)
    return any(other or (said.words and said in wanted) for said in banned)


def _names_a_thing(intents: Sequence[Intent]) -> bool:
    return any(i.thing and i.thing.words and i.act not in _NO_REQUEST for i in intents)


def _is_untaught(intent: Intent) -> bool:
    return (
        intent.act not in ACTS
        or intent.relation == THERE
        or intent.recipient == EVERYONE
        or bool(intent.thing and intent.thing.excepted)
    )


def _spans(clause: Clause, roles: str) -> list[str]:
    """The runs of words whose roles fit the expression."""
    return [" ".join(clause.words[slice(*run.span())]) for run in re.finditer(roles, clause.roles)]


def _other_variety(sentence: Sentence) -> Description:
    """For "the same, but without sugar": what shares a name with the drink before."""
    before = sentence.fitting(sentence.earlier.words) if sentence.earlier else []
    kin = [
        thing.name
        for drink in before
        if drink.contains
        for thing in sentence.fitting(drink.contains.split(), best=False)
        if thing.contains != drink.contains
    ]
    return Description(names=tuple(kin)) if kin else Description(("diet",), text="diet")
