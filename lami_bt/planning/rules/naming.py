"""The words for things and for one object, and how well somebody's words fit them."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, pairwise

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.wording import Wording
from lami_bt.scene import names
from lami_bt.scene.kinds import Kind
from lami_bt.scene.names import is_misspelt

ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}
EXTREMES = {"right": "left", "near": "far", "small": "big", "short": "long", "thin": "thick"}
SELECTORS = (*EXTREMES, *EXTREMES.values(), "top", "middle", "empty", "full", *ORDINALS)

MAX_NAME_WORDS = 5
_NUMBERED = re.compile(r"(?<=[^\W\d_]{3})(?=\d+$)")  # `screw2`, but not `m4`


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
        self.numbers = phrases.words("reader.meanings.numbers")
        self._ordinals = phrases.words("reader.meanings.ordinals")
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

    def number(self, word: str) -> int | None:
        """Of "two", "2" and "second"."""
        stems = [*map(self.stem, self.numbers)]
        if self.stem(word) in stems:
            return stems.index(self.stem(word)) + 1
        if word in self._ordinals:
            return self._ordinals.index(word) + 1
        return int(word) if word.isdecimal() and len(word) < 5 else None

    def is_label(self, word: str) -> bool:
        """Whether it only tells like things apart: the 3 of `dowel_3`, the b of `tube_b`."""
        return len(word) == 1 or self.number(word) is not None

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


class Fit(IntEnum):
    """How well some words fit an object."""

    NONE = 0
    REMOTE = 1  # its whole name, but before another noun: "apple tree"
    DOUBTFUL = 2  # misspelt, or after a word that may make it another thing: "peanut butter"
    SURPLUS = 3  # its whole name, and harmless words more: "black felt pen"
    SORT = 4  # a synonym, or its sort
    PART = 5
    WHOLE = 6


class Naming:
    """All its words are stems."""

    def __init__(
        self,
        nouns: Nouns,
        name: str,
        kind: str,
        color: str | None,
        contains: str | None,
        aliases: Sequence[str],
        traits: Kind,
    ) -> None:
        self._nouns, lists = nouns, nouns.lists
        self._pairs = {} if traits.open else nouns.pairs
        own = (_NUMBERED.sub(" ", name), contains or "", color or "", *aliases)
        texts = [nouns.wording.plain(text) for text in (*own, kind, *traits.aliases)]
        runs = (text[a:b] for text in texts for a, b in combinations(range(len(text) + 1), 2))
        # Its words, by how they are written without spaces.
        self.joined = {self._key(run): self._stems(run) for run in runs if self._stems(run[:1])}
        named, content, colour, *others = map(self._stems, texts[: len(own)])
        kinds = [stems for text in texts[len(own) :] if (stems := self._stems(text))]
        unnumbered = tuple(word for word in named if not nouns.is_label(word))
        titles = [named, content, *((*content, *k) for k in kinds if content), *others]
        self.kinds = {stems[-1] for stems in kinds}
        # What it is, as opposed to what it is for: a card box is no card.
        self.nouns = self.kinds | {title[-1] for title in (*titles, unnumbered) if title}
        titles.append(tuple(w for w in named if w not in self.kinds & lists["named_by_content"]))
        self._titles = [set(title) for title in titles if title]  # each names it in full
        self._unnumbered = set(unnumbered or named)
        self.heads = self.nouns | {title[-1] for title in titles if title}
        self._words = {*colour, *named, *content}.union(*others, *kinds)
        modifiers = {
            word
            for title in (named, content)
            for word, head in pairwise(title)
            if head in lists["compound_heads"]
        }
        self._modifiers = modifiers - set(colour)  # not enough alone: the "apple" of "apple juice"
        sorts = (nouns.broader.get(word, ()) for word in self._words - modifiers)
        self._loose = self._words.union(*sorts)
        if content and lists["not_drinkable"].isdisjoint(content):
            self._loose |= lists["any_liquid"]

    def fit(self, stems: Iterable[str]) -> Fit:
        """Every one has to be the object's own."""
        wanted = set(stems)
        if not wanted or not wanted <= self._loose:
            return Fit.NONE
        if wanted in self._titles:
            return Fit.WHOLE
        if wanted <= self._modifiers:
            return Fit.NONE
        return Fit.PART if wanted <= self._words else Fit.SORT

    def rough_fit(self, words: Sequence[str]) -> tuple[Fit, int]:
        """How words fit that are not all the object's own, and how many of them are."""
        for slips, at_most in ((False, Fit.SURPLUS), (True, Fit.DOUBTFUL)):
            stems = self.respelled(words, slips=slips)
            if fit := self._surplus_fit(stems):
                return min(fit, at_most), len(self._words.intersection(stems))
        return Fit.NONE, 0

    def respelled(self, words: Sequence[str], *, slips: bool = False) -> tuple[str, ...]:
        """The stems, split or joined as the object has them. With `slips`, also spelled so."""
        stems: list[str] = []
        start, stem = 0, self._nouns.stem
        while start < len(words):
            ends = range(min(len(words), start + MAX_NAME_WORDS), start, -1)
            runs = [(end, "".join(words[start:end])) for end in ends]
            own = [(end, self.joined.get(run) or self.joined.get(stem(run))) for end, run in runs]
            if slips:
                own += [(end, self._meant(run)) for end, run in runs[::-1]]
            unchanged = (start + 1, (stem(words[start]),))
            start, found = next(((end, found) for end, found in own if found), unchanged)
            stems += found
        return tuple(stems)

    def _meant(self, word: str) -> tuple[str, ...] | None:
        """The object's words for which this may be a slip. A word that the robot knows is none."""
        stem = self._nouns.stem(word)
        if stem in self._nouns.listed:
            return None
        close = (own for own in self.joined if is_misspelt(word, own) or is_misspelt(stem, own))
        return self.joined.get(next(close, ""))

    def _surplus_fit(self, stems: Sequence[str]) -> Fit:
        lists, known = self._nouns.lists, self._nouns.known
        stems = [stem for stem in stems if stem in self._loose or stem not in lists["padding"]]
        if self.fit(stems):
            return Fit.SURPLUS
        surplus = set(stems) - self._loose
        whole = any(t and t.issubset(stems) for t in (*self._titles, self._unnumbered))
        if surplus & self._nouns.selecting or not whole:
            return Fit.NONE
        if surplus & lists["colours"] and self._words & lists["colours"]:
            return Fit.NONE
        # The last word says what a thing is: an apple pie is no apple.
        if stems[-1] in surplus - lists["dispensers"]:
            return Fit.NONE if stems[-1] in known | lists["compound_heads"] else Fit.REMOTE
        harmless = lists["servings"] | lists["dispensers"] | lists["any_liquid"] | lists["colours"]
        return Fit.DOUBTFUL if surplus & (known - harmless | lists["changing"]) else Fit.SURPLUS

    def _key(self, words: Sequence[str]) -> str:
        written = "".join(words)
        return written if words[-1] in self._pairs else self._nouns.stem(written)

    def _stems(self, words: Sequence[str]) -> tuple[str, ...]:
        """Of the words that can be part of a name in a sentence."""
        nouns = [word for word in words if self._nouns.wording.mark(word) == word]
        if nouns and nouns[-1] != words[-1] and len(words[-1]) == 1 and words[-1] != "s":
            nouns.append(words[-1])  # `tube_a`
        return tuple(self._nouns.stem(self._pairs.get(word, word)) for word in nouns)
