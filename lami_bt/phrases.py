"""Every phrase that the code says, shows or listens for, from `prompts/<language>.yaml`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Formatter
from typing import Any

from lami_bt.files.document import Document, Place, read_document
from lami_bt.files.folders import builtin


class Phrases:
    """Looks phrases up by dotted key: `phrases("events.arrives", person="Ada")`."""

    def __init__(self, paths: Iterable[Path]) -> None:
        """A later file replaces single phrases of the earlier ones."""
        self._entries: dict[str, Any] = {}
        for path in paths:
            document = read_document(path)
            if not isinstance(document.data, dict):
                raise document.error((), "Expected sections of phrases, as in the built-in file.")
            self._add(document, (), document.data)

    @classmethod
    def english(cls, *changes: Path) -> "Phrases":
        return cls([builtin("prompts") / "en.yaml", *changes])

    def __call__(self, key: str, /, **values: object) -> str:
        return str(self._entries[key]).format(**values)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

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

    def _add(self, document: Document, place: Place, value: Any) -> None:
        if isinstance(value, dict):
            for name, inner in value.items():
                self._add(document, (*place, name), inner)
            return
        key = ".".join(map(str, place))
        earlier = self._entries.get(key, value)
        if value is None or type(value) is not type(earlier):
            expected = "a list of words" if isinstance(earlier, list) else "a phrase in quotes"
            raise document.error(place, f"{key}: Expected {expected}.")
        if isinstance(value, str):
            try:
                unknown = _blanks(value) - _blanks(earlier)
            except ValueError:
                raise document.error(place, f"{key}: A {{ or }} has no partner.") from None
            if unknown:
                known = ", ".join(f"{{{blank}}}" for blank in sorted(_blanks(earlier))) or "none"
                raise document.error(place, f"{key}: No blank {{{min(unknown)}}}. It has: {known}.")
        self._entries[key] = value


def _blanks(phrase: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(phrase) if name is not None}
