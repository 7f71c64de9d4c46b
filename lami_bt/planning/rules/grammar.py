"""Compiles the sentence patterns of the phrases file, and reads the words in their slots.

Every repetition is bounded or spans whole, distinct words, so matching never blows up.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast, get_args

from lami_bt.errors import LamiError
from lami_bt.phrases import Phrases
from lami_bt.planning.rules.intent import EVERYONE, ME, THEM, YOU, Act, Description
from lami_bt.planning.rules.wording import PERSON, Wording, bare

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
    start: int = 0  # set only if words before it were skipped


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


@lru_cache(maxsize=64)  # The whole grammar takes seconds, and the cache of `re` soon drops it.
def _compiled(source: str, where: str) -> re.Pattern[str]:
    try:
        return re.compile(source)
    except re.error as error:
        raise LamiError(f"{where}: Check the brackets in its patterns ({error.msg}).") from None


class NounPhrases:
    """Reads the words that fill a pattern's slot: "Ada's other glass", "the can behind the box"."""

    def __init__(self, phrases: Phrases, wording: Wording) -> None:
        self._means = {k: frozenset(v) for k, v in phrases.section("reader.meanings").items()}
        self._numbers = phrases.words("reader.meanings.numbers")
        self.everything = Description(tuple(phrases.words("reader.meanings.things")), every=True)
        self._article = wording.mark(phrases.words("reader.meanings.definite")[0])
        self._uncommaed = re.compile(rf"(?<!\S){_NOUN}(?={self._article} )")
        joiners = "|".join(wording.mark(word) for word in self._means["joiner"])
        self._joiner = re.compile(rf"(?:, |(?<!\S)(?:{joiners}) )+")

    def says(self, meaning: str, text: str) -> bool:
        return not self._means[meaning].isdisjoint(map(bare, text.split()))

    def person(self, text: str, persons: Sequence[str]) -> str | None:
        """The first that the words refer to."""
        for word in text.split():
            if word[0] == PERSON:
                return persons[int(word[1:])]
            for who in (ME, YOU, THEM, EVERYONE):
                if bare(word) in self._means[who]:
                    return who
        return None

    def several(self, text: str, persons: Sequence[str]) -> list[Description]:
        """One for each thing in "the salt, the pepper and a glass"."""
        parts = self._joiner.split(self._uncommaed.sub(r"\g<0>, ", text))
        parts = [part for part in parts if part]
        for index, part in enumerate(parts[1:], 1):
            *noun, number = parts[index - 1].split()
            if noun and self._count(number) and self._count(part.strip()):  # "screws 1 and 2"
                parts[index] = " ".join([*noun, part])
        return [self.one(part, persons) for part in parts]

    def one(self, text: str, persons: Sequence[str]) -> Description:
        words = text.split()
        at = next((i for i, word in enumerate(words) if word[0] == ">"), None)
        if at is None:
            return self._simple(words, persons)
        head, rest = self._simple(words[:at], persons), words[at + 1 :]
        nouns = [word for word in rest if word[0].isalnum()]
        if nouns and self._means["side"].issuperset(nouns):
            sides = [word for word in nouns if word in self._means["direction"]]
            return replace(head, words=(*sides[-1:], *head.words))
        landmark = self._simple(rest, persons)
        if self._means["no_landmark"].issuperset(landmark.words) and not landmark.is_pronoun:
            return head
        if landmark.is_pronoun and (person := self.person(" ".join(rest), persons)):
            return replace(head, relation=bare(words[at]), beside=person)
        if landmark.is_pronoun and self.says("along_with", words[at]):
            return head
        return replace(head, relation=bare(words[at]), landmark=landmark)

    def _simple(self, words: list[str], persons: Sequence[str]) -> Description:
        nouns = [word for word in words if word[0].isalnum()]
        determiners = " ".join(word for word in words if word[0] in "_@")
        said = " ".join(words)
        text = " ".join(bare(w) for w in words if w[0].isalnum() or bare(w) in self._means["of"])
        more = self.says("more", determiners)
        filler = self._means["remaining" if len(nouns) > 1 else "stand_in"]
        if nouns and nouns[-1] in filler and not (more and len(nouns) == 1):
            text = text.removesuffix(nouns.pop()).strip()
        definite, pointing = self.says("definite", determiners), self.says("pointing", determiners)
        # "The two" may be a playing card, but "the other two" and "two of these" are counted.
        named = len(nouns) == 1 and said.endswith(nouns[0]) and determiners == self._article
        count = self._count(nouns[0]) if nouns and not named else None
        nouns = nouns[bool(count) :]
        rest = bool(nouns) and nouns[0] in self._means["rest"]
        nouns = nouns[rest:]
        if pointing and len(nouns) == 1 and self.says("some_thing", nouns[0]):
            nouns = []
        if self.says("everything", said):
            nouns = [*nouns, *self.everything.words]
        following = self.says("following", said)
        any_one = following or self.says("any_one", determiners) or said in self._means["stand_in"]
        some_of = bool(count) and bare(words[0]) not in self._means["every"]
        several = self.says("every", said) or (not nouns and self.says("several", said))
        return Description(
            tuple(nouns),
            text=text[text.find(nouns[0]) :] if nouns and nouns[0] in text else "",
            owner=self.person(determiners, persons),
            any_one=any_one,
            every=(several or rest) and not (any_one or some_of),
            count=2 if self.says("both", determiners) else count,
            other=self.says("other", determiners) or following or rest or (some_of and more),
            definite=definite or (some_of and several),
            pointing=pointing,
        )

    def _count(self, word: str) -> int | None:
        if word in self._numbers:
            return self._numbers.index(word) + 1
        return int(word) or None if word.isdecimal() and len(word) < 3 else None
