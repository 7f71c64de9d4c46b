"""Turns speech as it was written or recognised into plain words, each marked with its class.

The marks let a pattern say "any noun" in a few characters: `Where's Ada's red glass?` becomes
`!where !is @0 _s red glass`. Names become numbers, so no pattern depends on who is there.
"""

import re
import unicodedata
from collections.abc import Sequence

from lami_bt.phrases import Phrases

MARKS = {"closed": "!", "pronouns": "~", "determiners": "_", "relations": ">"}
PERSON = "@"

_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)?|[,.!?;]")
# One letter after a noun, with no noun to follow, is no article: "tube A".
_LETTER = re.compile(r"(?<!\S)([^\W_]{3,} )_([^\Ws] )(?=[|>]|!(?:to|for|and|please) |, !please|$)")
_PUNCTUATION = str.maketrans({**dict.fromkeys("’‘`´", "'"), **dict.fromkeys(":—–()", ",")})


def tokens(text: str) -> list[str]:
    """Words and punctuation, without capitals or accents."""
    letters = text.translate(_PUNCTUATION).replace(" - ", ",").casefold()
    if not letters.isascii():
        letters = unicodedata.normalize("NFKD", letters)
        letters = "".join(c for c in letters if not unicodedata.combining(c))
    return _TOKEN.findall(letters.replace("...", ","))


def bare(word: str) -> str:
    return word.lstrip("!~_>")


class Wording:
    def __init__(self, phrases: Phrases) -> None:
        self._marked = {
            word: mark + word
            for name, mark in MARKS.items()
            for word in phrases.words(f"reader.classes.{name}")
        }
        self._spellings = {
            tuple(variant.split()): plain.split()
            for plain, variants in phrases.section("reader.spellings").items()
            for variant in variants
        }
        self._spellings |= {tuple(w.split()): [] for w in phrases.words("reader.classes.ignored")}
        self._longest: dict[str, int] = {}
        for first, *rest in self._spellings:
            self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)
        self._not_before_name = set(phrases.words("reader.classes.not_before_a_name"))
        self._subjects = set(phrases.words("reader.classes.subjects"))

    def mark(self, word: str) -> str:
        return self._marked.get(word, word)

    def plain(self, text: str) -> list[str]:
        """The words of a name, spelled as they would be in a sentence."""
        return [word for word in self._respelled(tokens(text)) if word.isalnum()]

    def sentences(self, text: str, persons: Sequence[str]) -> list[str]:
        """Every word is followed by one space."""
        # The second pass sees what the first wrote out: "can't you" is "can not you" by then.
        words = self._respelled(self._respelled(self._numbered(tokens(text), persons)))
        marked = "".join("| " if w in ".!?;" else self.mark(w) + " " for w in words)
        marked = _LETTER.sub(r"\1\2", marked)
        return [sentence for sentence in marked.split("| ") if sentence]

    def _respelled(self, words: list[str]) -> list[str]:
        result: list[str] = []
        index = 0
        while index < len(words):
            word = words[index]
            for length in range(min(self._longest.get(word, 0), len(words) - index), 0, -1):
                plain = self._spellings.get(tuple(words[index : index + length]))
                if plain is not None:
                    result += plain
                    index += length
                    break
            else:
                result += word.split("'")
                index += 1
        return result

    def _numbered(self, words: list[str], persons: Sequence[str]) -> list[str]:
        names = [[w for w in tokens(person) if w not in ",.!?;"] for person in persons]
        called = {tuple(name[:1]): index for index, name in enumerate(names)}
        called |= {tuple(name): index for index, name in enumerate(names)}
        lengths = sorted({len(name) for name in called if name}, reverse=True)
        result: list[str] = []
        index = 0
        while index < len(words):
            for length in lengths:
                *first, last = words[index : index + length]
                stem, _, ending = last.rpartition("'")
                forms = (last, stem or last.removesuffix("s"))
                name = next((n for form in forms if (n := (*first, form)) in called), None)
                if name and (first or self._is_name(words, index)):
                    result += [
                        f"{PERSON}{called[name]}",
                        *([ending if stem else "s"] if name[-1] != last else []),
                    ]
                    index += length
                    break
            else:
                result.append(words[index])
                index += 1
        return result

    def _is_name(self, words: list[str], index: int) -> bool:
        """Not so in "the pepper" or "will you", even with Pepper and Will at the table."""
        before = words[index - 1] if index else ""
        after = words[index + 1] if index + 1 < len(words) else ""
        is_verb = words[index] in self._marked or (words[index], after) in self._spellings
        return before not in self._not_before_name and not (
            is_verb and not self._subjects.isdisjoint((before, after))
        )


class Verbs:
    """The plain verb behind an inflected one: "pass" for "passing", "give" for "gave"."""

    def __init__(self, phrases: Phrases, wording: Wording) -> None:
        plain = {
            wording.mark(verb)
            for name in phrases.words("reader.verbs.lists")
            for verb in phrases.words(f"reader.lists.{name}")
        }
        irregular = phrases.section("reader.verbs.irregular")
        self.gerunds = _inflected(plain, phrases("reader.verbs.gerund"), wording)
        self.pasts = _inflected(plain, phrases("reader.verbs.past"), wording)
        self.pasts |= {wording.mark(past): wording.mark(verb) for past, verb in irregular.items()}


def _inflected(verbs: set[str], ending: str, wording: Wording) -> dict[str, str]:
    """By every spelling rule, as nobody says the forms that the wrong rules give."""
    return {
        wording.mark(stem + ending): verb
        for verb in sorted(verbs)
        for stem in (bare(verb), bare(verb).removesuffix("e"), bare(verb) + verb[-1])
    }
