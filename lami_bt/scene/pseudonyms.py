"""Replaces people's names by codes, inside sentences too, and back again."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from itertools import count, pairwise
from typing import Any

from lami_bt.scene.events import SOMEBODY
from lami_bt.scene.names import plain_words
from lami_bt.scene.scene import ALL, ROBOT

SHORT = 3  # letters; a shorter part of a name needs its capital
# Text may be JSON inside JSON, so a word ends at \n, and goes on through \u00fc.
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_WORD = re.compile(r"\\[nrt]|(?:\\u00[c-fC-F]\w|\\u0[1-5]\w\w|[^\W_]|[\u0300-\u036f])+|\\u\w{4}")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")  # Thai, CJK, Hangul
_GAP = re.compile(r"[\s_.-]+")
# The keys of these hold names; all other keys are ours, and so are the values of `_OURS`.
_BY_NAME = {"objects", "persons", "participants", "seats", "files"}
_OURS = {"type", "state", "kind", "uses", "source", "cause", "role", "verb", "command", "id"}

Key = tuple[str, ...]


class Pseudonyms:
    """Letter case and accents do not count. One thread may learn names while others translate."""

    def __init__(self, codes: Mapping[str, str], common_words: Collection[str] = ()) -> None:
        """A name without a code gets P1, P2 and so on. `common_words` need their capital."""
        self._common = {plain_words(word) for word in common_words}
        self._codes: dict[str, str] = {}
        self._hide = self._reveal = _Swap({})
        self._extend({name: _unmistakable(name, code) for name, code in codes.items()})

    def learn(self, names: Iterable[str]) -> None:
        for name in names:
            known = (*self._codes, *self._codes.values(), ALL, ROBOT, SOMEBODY)
            if name not in known and plain_words(name) not in [(), *map(plain_words, known)]:
                taken = {plain_words(word) for word in known}
                self._extend(
                    {name: next(c for n in count(1) if (c := f"p{n}",) not in taken).upper()}
                )

    def hide(self, value: Any) -> Any:
        """Text, or JSON values with text in them."""
        return _throughout(value, self._hide)

    def reveal(self, value: Any) -> Any:
        return _throughout(value, self._reveal)

    def _extend(self, more: dict[str, str]) -> None:
        self._codes = codes = self._codes | more
        hidden = {name: code for name, code in codes.items() if name != code}
        whole = {plain_words(name): code for name, code in hidden.items()}
        parts = {part: code for name, code in hidden.items() for part in _parts(name)}
        short = {part for part in parts if len(part[0]) < SHORT and part not in whole}
        unspaced = {name: code for name, code in hidden.items() if _UNSPACED.search(name)}
        self._hide = _Swap(parts | whole, self._common | short, unspaced)
        self._reveal = _Swap({plain_words(code): n for n, code in reversed(codes.items())})


def _unmistakable(name: str, code: str) -> str:
    """A reply's "1" or "a" must not be taken for a person."""
    mixed = any(map(str.isalpha, code)) and any(map(str.isdigit, code))
    return code if mixed or name == code else f"P-{code}"


def _parts(name: str) -> list[Key]:
    """Not an initial or a number, and not the "van" of Jan van Berg."""
    words = [word for word in re.split(r"[\W_]+", name) if len(word) > 1 and not word.isdigit()]
    return [plain_words(word) for word in words if name.islower() or not word.islower()]


class _Swap:
    def __init__(
        self,
        table: Mapping[Key, str],
        capital_only: Collection[Key] = (),
        unspaced: Mapping[str, str] | None = None,
    ) -> None:
        self._unspaced = unspaced or {}
        self._table, self._capital_only = table, capital_only
        self._longest = max(map(len, table), default=0)
        self.text = lru_cache(maxsize=2048)(self._text)  # The tree's lines repeat their names.

    def _text(self, text: str) -> str:
        for name, code in self._unspaced.items():
            text = text.replace(name, f" {code} " if name != text else code)
        words, pieces, done = list(_WORD.finditer(text)), list[str](), 0
        plain = ["".join(plain_words(_unescaped(word[0]))) for word in words]
        for index, first in enumerate(words):
            for length in range(min(self._longest, len(words) - index), 0, -1):
                run, key = words[index : index + length], tuple(plain[index : index + length])
                if first.start() >= done and (swapped := self._swapped(key, run, text)):
                    pieces += text[done : first.start()], swapped
                    done = run[-1].end()
        return "".join(pieces) + text[done:]

    def _swapped(self, key: Key, run: list[re.Match[str]], text: str) -> str | None:
        stem = (*key[:-1], key[-1].removesuffix("s"))  # as in "Adas Glas"
        found = key if key in self._table else stem if len(stem[-1]) >= SHORT else ()
        if found not in self._table or (found in self._capital_only and not run[0][0][0].isupper()):
            return None
        gaps = (text[a.end() : b.start()] for a, b in pairwise(run))
        if not all(map(_GAP.fullmatch, gaps)):
            return None
        return self._table[found] + "'s" * (found != key)


def _unescaped(word: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), word)


def _throughout(value: Any, swap: _Swap, *, names_as_keys: bool = False) -> Any:
    if isinstance(value, str):
        return swap.text(value)
    if isinstance(value, list | tuple):
        return [_throughout(item, swap) for item in value]
    if not isinstance(value, Mapping):
        return value
    rename: Callable[[str], str] = swap.text if names_as_keys else str
    return {
        rename(key): item
        if key in _OURS and isinstance(item, str) and item.islower() and not names_as_keys
        else _throughout(item, swap, names_as_keys=key in _BY_NAME)
        for key, item in value.items()
    }
