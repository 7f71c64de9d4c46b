"""Which objects a few words fit: by name, alias, colour, kind and content."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, pairwise

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.wording import MARKS, PERSON, Wording, bare
from lami_bt.scene import names
from lami_bt.scene.objects import Object

MAX_NAME_WORDS = 5
ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}
SELECTORS = ("left", "right", "near", "far", "big", "small", "middle", "empty", "full", *ORDINALS)

Words = frozenset[str]


class Fit(IntEnum):
    """How well some words fit an object."""

    NONE = 0
    REMOTE = 1  # its whole name, but before another noun: "apple tree"
    DOUBTFUL = 2  # misspelt, or after a word that may make it another thing: "peanut butter"
    SURPLUS = 3  # its whole name, and harmless words more: "black felt pen"
    SORT = 4  # a synonym, or its sort
    PART = 5
    WHOLE = 6


@dataclass(frozen=True)
class Mention:
    """Words of a sentence, in lower case and plain spelling, and the objects that they name."""

    words: str
    things: tuple[Object, ...]
    doubtful: bool


@dataclass(frozen=True)
class _Entry:
    titles: tuple[Words, ...]  # each names it in full
    words: Words
    heads: Words  # the last word of each title, and its kind
    modifiers: Words  # not enough alone: the "apple" of "apple juice"
    loose: Words  # synonyms and sorts
    joined: Mapping[str, tuple[str, ...]]  # its words, by how they are written without spaces


class Lexicon:
    def __init__(self, phrases: Phrases) -> None:
        self._wording = Wording(phrases)
        plurals = phrases.section("things.plurals")
        self._plurals = {**names.PLURALS, **{k: "".join(v) for k, v in plurals.items()}}
        self._endings = tuple(phrases.words("things.endings"))
        self._same = {w: k for k, v in phrases.section("things.same").items() for w in v}
        self._pairs = {w: k for k, v in phrases.section("things.pairs").items() for w in v}
        self._stem = lru_cache(maxsize=4096)(lambda word: names.stem(word, self._plurals))
        self._lists = {
            name: frozenset(map(self.stem, words))
            for name, words in phrases.section("things.lists").items()
        }
        self._broader: dict[str, set[str]] = {}
        for sort, members in phrases.section("things.sorts").items():
            for member in members:
                self._broader.setdefault(self.stem(member), set()).add(self.stem(sort))
        self._known = frozenset(self._broader).union(*self._broader.values())
        self._selecting = frozenset().union(*(self._lists[n] for n in (*SELECTORS, "stand_in")))
        self._entries = lru_cache(maxsize=1024)(self._describe)

    def stem(self, word: str) -> str:
        """What a word has in common with its plural and its other spellings."""
        stem = self._stem(word)
        same = self._same.get(word) or self._same.get(stem)
        return self._stem(same) if same else stem

    def has(self, name: str, words: Iterable[str]) -> bool:
        """Whether one of the words is in the list of that name."""
        return any(self.stem(word) in self._lists[name] for word in words)

    def without(self, name: str, words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word for word in words if self.stem(word) not in self._lists[name])

    def is_plural(self, words: Sequence[str]) -> bool:
        last = "".join(words[-1:])
        return last not in self._same and names.singular(last, self._plurals) != last

    def is_tableware(self, words: Sequence[str]) -> bool:
        """Whether the robot would know such a thing if it stood on the table."""
        stems = [self.stem(word) for word in self.without("padding", words)]
        known = self._known | self._lists["colours"] | self._lists["dispensers"]
        return bool(stems) and stems[-1] in self._known and known.issuperset(stems)

    def fitting(
        self, words: Sequence[str], things: Iterable[Object], *, best: bool = True
    ) -> list[Object]:
        """The sure fits. With `best`, "cola" is not "cola zero" if there is plain cola."""
        return self.match(words, things, best=best, least=Fit.SURPLUS)[1]

    def match(
        self,
        words: Sequence[str],
        things: Iterable[Object],
        *,
        best: bool = True,
        least: Fit = Fit.DOUBTFUL,
    ) -> tuple[Fit, list[Object]]:
        """The objects that fit best, and how well, if that is at `least` so well."""
        entries = [(thing, self._entry(thing)) for thing in things]
        trimmed = self.without("padding", words)
        if len(trimmed) > 1 and self._is_afterword(trimmed[-1]):
            trimmed = trimmed[:-1]
        for attempt in dict.fromkeys((tuple(words), trimmed, self.without("dispensers", trimmed))):
            ranked = [(_fit(self._respelled(attempt, entry), entry), o) for o, entry in entries]
            if top := max((fit for fit, _ in ranked), default=Fit.NONE):
                return top, [o for fit, o in ranked if fit == top or (fit and not best)]
        if least <= Fit.SURPLUS:
            rough = [(self._rough_fit(words, entry), thing) for thing, entry in entries]
            closest = max((fit for fit, _ in rough), default=(Fit.NONE, 0))
            if closest[0] >= least:
                return closest[0], [thing for fit, thing in rough if fit == closest]
        return Fit.NONE, []

    def mentions(
        self, text: str, things: Iterable[Object], persons: Sequence[str] = ()
    ) -> list[Mention]:
        """Each longest run of words that names objects, in order. Names of `persons` never do."""
        things = list(things)
        marked = ", ".join(self._wording.sentences(text, persons)).split()
        found, start = [], 0
        while start < len(marked):
            introduced = start > 0 and marked[start - 1][0] == MARKS["determiners"]
            runs = (marked[start : start + n] for n in range(MAX_NAME_WORDS, 0, -1))
            mention = next(filter(None, (self._mention(r, things, introduced) for r in runs)), None)
            found += [mention] if mention else []
            start += len(mention.words.split()) if mention else 1
        return found

    def adds(self, name: str, detail: str | None, said: Iterable[str]) -> bool:
        """Whether the words said have one of the detail's that the name lacks."""
        return bool((self._stems(detail or "") - self._stems(name)) & set(map(self.stem, said)))

    def _mention(self, run: list[str], things: list[Object], introduced: bool) -> Mention | None:
        """`introduced` is whether a word such as "the" comes before it."""
        if not run[0].isalnum() or any(word[0] in f",{PERSON}" for word in run):
            return None
        words = [bare(word) for word in run]
        nouns = [word for word in run if word.isalnum()]
        if len(nouns) < len(run):
            # "Salt and pepper" is two things, unless one has that very name.
            joined = self.stem("".join(words))
            whole = tuple(thing for thing in things if joined in self._entry(thing).joined)
            return Mention(" ".join(words), whole, False) if whole else None
        fit, found = self.match(words, things, least=Fit.SORT)
        stems = set(map(self.stem, words))
        if not found:
            slips = [o for o in things if introduced and self._is_slip(words, self._entry(o))]
            return Mention(" ".join(words), tuple(slips), True) if slips else None
        entries = [self._entry(thing) for thing in found]
        # Every word has to be the object's own, or "nice salt" would be its name.
        if not any(entry.loose.issuperset(self._respelled(words, entry)) for entry in entries):
            return None
        if fit < Fit.WHOLE and stems <= self._lists["any_liquid"] | self._selecting:
            return None
        headed = fit != Fit.PART or any(e.heads & {*self._respelled(words, e)} for e in entries)
        if introduced or (headed and not stems <= self._lists["also_verbs"]):
            return Mention(" ".join(words), tuple(found), False)
        return None

    def _is_slip(self, words: Sequence[str], entry: _Entry) -> bool:
        return bool(_fit(self._respelled(words, entry, slips=True), entry))

    def _respelled(
        self, words: Sequence[str], entry: _Entry, *, slips: bool = False
    ) -> tuple[str, ...]:
        """The stems, split or joined as the object has them. With `slips`, also spelled so."""
        stems: list[str] = []
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + MAX_NAME_WORDS), start, -1)
            runs = [(end, "".join(words[start:end])) for end in ends]
            own = [(end, entry.joined.get(r) or entry.joined.get(self.stem(r))) for end, r in runs]
            if slips:
                own += [(end, self._meant(run, entry)) for end, run in runs[::-1]]
            unchanged = (start + 1, (self.stem(words[start]),))
            start, found = next(((end, found) for end, found in own if found), unchanged)
            stems += found
        return tuple(stems)

    def _meant(self, word: str, entry: _Entry) -> tuple[str, ...] | None:
        """The object's words for which this may be a slip. A word that we know is none."""
        stem = self.stem(word)
        if stem in self._known or any(stem in listed for listed in self._lists.values()):
            return None
        for own, stems in entry.joined.items():
            if names.is_misspelt(word, own) or names.is_misspelt(stem, own):
                return stems
        return None

    def _rough_fit(self, words: Sequence[str], entry: _Entry) -> tuple[Fit, int]:
        """How words fit that are not all the object's own, and how many of them are."""
        exact, mended = (self._respelled(words, entry, slips=slips) for slips in (False, True))
        for stems, at_most in ((exact, Fit.SURPLUS), (mended, Fit.DOUBTFUL)):
            if fit := self._surplus_fit(stems, entry):
                return min(fit, at_most), len(entry.words.intersection(stems))
        return Fit.NONE, 0

    def _surplus_fit(self, stems: Sequence[str], entry: _Entry) -> Fit:
        lists = self._lists
        stems = [stem for stem in stems if stem in entry.loose or stem not in lists["padding"]]
        if _fit(stems, entry):
            return Fit.SURPLUS
        surplus = set(stems) - entry.loose
        if surplus & self._selecting or not any(title <= {*stems} for title in entry.titles):
            return Fit.NONE
        if surplus & lists["colours"] and entry.words & lists["colours"]:
            return Fit.NONE
        # The last word says what a thing is: an apple pie is no apple.
        if stems[-1] in surplus - lists["dispensers"]:
            is_another = stems[-1] in self._known or stems[-1] in lists["compound_heads"]
            return Fit.NONE if is_another else Fit.REMOTE
        harmless = lists["servings"] | lists["dispensers"] | lists["any_liquid"] | lists["colours"]
        changing = (self._known - harmless) | lists["changing"]
        return Fit.DOUBTFUL if surplus & changing else Fit.SURPLUS

    def _stems(self, text: str) -> set[str]:
        return set(map(self.stem, self._wording.plain(text)))

    def _is_afterword(self, word: str) -> bool:
        """A participle or adverb that was taken for a noun: "the salt handed"."""
        return word.endswith(self._endings) and not self.has("compound_heads", [word])

    def _entry(self, thing: Object) -> _Entry:
        return self._entries(thing.name, thing.kind, thing.color, thing.contains, thing.aliases)

    def _describe(
        self, name: str, kind: str, color: str | None, contains: str | None, aliases: Sequence[str]
    ) -> _Entry:
        texts = [self._wording.plain(t) for t in (name, contains or "", color or "", *aliases)]
        pairs = {} if self.has("servings", [kind]) else self._pairs

        def stems(words: Sequence[str]) -> tuple[str, ...]:
            return tuple(self.stem(pairs.get(w, w)) for w in words if self._wording.mark(w) == w)

        joined = {}
        for text in texts:
            for start, end in combinations(range(len(text) + 1), 2):
                run = text[start:end]
                written = "".join(run)
                if stems(run[:1]):
                    joined[written if run[-1] in pairs else self.stem(written)] = stems(run)
        named, content, colour, *others = map(stems, texts)
        kind = self.stem(kind)
        titles = [named, content, (*content, kind) if content else (), *others]
        if kind in self._lists["named_by_content"]:
            titles.append(tuple(word for word in named if word != kind))
        words = {kind, *colour, *named, *content, *(word for alias in others for word in alias)}
        modifiers = {
            word
            for title in (named, content)
            for word, head in pairwise(title)
            if head in self._lists["compound_heads"]
        }
        loose = {sort for word in words - modifiers for sort in self._broader.get(word, ())}
        if content and self._lists["not_drinkable"].isdisjoint(content):
            loose |= self._lists["any_liquid"]
        return _Entry(
            tuple(frozenset(title) for title in titles if title),
            frozenset(words),
            frozenset({kind, *(title[-1] for title in titles if title)}),
            frozenset(modifiers - set(colour)),
            frozenset(loose | words),
            joined,
        )


def _fit(stems: Iterable[str], entry: _Entry) -> Fit:
    """Every word has to be the object's own."""
    wanted = frozenset(stems)
    if not wanted or not wanted <= entry.loose:
        return Fit.NONE
    if wanted in entry.titles:
        return Fit.WHOLE
    if wanted <= entry.modifiers:
        return Fit.NONE
    return Fit.PART if wanted <= entry.words else Fit.SORT
