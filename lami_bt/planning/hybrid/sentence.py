"""What a sentence has in it, whatever it means: its words, and the things and people it names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lami_bt.phrases import Phrases
from lami_bt.planning.rules import Description
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.wording import PERSON, Wording, bare
from lami_bt.scene.events import Event
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene

_LONGEST_NAME = 4


@dataclass(frozen=True)
class Vocabulary:
    phrases: Phrases
    wording: Wording
    lexicon: Lexicon

    @classmethod
    def of(cls, phrases: Phrases) -> "Vocabulary":
        return cls(phrases, Wording(phrases), Lexicon(phrases))


@dataclass(frozen=True)
class Sentence:
    vocabulary: Vocabulary
    scene: Scene
    event: Event
    question: str = ""  # the open question that it may answer
    answers_robot: bool = False
    earlier: Description | None = None  # what was last asked for

    @property
    def invited(self) -> bool:
        return self.event.addressee == ROBOT or self.answers_robot

    @cached_property
    def _marked(self) -> list[str]:
        sentences = self.vocabulary.wording.sentences(self.event.words, list(self.scene.persons))
        return ", ".join(sentences).split()

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(self.vocabulary.lexicon.stem(bare(word)) for word in self._marked)

    @cached_property
    def named(self) -> list[Description]:
        """Each longest run of words that fits an object."""
        found = []
        for is_noun, group in groupby(self._marked, lambda word: word[0].isalnum()):
            run = tuple(group) if is_noun else ()
            while run:
                lengths = range(min(len(run), _LONGEST_NAME), 0, -1)
                name = next((run[:n] for n in lengths if self._is_name(run[:n])), ())
                found += [Description(name, text=" ".join(name))] if name else []
                run = run[len(name) or 1 :]
        return list(dict.fromkeys(found))

    @cached_property
    def persons(self) -> list[str]:
        """Those that it names, beside the speaker and the addressee."""
        names = list(self.scene.persons)
        named = dict.fromkeys(names[int(w[1:])] for w in self._marked if w[0] == PERSON)
        return [name for name in named if name not in (self.event.person, self.event.addressee)]

    def has(self, kind: str) -> bool:
        """Whether it has a word of that list under `hybrid` in the phrases."""
        listed = self.vocabulary.phrases.words(f"hybrid.{kind}")
        return not {bare(word) for word in self._marked}.isdisjoint(listed)

    def heard(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(word for word in words if self.vocabulary.lexicon.stem(word) in self._stems)

    def fitting(self, words: Sequence[str], *, best: bool = True) -> list[Object]:
        return self.vocabulary.lexicon.fitting(words, self.scene.objects.values(), best=best)

    def _is_name(self, words: Sequence[str]) -> bool:
        lexicon = self.vocabulary.lexicon
        if lexicon.has("padding", [words[0], words[-1]]) or lexicon.has("any_liquid", words):
            return False
        return bool(self.fitting(words))
