"""Turns what somebody said into intents, by grammar and vocabulary. It never sees the objects.

A sentence is read clause by clause, from the left. A clause counts if a pattern covers it from a
place where a clause can begin to a place where one can end, or else if the loose reading finds one
inside it. "I asked her to pass the salt" and "pass the salt tomorrow" pass neither test.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.grammar import Grammar, NounPhrases, Parse
from lami_bt.planning.rules.intent import (
    ARM_ACTS,
    CLAIMS,
    EVERYONE,
    ME,
    THERE,
    Description,
    Intent,
)
from lami_bt.planning.rules.linking import excepting, linked
from lami_bt.planning.rules.loose import LooseReading
from lami_bt.planning.rules.wording import MARKS, Wording, bare, tokens

MAX_CHARACTERS = 2000
MAX_LOOSE_CHARACTERS = 300  # the loose reading is slower, and a speech is no request
MAX_INTENTS = 16
MAX_REMARKS = 32

_THING_SLOTS = ("thing", "things", "listing", "sort", "craving")
_PERSON_SLOTS = ("who", "whom", "onto")


class Reader:
    def __init__(self, phrases: Phrases) -> None:
        wording = Wording(phrases)
        grammar = Grammar(phrases, wording)
        self._wording = wording
        self._nouns = NounPhrases(phrases, wording)
        self._commands = grammar.rules("commands", "($tail)* $command_ending")
        self._clauses = grammar.rules("clauses", "($tail)* $clause_ending")
        self._formulas = grammar.rules("formulas", "")
        self._fragments = grammar.rules("fragments", "($tail)* $fragment_ending")
        self._loose = LooseReading(phrases, wording, grammar, self._commands, self._clauses)
        self._in_need = grammar.pattern("$in_need")
        self._asking = grammar.pattern("$asking [,] ($softener [,])*")
        self._forbidding = grammar.pattern("$forbidding")
        self._lead = grammar.pattern("$lead")
        self._opener = grammar.pattern("$opener")
        self._late_opener = grammar.pattern("$late_opener")
        self._finite = grammar.pattern("$finite")
        self._spoken_of = grammar.pattern("$spoken_of")
        self._subordinator = grammar.pattern("$subordinator")
        self._unreal = grammar.pattern("$unreal")
        self._elsewhere = grammar.pattern("$elsewhere")
        self._statement = grammar.pattern("$statement")
        self._quoting = grammar.pattern("$quoting")
        self._unfinished = grammar.pattern("$unfinished")
        self._exception = grammar.pattern("$exception")
        self._more_excepted = grammar.pattern("$more_excepted")
        self._totality = grammar.pattern("$totality")
        self._sparing = grammar.pattern("$sparing")
        self._taken_back = grammar.pattern("$taken_back")

    def read(self, words: str, persons: Sequence[str]) -> list[Intent]:
        """The intents in the order spoken, and at least one. `persons` are the names to know."""
        if len(words) > MAX_CHARACTERS:
            return [Intent("unsure")]
        sentences = [self._fluent(s) for s in self._wording.sentences(words, persons)]
        intents: list[Intent] = []
        loosely = len(words) <= MAX_LOOSE_CHARACTERS
        needs = self._in_need.search(", ".join(sentences))
        in_need = self._nouns.person(needs[0], persons) if needs else None
        for sentence in sentences:
            parses, excepted = self._without_exception(sentence, persons, loosely)
            for parse, clause in parses:
                if in_need and parse.act == "bring" and self._nouns.says("own", clause):
                    parse = replace(parse, slots={"who": ME, **parse.slots})
                found = self._intents(parse, clause, persons)
                if parse.act in ARM_ACTS and self._quoting.search(sentence, 0, parse.end):
                    found = [replace(intent, reported=True) for intent in found]
                intents += found
                if len(intents) > MAX_INTENTS + MAX_REMARKS:
                    return [Intent("unsure")]
            intents = excepting(intents, excepted)
        intents = linked(intents, in_need)
        understood = sum(intent.act != "remark" for intent in intents)
        if understood:
            return intents if understood <= MAX_INTENTS else [Intent("unsure")]
        if self._nouns.says("retracting", " ".join(tokens(words)[:1])):
            intents.append(Intent("remark", instead=True))
        if sentences and not any(self._skip_leads(sentence) for sentence in sentences):
            return [Intent("greet")]
        stated = sentences and self._statement.match(self._skip_leads(sentences[-1]))
        last = (
            Intent("remark") if stated else Intent("unsure", intents[0].thing if intents else None)
        )
        return [*intents, last]

    def has_exception(self, words: str) -> bool:
        """Whether the words leave something out: "all but the knife"."""
        return any(map(self._exception_in, self._wording.sentences(words, ())))

    def _exception_in(self, sentence: str) -> re.Match[str] | None:
        for found in self._exception.finditer(sentence):
            if self._sparing.search(found[0]) or self._totality.search(sentence, 0, found.start()):
                return found
        return None

    def _without_exception(
        self, sentence: str, persons: Sequence[str], loosely: bool
    ) -> tuple[Iterable[tuple[Parse, str]], Sequence[Description]]:
        """A request is read without "except the knife", which may stand anywhere in it."""
        if found := self._exception_in(sentence):
            rest = sentence[: found.start()] + sentence[found.end() :]
            parses = list(self._parses(rest, loosely))
            if not parses or any(parse.act in ARM_ACTS | {"mention"} for parse, _ in parses):
                spared = self._sparing.sub("", found[0].removeprefix(", ").partition(" ")[2])
                cut_short = self._more_excepted.match(sentence, found.end())
                whole = not (cut_short or self._exception_in(rest))
                excepted = self._nouns.several(spared, persons) if whole else []
                return parses, excepted or [Description(names=())]
        return self._parses(sentence, loosely), ()

    def _fluent(self, sentence: str) -> str:
        """Without the words that the speaker takes back, and the commas that end nothing."""

        def repaired(words: re.Match[str]) -> str:
            # After "on the tray, no, the salt", only the scene tells which word is replaced.
            before = "".join(sentence[: words.start()].split()[-1:])
            return words[0] if before.startswith(MARKS["relations"]) else ""

        fluent = self._taken_back.sub(repaired, sentence)
        return self._unfinished.sub(lambda words: words[0].removesuffix(", "), fluent)

    def _skip_leads(self, sentence: str) -> str:
        start = 0
        while lead := self._lead.match(sentence, start):
            start = lead.end()
        return sentence[start:]

    def _parses(self, sentence: str, loosely: bool) -> Iterator[tuple[Parse, str]]:
        """Each with its clause, from the end of the one before."""
        start = clause_start = 0
        skipped = False
        while start < len(sentence):
            parse = self._parse(sentence, start, skipped)
            lead = self._lead.match(sentence, start)
            # "Likewise" and "how about getting rid of it" only look like names of things.
            if loosely and not lead and (parse is None or parse.act in ("mention", "again")):
                loose = self._loose.parse(sentence, start)
                parse = (parse or loose) if loose is None or loose.act == "unsure" else loose
            if parse:
                rest = sentence[parse.end :].removeprefix(", ")
                if self._unreal.match(rest) and not self._lead.match(rest):
                    return
                yield from self._remarks(sentence, start, parse.start)
                stated = parse.act in CLAIMS or "stated" in parse.flags
                if not (stated and self._elsewhere.search(sentence)):
                    yield parse, sentence[clause_start : parse.end]
                start = clause_start = parse.end
            elif lead:
                yield from self._remarks(sentence, start, lead.end())
                start = lead.end()
            else:
                if self._asking.match(sentence, start):
                    yield Parse("unable", (), {}, start), ""
                end = self._next_clause(sentence, start)
                yield from self._remarks(sentence, start, end)
                start = clause_start = end
                skipped = True

    def _remarks(self, sentence: str, start: int, end: int) -> Iterator[tuple[Parse, str]]:
        """What skipped words speak of, for a later "it"."""
        for noun in self._spoken_of.findall(sentence, start, end)[:2]:
            yield Parse("remark", (), {"thing": noun}, end), ""

    def _parse(self, sentence: str, start: int, skipped: bool) -> Parse | None:
        if forbidding := self._forbidding.match(sentence, start):
            command = self._commands.parse(sentence, forbidding.end())
            if command:
                return replace(command, act="withdraw")
        asking = self._asking.match(sentence, start)
        parse = (
            self._commands.parse(sentence, asking.end() if asking else start)
            or self._clauses.parse(sentence, start)
            or (asking and self._clauses.parse(sentence, asking.end()))
            or self._formulas.parse(sentence, start)
        )
        if parse or asking:
            return parse
        fragment = self._fragments.parse(sentence, start)
        if fragment and fragment.act == "claim_place" and self._lead.match(sentence, start):
            return None  # "on second thought" is no place
        if fragment and fragment.act == "mention":
            # After words that were not understood, a bare noun is probably part of them.
            polite = self._nouns.says("polite", sentence[start : fragment.end])
            if (skipped and not polite) or self._lead.match(sentence, start):
                return None
        return fragment

    def _next_clause(self, sentence: str, start: int) -> int:
        """Skips words that no pattern covers, and all that is reported, supposed or put off."""
        has_verb = False
        while start < len(sentence) and not self._unreal.match(sentence, start):
            has_verb = has_verb or bool(self._finite.match(sentence, start))
            previous, start = start, sentence.index(" ", start) + 1
            if sentence[previous] == ",":
                return start
            opens = self._opener.match(sentence, start) or (
                has_verb and self._late_opener.match(sentence, start)
            )
            if opens and not self._subordinator.match(sentence, previous):
                return start
        return len(sentence)

    def _intents(self, parse: Parse, clause: str, persons: Sequence[str]) -> list[Intent]:
        slots, nouns = parse.slots, self._nouns
        target = slots.get("target")
        intent = Intent(
            parse.act,
            target=nouns.one(target, persons) if target else None,
            recipient=nouns.person(_filler(slots, _PERSON_SLOTS), persons),
            relation=bare(slots["relation"].strip()) if "relation" in slots else None,
            set_down="set_down" in parse.flags,
            instead="instead" in parse.flags or nouns.says("instead", clause),
            polite=nouns.says("polite", clause),
            reported="reported" in parse.flags,
        )
        if "there" in parse.flags:
            intent = replace(intent, relation=THERE)
        if "each" in parse.flags:
            intent = replace(intent, recipient=EVERYONE)
        said = _filler(slots, _THING_SLOTS)
        things = nouns.several(said, persons)
        if nouns.says("choice", said) and parse.act not in CLAIMS and parse.act != "exists":
            things = things[:1]
        if not things and parse.act == "put_away":
            things = [nouns.everything]
        if not things:
            return [intent]
        intents = [
            replace(intent, thing=thing, instead=intent.instead and not index)
            for index, thing in enumerate(things)
        ]
        if second := nouns.person(slots.get("second", ""), persons):
            intents.append(replace(intents[-1], recipient=second, instead=False))
        return intents


def _filler(slots: Mapping[str, str], names: Sequence[str]) -> str:
    return next((slots[name] for name in names if name in slots), "")
