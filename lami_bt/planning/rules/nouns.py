"""What the robot knows of the words for things, apart from any object."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.wording import Wording
from lami_bt.scene import names

ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}
SELECTORS = ("left", "right", "near", "far", "big", "small", "middle", "empty", "full", *ORDINALS)


class Nouns:
    """The section `things` of the phrases. Its `lists`, `broader` and `known` hold stems."""

    def __init__(self, phrases: Phrases) -> None:
        self.wording = Wording(phrases)
        plurals = phrases.section("things.plurals")
        self._plurals = {**names.PLURALS, **{k: "".join(v) for k, v in plurals.items()}}
        self._same = {w: k for k, v in phrases.section("things.same").items() for w in v}
        self._stem = lru_cache(maxsize=4096)(lambda word: names.stem(word, self._plurals))
        self.pairs = {w: k for k, v in phrases.section("things.pairs").items() for w in v}
        self.lists = {
            name: frozenset(map(self.stem, words))
            for name, words in phrases.section("things.lists").items()
        }
        self.broader: dict[str, set[str]] = {}
        for sort, members in phrases.section("things.sorts").items():
            for member in members:
                self.broader.setdefault(self.stem(member), set()).add(self.stem(sort))
        self.known = frozenset(self.broader).union(*self.broader.values())
        self.listed = self.known.union(*self.lists.values())
        self.selecting = frozenset().union(*(self.lists[n] for n in (*SELECTORS, "stand_in")))

    def stem(self, word: str) -> str:
        """What a word has in common with its plural and its other spellings."""
        stem = self._stem(word)
        same = self._same.get(word) or self._same.get(stem)
        return self._stem(same) if same else stem

    def has(self, name: str, words: Iterable[str]) -> bool:
        """Whether one of the words is in the list of that name."""
        return any(self.stem(word) in self.lists[name] for word in words)

    def without(self, name: str, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for word in words if self.stem(word) not in self.lists[name])

    def is_plural(self, words: Sequence[str]) -> bool:
        last = "".join(words[-1:])
        return last not in self._same and names.singular(last, self._plurals) != last

    def is_tableware(self, words: Sequence[str]) -> bool:
        """Whether the robot would know such a thing if it stood on the table."""
        stems = [self.stem(word) for word in self.without("padding", words)]
        known = self.known | self.lists["colours"] | self.lists["dispensers"]
        return bool(stems) and stems[-1] in self.known and known.issuperset(stems)

    def sort_of(self, words: Iterable[str]) -> str | None:
        """The sort within which another thing may do as well: "drink" for cola."""
        nouns = self.without("dispensers", words)
        sorts = self.broader.get(self.stem(nouns[-1]), set()) if nouns else set()
        return min(sorts & self.lists["interchangeable"], default=None)

    def adds(self, name: str, detail: str | None, said: Iterable[str]) -> bool:
        """Whether the words said have one of the detail's that the name lacks."""
        return bool((self._stems(detail or "") - self._stems(name)) & set(map(self.stem, said)))

    def _stems(self, text: str) -> set[str]:
        return set(map(self.stem, self.wording.plain(text)))
