"""Compiles the reader's sentence patterns, which the phrases file explains, to expressions.

Every repetition is bounded or spans whole, distinct words, so matching never blows up.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast, get_args

from lami_bt.errors import LamiError
from lami_bt.phrases import Phrases
from lami_bt.planning.rules.intent import Act
from lami_bt.planning.rules.wording import Wording

_PIECE = re.compile(r"(?:AHEAD|NOT)\(|<\w+>|\$\w+|\.\.\.|[][()|*,]|\w+")
_NOUN = r"[^\W_]+ "
_SYMBOLS = {
    "AHEAD(": "(?=",
    "NOT(": "(?!",
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "*": "{0,4}",
    "...": r"(?:[^ ,]+ ){0,12}?",
    "NOUN": f"(?:{_NOUN})",
    "WORD": r"(?:[^ ,]+ )",
    "NOUNS": f"(?:{_NOUN}){{1,5}}",
    "DETERMINERS": r"(?:_\w+ |@\d+ _s ){1,4}",
    "PRONOUN": r"~\w+ ",
    "RELATION": r">\w+ ",
    "PERSON": r"@\d+ ",
    "START": "^",
    "LAST": "$",
    "END": r"(?=, |$)",
}


@dataclass(frozen=True)
class Parse:
    act: Act
    flags: tuple[str, ...]
    slots: Mapping[str, str]
    end: int
    start: int = 0  # set only if words before it were passed over


class Grammar:
    def __init__(self, phrases: Phrases, wording: Wording) -> None:
        self._phrases = phrases
        self._wording = wording
        self._lists: dict[str, str] = {}

    def pattern(self, text: str) -> re.Pattern[str]:
        """It begins with a word, also when it is searched for."""
        return _compiled(rf"(?<!\S)(?:{self.source(text)})", text)

    def rules(self, section: str, ending: str) -> "Rules":
        """The patterns of a section, which are tried in order and must be followed by `ending`."""
        sources: list[str] = []
        meanings = {}
        for key, patterns in self._phrases.section(f"reader.{section}").items():
            act, *flags = key.split()
            if act not in get_args(Act):
                acts = ", ".join(get_args(Act))
                raise LamiError(f'reader.{section}: No act "{act}". Choose from: {acts}.')
            for pattern in patterns:
                name = f"r{len(sources)}"
                slots: list[str] = []
                sources.append(f"(?:{self.source(pattern, name, slots)})(?P<{name}>)")
                meanings[name] = (cast(Act, act), tuple(flags), slots)
        source = f"(?:{'|'.join(sources)}){self.source(ending)}"
        return Rules(_compiled(source, f"reader.{section}"), meanings)

    def source(self, pattern: str, rule: str = "", slots: list[str] | None = None) -> str:
        parts = []
        for piece in _PIECE.findall(pattern):
            if piece in _SYMBOLS:
                parts.append(_SYMBOLS[piece])
            elif piece[0] == "$":
                parts.append(self._list(piece[1:]))
            elif piece[0] == "<" and slots is not None:
                slots.append(f"{rule}_{len(slots)}_{piece[1:-1]}")
                parts.append(f"(?P<{slots[-1]}>{self._list(piece[1:-1])})")
            else:
                parts.append(self._wording.mark(piece) + " ")
        return "".join(parts)

    def _list(self, name: str) -> str:
        if name not in self._lists:
            key = f"reader.lists.{name}"
            if key not in self._phrases:
                raise LamiError(f"A pattern of the reader names {key}. Add that list.")
            self._lists[name] = f"(?:{'|'.join(map(self.source, self._phrases.words(key)))})"
        return self._lists[name]


@dataclass(frozen=True)
class Rules:
    expression: re.Pattern[str]
    meanings: Mapping[str, tuple[Act, tuple[str, ...], list[str]]]

    def parse(self, sentence: str, start: int) -> Parse | None:
        match = self.expression.match(sentence, start)
        if match is None:
            return None
        act, flags, groups = self.meanings[str(match.lastgroup)]
        slots = {group.split("_", 2)[2]: match[group] for group in groups if match[group]}
        return Parse(act, flags, slots, match.end())


def _compiled(source: str, where: str) -> re.Pattern[str]:
    try:
        return re.compile(source)
    except re.error as error:
        raise LamiError(f"{where}: Check the brackets in its patterns ({error.msg}).") from None
