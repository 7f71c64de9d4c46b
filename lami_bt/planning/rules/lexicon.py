"""Which objects a few words fit: by name, alias, colour, kind and content."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.wording import Wording
from lami_bt.scene.objects import Object

Words = frozenset[str]


@dataclass(frozen=True)
class _Entry:
    titles: tuple[Words, ...]  # each names it in full
    words: Words
    modifiers: Words  # not enough alone: the "apple" of "apple juice"
    loose: Words  # synonyms and sorts


class Lexicon:
    def __init__(self, phrases: Phrases) -> None:
        self._wording = Wording(phrases)
        self._plurals = list(phrases.section("things.plurals").items())
        self._endings = tuple(phrases.words("things.endings"))
        self._same = {w: k for k, v in phrases.section("things.same").items() for w in v}
        self._lists = {
            name: frozenset(map(self.stem, words))
            for name, words in phrases.section("things.lists").items()
        }
        self._broader: dict[str, set[str]] = {}
        for sort, members in phrases.section("things.sorts").items():
            for member in members:
                self._broader.setdefault(self.stem(member), set()).add(self.stem(sort))
        self._sorts = frozenset().union(*self._broader.values())
        self._entry = lru_cache(maxsize=1024)(self._describe)

    def stem(self, word: str) -> str:
        """The singular, in its usual spelling."""
        if word not in self._same and len(word) > 3:
            for plural, singular in self._plurals:
                if word.endswith(plural):
                    word = word.removesuffix(plural) + "".join(singular)
                    break
        return self._same.get(word, word)

    def has(self, name: str, words: Iterable[str]) -> bool:
        """Whether one of the words is in the list of that name."""
        return any(self.stem(word) in self._lists[name] for word in words)

    def without(self, name: str, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for word in words if self.stem(word) not in self._lists[name])

    def is_plural(self, words: Sequence[str]) -> bool:
        return bool(words) and self.stem(words[-1]) != self._same.get(words[-1], words[-1])

    def is_tableware(self, words: Sequence[str]) -> bool:
        """Whether the robot would know such a thing if it stood on the table."""
        stems = [self.stem(word) for word in self.without("padding", words)]
        known = [s in self._broader or s in self._sorts for s in stems]
        return any(known[-1:]) and all(
            is_known or self.has("colours", [stem]) or self.has("dispensers", [stem])
            for stem, is_known in zip(stems, known, strict=True)
        )

    def fitting(
        self, words: Sequence[str], things: Iterable[Object], *, best: bool = True
    ) -> list[Object]:
        """Every word has to fit. With `best`, "cola" is not "cola zero" if there is plain cola."""
        entries = [(o, self._entry(o.name, o.kind, o.color, o.contains, o.aliases)) for o in things]
        trimmed = self.without("padding", words)
        if len(trimmed) > 1 and self._is_afterword(trimmed[-1]):
            trimmed = trimmed[:-1]
        for attempt in dict.fromkeys((tuple(words), trimmed, self.without("dispensers", trimmed))):
            wanted = frozenset(map(self.stem, attempt))
            ranked = [(rank, o) for o, entry in entries if (rank := _rank(wanted, entry))]
            if ranked:
                top = max(rank for rank, _ in ranked)
                return [o for rank, o in ranked if rank == top or not best]
        return []

    def adds(self, name: str, detail: str | None, said: Iterable[str]) -> bool:
        """Whether the words said have one of the detail's that the name lacks."""
        return bool((self._stems(detail or "") - self._stems(name)) & set(map(self.stem, said)))

    def _stems(self, text: str) -> set[str]:
        return set(map(self.stem, self._wording.plain(text)))

    def _is_afterword(self, word: str) -> bool:
        """A participle or adverb that was taken for a noun: "the salt handed"."""
        return word.endswith(self._endings) and not self.has("compound_heads", [word])

    def _describe(
        self, name: str, kind: str, color: str | None, contains: str | None, aliases: Sequence[str]
    ) -> _Entry:
        named, content, colour, *others = [
            [self.stem(w) for w in self._wording.plain(text) if self._wording.mark(w) == w]
            for text in (name, contains or "", color or "", *aliases)
        ]
        titles = [named, content, [*content, kind] if content else [], *others]
        if kind in self._lists["named_by_content"]:
            titles.append([word for word in named if word != kind])
        words = {kind, *colour, *named, *content, *(word for alias in others for word in alias)}
        modifiers = {
            word
            for title in (named, content)
            for word, head in pairwise(title)
            if head in self._lists["compound_heads"]
        }
        loose = {sort for word in words - modifiers for sort in self._broader.get(word, ())}
        loose |= {"".join(title) for title in titles}
        if content and not self.has("not_drinkable", content):
            loose |= self._lists["any_liquid"]
        return _Entry(
            tuple(frozenset(title) for title in titles if title),
            frozenset(words),
            frozenset(modifiers - set(colour)),
            frozenset(loose | words),
        )


def _rank(wanted: Words, entry: _Entry) -> int:
    if not wanted or not wanted <= entry.loose:
        return 0
    if wanted in entry.titles:
        return 3
    if wanted <= entry.modifiers:
        return 0
    return 2 if wanted <= entry.words else 1
