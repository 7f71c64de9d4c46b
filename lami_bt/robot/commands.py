"""Hears "stop", "go on", "put it down" and "never mind" in a sentence, with no model."""

import re
from collections.abc import Collection, Iterable
from typing import get_args

from lami_bt.phrases import Phrases
from lami_bt.scene.events import Command, Reading
from lami_bt.scene.names import name_words, plain_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT

Words = tuple[str, ...]

MAX_CHARACTERS = 1000  # read from each end of a longer text
_MARKS = ("directs", "redirects", "objections", "courtesies", "additions", "prohibitions")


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
        things: Iterable[str] = (),
        loads: Iterable[Object] = (),
    ) -> Reading:
        """`names` are the people, `things` the objects, and `loads` what the arms deal with."""
        if self._edition != self._phrases.edition:
            self._learn()
        if len(text) > 2 * MAX_CHARACTERS:
            text = f"{text[:MAX_CHARACTERS]} gap {text[-MAX_CHARACTERS:]}"
        called = {_words(name.replace("_", " ")) for name in (*names, ROBOT)}
        commands, says_more, urgent = self._commands_in(text, called)
        about = None
        for load in loads if says_more else ():
            named = self._commands_in(self._with_pronoun(text, load), called)
            if len(named[0]) > len(commands):
                (commands, says_more, urgent), about = named, load.name

        words = _words(text)
        rest = _without(words, self._fillers | called | self._agrees)
        has = {key: _has(words, phrases) for key, phrases in self._marks.items()}
        points = has["directs"] or _has(
            words, called | {(w,) for t in things for w in name_words(t)}
        )
        opening = self._past_calls(words, called)
        objects = _opening(opening, self._marks["objections"]) and not has["courtesies"]
        return Reading(
            commands,
            says_more,
            about,
            urgent,
            agrees=not rest and _has(words, self._agrees) and not objects,
            directs=has["directs"],
            corrects=bool(objects or (has["redirects"] and points)) and not has["additions"],
            adds=has["additions"],
            prohibits=has["prohibitions"],
        )

    def _with_pronoun(self, text: str, load: Object) -> str:
        """To a robot that holds a bottle, "put the bottle down" is "put it down"."""
        called = "|".join(map(re.escape, [*name_words(load.name), load.kind]))
        articles = "|".join(map(re.escape, self._phrases("commands.the").split("|")))
        pattern = rf"\b({articles})( ({called})\b)+"
        return re.sub(pattern, self._phrases("commands.it"), text, flags=re.IGNORECASE)

    def _past_calls(self, words: Words, called: set[Words]) -> Words:
        skipped = (self._fillers | called | self._commands.keys()) - self._marks["objections"]
        while opening := _opening(words, skipped):
            if len(opening) < len(_opening(words, self._marks["objections"])):
                break
            words = words[len(opening) :]
        return words

    def _commands_in(self, text: str, called: set[Words]) -> tuple[tuple[Command, ...], bool, bool]:
        """Also whether more was said, and whether a halt word is an urgent one."""
        before, after = self._before | called, self._after | called
        commands: list[Command] = []
        says_more = urgent = False
        for clause in re.split(r"[,.!?;:…—–\n，。！？]| - ", text):
            rest = _words(clause)
            while rest:
                found = _opening(rest, self._commands)
                filler = _opening(rest, before)
                if len(filler) > len(found):
                    rest = rest[len(filler) :]
                    continue
                rest = self._past_command(rest[len(found) :], after) if found else rest
                if found and (not rest or self._goes_on(rest, self._commands[found])):
                    commands.append(self._commands[found])
                    urgent |= _has(found, self._urgent)
                else:
                    if found in self._urgent and not _opening(rest, self._harmless):
                        commands.append("halt")
                        urgent = True
                    says_more = True
                    break
        return tuple(commands), says_more, urgent

    def _past_command(self, rest: Words, after: Collection[Words]) -> Words:
        while len(filler := _opening(rest, after)) > len(_opening(rest, self._commands)):
            rest = rest[len(filler) :]
        return rest

    def _goes_on(self, rest: Words, command: Command) -> bool:
        """Speech recognition leaves commas out. Words that move an arm need theirs."""
        if _opening(rest, self._commands):
            return True
        return command in ("halt", "withdraw") and bool(_opening(rest, self._openers))


def _words(text: str) -> Words:
    return plain_words(re.sub(r"['’`]", "", text))


def _opening(words: Words, phrases: Collection[Words]) -> Words:
    """The longest of the phrases that the words begin with."""
    return next((words[:n] for n in range(min(len(words), 8), 0, -1) if words[:n] in phrases), ())


def _has(words: Words, phrases: Collection[Words]) -> bool:
    return any(_opening(words[start : start + 8], phrases) for start in range(len(words)))


def _without(words: Words, phrases: Collection[Words]) -> Words:
    """What is left once the phrases at the beginning are taken away."""
    while opening := _opening(words, phrases):
        words = words[len(opening) :]
    return words
