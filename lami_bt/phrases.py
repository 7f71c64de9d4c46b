"""Every phrase that the code says, shows or listens for, from `prompts/<language>.yaml`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from string import Formatter
from typing import Any

from rapidfuzz import fuzz, process

from lami_bt.errors import Mistakes
from lami_bt.files.document import Document, Place, read_document
from lami_bt.files.folders import builtin
from lami_bt.files.text import read_text

ENGLISH_FILE = builtin("prompts") / "en.yaml"
MISSPELT = 85  # this like a known key
_OPEN = ("thoughts", "things", "reader")  # sections to which a profile adds keys of its own


class Phrases:
    """Looks phrases up by dotted key: `phrases("events.arrives", person="Ada")`."""

    def __init__(self, paths: Iterable[Path], own_code: str = "") -> None:
        """A later file replaces single phrases of the earlier ones.

        A new key that is much like a known one counts as misspelt, unless `own_code` names it.
        """
        self._own_code = own_code
        self._entries: dict[str, Any] = {}
        self.edition = 0  # It rises with each `become`, for whoever has kept some.
        mistakes = Mistakes()
        for path in paths:
            document, keys = _document(path, read_text(path)), [*self._entries]
            if not isinstance(document.data, dict):
                raise document.error((), "Expected sections of phrases, as in the built-in file.")
            for place, value in _leaves((), document.data):
                with mistakes.noted():
                    self._add(document, place, value, keys)
        mistakes.raise_any()

    def become(self, other: "Phrases") -> None:
        if other._entries != self._entries:
            self._entries, self.edition = other._entries, self.edition + 1

    @classmethod
    def english(cls, *changes: Path) -> "Phrases":
        return cls([ENGLISH_FILE, *changes])

    def __call__(self, key: str, /, **values: object) -> str:
        return str(self._entries[key]).format(**values)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    @property
    def article(self) -> str:
        """What goes before an object's name that has none."""
        return self("article")

    def words(self, key: str) -> list[str]:
        """A list of words, such as those that halt the arms."""
        return list(self._entries[key])

    def section(self, key: str) -> dict[str, Any]:
        """Everything under `key`, by the rest of its dotted key."""
        prefix = key + "."
        return {k.removeprefix(prefix): v for k, v in self._entries.items() if k.startswith(prefix)}

    def join(self, items: Sequence[str], word: str = "and") -> str:
        """`a, b and c`, or with `word="or"`, `a, b or c`."""
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self(f'lists.{word}')} {items[-1]}"

    def _add(self, document: Document, place: Place, value: Any, keys: list[str]) -> None:
        key = ".".join(map(str, place))
        key = key.lower() if key not in self._entries and key.lower() in self._entries else key
        is_new = key not in self._entries and place[0] not in _OPEN
        is_new = is_new and not re.search(
            rf"[\"'.]{re.escape(str(place[-1]))}[\"']", self._own_code
        )
        close = is_new and process.extractOne(key, keys, scorer=fuzz.ratio, score_cutoff=MISSPELT)
        if close:
            raise document.error(place, f'Unknown phrase "{key}". Did you mean "{close[0]}"?')
        if key == "commands.halt" and not value:
            raise document.error(place, f"{key}: Without halt words, nobody can stop the arms.")
        earlier = self._entries.get(key, value)
        if value is None or type(value) is not type(earlier):
            expected = "a list of words" if isinstance(earlier, list) else "a phrase in quotes"
            raise document.error(place, f"{key}: Expected {expected}.")
        if isinstance(value, list) and _has_no_words(value, earlier):
            raise document.error(
                place, f"{key}: Expected a list of words, with no gap and no colon."
            )
        if isinstance(value, str):
            try:
                unknown = _blanks(value) - _blanks(earlier)
            except ValueError:
                raise document.error(place, f"{key}: A {{ or }} has no partner.") from None
            if unknown:
                known = ", ".join(f"{{{blank}}}" for blank in sorted(_blanks(earlier))) or "none"
                raise document.error(place, f"{key}: No blank {{{min(unknown)}}}. It has: {known}.")
        self._entries[key] = value


@lru_cache(maxsize=8)
def _document(path: Path, text: str) -> Document:
    """The English phrases are long and often needed, so they are parsed only when `text` is new."""
    return read_document(path)


def _leaves(place: Place, value: Any) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves((*place, name), inner)
    else:
        yield place, value


def _blanks(phrase: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(phrase) if name is not None}


def _has_no_words(given: list[Any], earlier: list[Any]) -> bool:
    was_words = all(isinstance(word, str) for word in earlier)
    return was_words and not all(isinstance(word, str) for word in given)
