"""Which objects a few words fit: by name, alias, colour, kind and content."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.intent import Description
from lami_bt.planning.rules.naming import MAX_NAME_WORDS, Fit, Naming, Nouns
from lami_bt.planning.rules.wording import MARKS, PERSON, bare
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Object


@dataclass(frozen=True)
class Mention:
    """Words of a sentence, in lower case and plain spelling, and the objects that they name."""

    words: str
    things: tuple[Object, ...]
    doubtful: bool
    several: bool = False  # a plural, or after "a", "all" or a number: no single one is meant


def _is_of(words: Sequence[str], index: int) -> bool:
    return [*map(bare, words[index : index + 1])] == ["of"]


def _ranked(
    words: Sequence[str], namings: Sequence[tuple[Object, Naming]]
) -> list[tuple[Fit, Object]]:
    """Where there is a thing of the kind that the words end in, its box is not meant."""
    fits = [(n.fit(stems := n.respelled(words)), o, n, stems) for o, n in namings]
    fits = [entry for entry in fits if entry[0]]
    if any(stems[-1] in naming.kinds for _, _, naming, stems in fits):
        return [(fit, o) for fit, o, n, stems in fits if fit == Fit.SORT or stems[-1] in n.nouns]
    return [(fit, thing) for fit, thing, _, _ in fits]


class Lexicon(Nouns):
    def __init__(self, phrases: Phrases) -> None:
        super().__init__(phrases)
        self._endings = tuple(phrases.words("things.endings"))
        self._namings = lru_cache(maxsize=1024)(partial(Naming, self))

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
        namings = [(thing, self._naming(thing)) for thing in things]
        trimmed = self.without("padding", words)
        if len(trimmed) > 1 and self._is_afterword(trimmed[-1]):
            trimmed = trimmed[:-1]
        for attempt in dict.fromkeys((tuple(words), trimmed, self.without("dispensers", trimmed))):
            ranked = _ranked(attempt, namings)
            if top := max((fit for fit, _ in ranked), default=Fit.NONE):
                return top, [o for fit, o in ranked if fit == top or (fit and not best)]
        if least <= Fit.SURPLUS:
            rough = [(naming.rough_fit(words), thing) for thing, naming in namings]
            closest = max((fit for fit, _ in rough), default=(Fit.NONE, 0))
            if closest[0] >= least:
                return closest[0], [thing for fit, thing in rough if fit == closest]
        return Fit.NONE, []

    def is_everything(self, said: Description) -> bool:
        return said.every and len(said.words) == 1 and self.has("anything", said.words)

    def without_stand_in(self, words: Sequence[str], things: Sequence[Object]) -> Sequence[str]:
        """ "The red one" is something red, but in "dowel one" it is a number."""
        if len(words) < 2 or not self.has("stand_in", words[-1:]):
            return words
        noun = self.stem(words[-2])
        numbered = any(noun in self._naming(o).nouns for o in self.fitting(words, things))
        numbered |= any(noun in self._naming(thing).kinds for thing in things)
        numbered |= self.has("parts", [noun]) or self.has("vessels", [noun])
        return words if numbered and not self.is_plural(words) else words[:-1]

    def all_of(self, words: Sequence[str], things: Sequence[Object], least: Fit) -> list[Object]:
        """For a plural: "the dowels" are the long dowel too, but "the cans" are not the bin."""
        fit, best = self.match(words, things, least=least)
        if fit == Fit.WHOLE and all(name_words(o.name)[-1:] == tuple(words[-1:]) for o in best):
            return best  # the one that is called `chips`
        found = self.match(words, things, best=False, least=least)[1]
        return [o for o in found if self.match(words, [o], least=least)[0] > Fit.SORT] or found

    def mentions(
        self, text: str, things: Iterable[Object], persons: Sequence[str] = ()
    ) -> list[Mention]:
        """Each longest run of words that names objects, in order. Names of `persons` never do."""
        things = list(things)
        marked = ", ".join(self.wording.sentences(text, persons)).split()
        found, start = [], 0
        while start < len(marked):
            introduced = start > 0 and marked[start - 1][0] == MARKS["determiners"]
            runs = (
                marked[start : start + n]
                for n in range(min(MAX_NAME_WORDS, len(marked) - start), 0, -1)
            )
            mention = next(filter(None, (self._mention(r, things, introduced) for r in runs)), None)
            end = start + (len(mention.words.split()) if mention else 1)
            beside = [*marked[start - 1 : start], *marked[end + 1 : end + 2] * _is_of(marked, end)]
            if mention and not self._is_another(mention, beside):
                before = [bare(word) for word in marked[max(start - 2, 0) : start]]
                counted = self.has("quantities", before[-1:]) or any(map(self.number, before))
                several = counted or self.is_plural(mention.words.split())
                found.append(replace(mention, several=several))
            start = end
        return found

    def _is_another(self, mention: Mention, beside: Sequence[str]) -> bool:
        """With no vinegar here, "the vinegar bottle" is not just any bottle."""
        distinctive = self.known | self.lists["colours"]
        return self.has("vessels", mention.words.split()) and any(
            self.stem(word) in distinctive and not self.fitting([word], mention.things)
            for word in beside
        )

    def _mention(self, run: list[str], things: list[Object], introduced: bool) -> Mention | None:
        """`introduced` is whether a word such as "the" comes before it."""
        if not run[0].isalnum() or any(word[0] in f",{PERSON}" for word in run):
            return None
        words = [bare(word) for word in run]
        namings = [(thing, self._naming(thing)) for thing in things]
        if words != run:
            # "Salt and pepper" is two things, unless one has that very name.
            joined = self.stem("".join(words))
            whole = tuple(thing for thing, naming in namings if joined in naming.joined)
            return Mention(" ".join(words), whole, False) if whole else None
        fits = _ranked(words, namings)
        if not (top := max((fit for fit, _ in fits), default=Fit.NONE)):
            slips = [o for o, n in namings if introduced and n.fit(n.respelled(words, slips=True))]
            return Mention(" ".join(words), tuple(slips), True) if slips else None
        found = tuple(thing for fit, thing in fits if fit == top)
        stems = set(map(self.stem, words))
        if top < Fit.WHOLE and stems <= self.lists["any_liquid"] | self.selecting:
            return None
        headed = top != Fit.PART or any(
            naming.heads.intersection(naming.respelled(words))
            for naming in map(self._naming, found)
        )
        is_noun = introduced or (headed and not stems <= self.lists["also_verbs"])
        return Mention(" ".join(words), found, False) if is_noun else None

    def _is_afterword(self, word: str) -> bool:
        """A participle or adverb that was taken for a noun: "the salt handed"."""
        return word.endswith(self._endings) and not self.has("compound_heads", [word])

    def _naming(self, thing: Object) -> Naming:
        details = (thing.color, thing.contains, thing.aliases, thing.traits)
        return self._namings(thing.name, thing.kind, *details)
