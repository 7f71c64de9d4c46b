"""Hears "stop", "go on", "put it down", "never mind" and "let go" in a sentence, with no model."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from lami_bt.phrases import Phrases
from lami_bt.scene.events import Command, Reading
from lami_bt.scene.names import name_words, plain_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT

Words = tuple[str, ...]
HoldCommand = Literal["let_go", "done", "put_down", "withdraw"]
Known = TypeVar("Known", bound=str)

MAX_CHARACTERS = 1000  # read from each end of a longer text
MAX_NAMED = 5
_CLAUSE_ENDS = re.compile(r"[,.!?;:…—–\n，。！？]| - ")
_MARKS = (
    "directs", "wishes", "joiners", "redirects", "objections", "courtesies", "additions",
    "prohibitions", "keeps",
)  # fmt: skip


@dataclass(frozen=True)
class HoldReading:
    """What a sentence means to a robot that holds something still."""

    command: HoldCommand
    says_more: bool
    names_it: bool  # "let go of the board"


class CommandReader:
    """A command is a whole clause, but for names and fillers: "the bus stop" is none."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._learn()

    def _learn(self) -> None:
        phrases, self._edition = self._phrases, self._phrases.edition

        def listed(key: str) -> set[Words]:
            return {_words(str(phrase)) for phrase in phrases.words(f"commands.{key}")}

        self._commands: dict[Words, Command] = {
            words: command for command in get_args(Command) for words in listed(command)
        }
        self._hold_commands: dict[Words, HoldCommand] = {
            words: command for command in get_args(HoldCommand) for words in listed(command)
        }
        calls = [*phrases.words("greetings"), *phrases.words("robot_names")]
        fillers = listed("fillers") | {_words(word) for word in calls}
        self._before, self._after = fillers | listed("before"), fillers | listed("after")
        self._openers, self._urgent, self._harmless = map(listed, ("openers", "urgent", "harmless"))
        self._fillers = fillers
        self._agrees = {_words(word) for word in phrases.words("guard.agrees")}
        self._marks = {key: listed(key) for key in _MARKS}

    def read(
        self,
        text: str,
        names: Iterable[str] = (),
        things: Iterable[Object] = (),
        loads: Collection[str | None] = (),
    ) -> Reading:
        """`names` are the people, `things` the objects, and `loads` what the arms deal with."""
        text, called = self._prepared(text, names)
        commands, says_more, urgent = self._commands_in(text, called, self._commands)
        words, marks, about = _words(text), self._marks, None
        named = [t for t in things if not {*name_words(t.name), t.kind}.isdisjoint(words)]
        nouns = {(word,) for t in named for word in (*name_words(t.name), t.kind)}
        for thing in sorted(named, key=lambda t: t.name not in loads)[:MAX_NAMED]:
            other = self._commands_in(self._with_pronoun(text, thing), called, self._commands)
            if len(other[0]) > len(commands) and (thing.name in loads or "withdraw" in other[0]):
                (commands, says_more, urgent), about = other, thing.name

        clauses = [_words(clause) for clause in _CLAUSE_ENDS.split(text)]
        idle = self._fillers | called | self._commands.keys()
        lead_in = idle | self._before | marks["objections"] | marks["additions"]
        directs = any(
            _opening(_past(c, lead_in, marks["directs"]), marks["directs"]) for c in clauses
        )
        directs |= bool(named) and _has(words, marks["wishes"])
        objects = _opening(_past(words, idle, marks["objections"]), marks["objections"])
        redirects = _has(words, marks["redirects"]) and (directs or named or _has(words, called))
        adds = any(
            _opening(c, marks["additions"]) or _closing(c, marks["additions"], idle)
            for c in clauses
        )
        naming = idle | marks["joiners"] | marks["additions"] | nouns
        return Reading(
            commands,
            says_more,
            about,
            urgent,
            agrees=_has(words, self._agrees) and not (objects or _past(words, idle | self._agrees)),
            directs=directs,
            only_names=bool(named) and not _past(words, naming),
            corrects=bool(objects or redirects) and not (adds or _has(words, marks["courtesies"])),
            adds=adds,
            prohibits=_has(words, marks["prohibitions"]),
        )

    def read_in_hold(self, text: str, names: Iterable[str], load: Object) -> HoldReading | None:
        """None if it does not end the hold, as "that's it, keep it there" does not."""
        text, called = self._prepared(text, names)
        with_pronoun = self._with_pronoun(text, load)
        commands, says_more, _ = self._commands_in(with_pronoun, called, self._hold_commands)
        if not commands or (says_more and _has(_words(with_pronoun), self._marks["keeps"])):
            return None
        orders = [command for command in commands if command != "done"] or commands
        return HoldReading(orders[-1], says_more, with_pronoun != text)

    def _prepared(self, text: str, names: Iterable[str]) -> tuple[str, set[Words]]:
        if self._edition != self._phrases.edition:
            self._learn()
        if len(text) > 2 * MAX_CHARACTERS:
            text = f"{text[:MAX_CHARACTERS]} gap {text[-MAX_CHARACTERS:]}"
        return text, {_words(name.replace("_", " ")) for name in (*names, ROBOT)}

    def _with_pronoun(self, text: str, load: Object) -> str:
        """To a robot that holds a bottle, "put the bottle down" is "put it down"."""
        called = "|".join(map(re.escape, [*name_words(load.name), load.kind]))
        articles = "|".join(map(re.escape, self._phrases("commands.the").split("|")))
        pattern = rf"\b({articles})( ({called})\b)+"
        return re.sub(pattern, self._phrases("commands.it"), text, flags=re.IGNORECASE)

    def _commands_in(
        self, text: str, called: set[Words], known: Mapping[Words, Known]
    ) -> tuple[tuple[Known, ...], bool, bool]:
        """Also whether more was said, and whether a halt word is an urgent one."""
        before, after = self._before | called, self._after | called
        commands: list[Known] = []
        says_more = urgent = False
        for clause in _CLAUSE_ENDS.split(text):
            rest = _words(clause)
            while rest:
                found = _opening(rest, known)
                filler = _opening(rest, before)
                if len(filler) > len(found):
                    rest = rest[len(filler) :]
                    continue
                rest = _past(rest[len(found) :], after, known) if found else rest
                if found and (not rest or self._goes_on(rest, known[found], known)):
                    commands.append(known[found])
                    urgent |= _has(found, self._urgent)
                else:
                    if found in self._urgent and not _opening(rest, self._harmless):
                        commands.append(known[found])
                        urgent = True
                    says_more = True
                    break
        return tuple(commands), says_more, urgent

    def _goes_on(self, rest: Words, command: str, known: Collection[Words]) -> bool:
        """Speech recognition leaves commas out. Words that move an arm need theirs."""
        if _opening(_past(rest, self._before, known) if command == "done" else rest, known):
            return True
        return command in ("halt", "withdraw") and bool(_opening(rest, self._openers))


def _words(text: str) -> Words:
    return plain_words(re.sub(r"['’`]", "", text))


def _opening(words: Words, phrases: Collection[Words]) -> Words:
    """The longest of the phrases that the words begin with."""
    return next((words[:n] for n in range(min(len(words), 8), 0, -1) if words[:n] in phrases), ())


def _has(words: Words, phrases: Collection[Words]) -> bool:
    return any(_opening(words[start : start + 8], phrases) for start in range(len(words)))


def _closing(words: Words, phrases: Collection[Words], idle: Collection[Words]) -> bool:
    """Whether one of the phrases is followed by idle words alone."""
    tails = (words[start:] for start in range(max(len(words) - 8, 0), len(words)))
    return any((found := _opening(t, phrases)) and not _past(t[len(found) :], idle) for t in tails)


def _past(words: Words, phrases: Collection[Words], until: Collection[Words] = ()) -> Words:
    """What is left once the phrases at the beginning are taken away."""
    while len(opening := _opening(words, phrases)) > len(_opening(words, until)):
        words = words[len(opening) :]
    return words
