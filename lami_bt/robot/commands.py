"""Hears "stop", "go on", "put it down" and "never mind" in a sentence, with no model."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from lami_bt.phrases import Phrases
from lami_bt.scene.names import plain_words
from lami_bt.scene.scene import ROBOT

Command = Literal["halt", "resume", "put_down", "withdraw"]
Words = tuple[str, ...]

MAX_CHARACTERS = 1000  # read from each end of a longer text


@dataclass(frozen=True)
class Reading:
    commands: tuple[Command, ...]  # in the order spoken
    says_more: bool  # than commands, names and fillers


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

    def read(self, text: str, names: Iterable[str] = ()) -> Reading:
        if self._edition != self._phrases.edition:
            self._learn()
        if len(text) > 2 * MAX_CHARACTERS:
            text = f"{text[:MAX_CHARACTERS]} gap {text[-MAX_CHARACTERS:]}"
        called = {_words(name.replace("_", " ")) for name in (*names, ROBOT)}
        before, after = self._before | called, self._after | called
        commands: list[Command] = []
        says_more = False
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
                else:
                    if found in self._urgent and not _opening(rest, self._harmless):
                        commands.append("halt")
                    says_more = True
                    break
        return Reading(tuple(commands), says_more)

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
