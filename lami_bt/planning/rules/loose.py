"""The second reading, for a clause that no pattern covers from end to end.

It looks for a pattern inside the clause, and lets the words before and after it pass if nothing in
them could change its meaning: a negation, the past, another time, place or person, or a report.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.grammar import Grammar, Parse, Rules
from lami_bt.planning.rules.wording import Verbs, Wording

MAX_WORDS = 24


class LooseReading:
    def __init__(
        self, phrases: Phrases, wording: Wording, grammar: Grammar, commands: Rules, clauses: Rules
    ) -> None:
        self._commands, self._clauses = commands, clauses
        self._verbs = Verbs(phrases, wording)
        self._gists = grammar.rules("gists", "($tail)* END")
        self._guesses = grammar.rules("guesses", "($tail)* END")
        self._cue = grammar.pattern("$cue")
        self._before_verb = grammar.pattern("$before_verb")
        self._before_gerund = grammar.pattern("$before_gerund")
        self._supposing = grammar.pattern("$supposing")
        self._barrier = grammar.pattern("$barrier | $unreal")
        self._joining = grammar.pattern("$joining")
        self._binding = grammar.pattern("$binding")
        self._adjunct = grammar.pattern("$adjunct")
        self._reason = grammar.pattern("$reason")
        self._foreign = grammar.pattern("$foreign | $unreal | $elsewhere")
        self._towards = grammar.pattern("$towards")

    def parse(self, sentence: str, start: int) -> Parse | None:
        """Reads up to the next comma. A request with a doubtful end comes back as `unsure`."""
        clause = sentence[start:].partition(", ")[0]
        if clause.count(" ") > MAX_WORDS:
            return None
        doubtful = None
        for at, words, tried in self._windows(clause):
            for parse, rest in self._prefixes(tried, words):
                whole = replace(parse, start=start + at, end=start + len(clause))
                if settled := self._with_rest(whole, rest):
                    return settled
                if parse.act == "bring" and self._commands in tried:
                    doubtful = doubtful or replace(whole, act="unsure")
        return doubtful

    def _windows(self, clause: str) -> Iterator[tuple[int, str, Sequence[Rules]]]:
        """Each end of the clause that could stand alone, and the patterns to try on it."""
        at = previous = 0
        cue = ""
        commands = clauses = True
        while at < len(clause):
            if commands:
                tried = (self._commands, self._guesses) if cue else (self._commands,)
                yield at, self._plain(clause, at, previous, cue), tried
            if clauses:
                yield at, clause[at:], (self._clauses, self._gists)
            after = clause.index(" ", at)
            if found := self._cue.match(clause, at):
                cue, at = cue + found[0], found.end()
                previous = clause.rfind(" ", 0, at - 1) + 1
                commands = clauses = True
            elif self._barrier.match(clause, at) or clause[at:after] in self._verbs.pasts:
                return
            else:
                previous, at = at, after + 1
                commands = bool(
                    (self._before_verb if cue else self._joining).match(clause, previous)
                )
                clauses = not (cue or self._binding.match(clause, previous))

    def _plain(self, clause: str, at: int, previous: int, cue: str) -> str:
        """The words from `at`, with a plain verb where those before call for another form."""
        verb, _, rest = clause[at:].partition(" ")
        if cue and self._before_gerund.match(clause, previous):
            verb = self._verbs.gerunds.get(verb, verb)
        if self._supposing.search(cue):
            verb = self._verbs.pasts.get(verb, verb)
        return f"{verb} {rest}"

    def _prefixes(self, tried: Sequence[Rules], words: str) -> Iterator[tuple[Parse, str]]:
        """What the patterns make of ever fewer words, with the words that are left over."""
        end = len(words)
        while end:
            if end == len(words) or self._adjunct.match(words, end):
                for rules in tried:
                    parse = rules.parse(words[:end], 0)
                    if parse and parse.end == end:
                        yield parse, words[end:]
            end = words.rfind(" ", 0, end - 1) + 1

    def _with_rest(self, parse: Parse, rest: str) -> Parse | None:
        """The parse with the recipient that the leftover words name; None if they cast doubt."""
        if reason := self._reason.search(rest):
            rest = rest[: reason.start()]
        if parse.act in ("bring", "pour") and (towards := self._towards.search(rest)):
            parse = replace(parse, slots={"who": towards[0], **parse.slots})
            rest = rest.replace(towards[0], "")
        return None if self._foreign.search(rest) else parse
