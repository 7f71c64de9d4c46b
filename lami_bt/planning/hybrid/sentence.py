"""What a sentence has in it, whatever it means, and what a reader makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lami_bt.phrases import Phrases
from lami_bt.planning.rules import Description, Intent
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.wording import PERSON, bare
from lami_bt.scene.events import Event
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene

MAX_CHARACTERS = 500  # a speech is no request

Source = Literal["both", "model", "reader", "doubt"]


@dataclass(frozen=True)
class Interpretation:
    intents: Sequence[Intent]
    plain: str  # for the record
    source: Source = "reader"
    idle: float = 0.0  # the probability that the speaker wants nothing of the table


@dataclass(frozen=True)
class Sentence:
    phrases: Phrases
    lexicon: Lexicon
    scene: Scene
    event: Event
    before: str = ""  # the lines before it, the robot's too
    question: str = ""  # the open question that it may answer
    answers_robot: bool = False
    earlier: Description | None = None  # what was last asked for

    @property
    def invited(self) -> bool:
        return self.event.addressee == ROBOT or self.answers_robot

    @property
    def readable(self) -> bool:
        return 0 < len(self.event.words.strip()) <= MAX_CHARACTERS

    def marked(self, text: str) -> list[str]:
        """Its words in plain spelling, each with the mark of its class."""
        return " ".join(self.lexicon.wording.sentences(text, list(self.scene.persons))).split()

    @cached_property
    def _marked(self) -> list[str]:
        return self.marked(self.event.words)

    @cached_property
    def named(self) -> list[Description]:
        """Each longest run of words that fits an object."""
        things, persons = self.scene.objects.values(), list(self.scene.persons)
        found = self.lexicon.mentions(self.event.words, things, persons)
        return [*dict.fromkeys(Description(tuple(m.words.split()), text=m.words) for m in found)]

    @cached_property
    def persons(self) -> list[str]:
        """Those that it names, beside the speaker and the addressee."""
        names = list(self.scene.persons)
        named = dict.fromkeys(names[int(w[1:])] for w in self._marked if w[0] == PERSON)
        return [name for name in named if name not in (self.event.person, self.event.addressee)]

    def has(self, kind: str) -> bool:
        """Whether it has a word of that list under `hybrid` in the phrases."""
        return not set(map(bare, self._marked)).isdisjoint(self.phrases.words(f"hybrid.{kind}"))

    def heard(self, words: Sequence[str]) -> tuple[str, ...]:
        stems = {self.lexicon.stem(bare(word)) for word in self._marked}
        return tuple(word for word in words if self.lexicon.stem(word) in stems)

    def is_here(self, said: Description | None) -> bool:
        """Whether it needs no name, or has one that fits an object."""
        if said is None or not said.words:
            return True
        lexicon = self.lexicon
        words = [word for word in said.words if lexicon.stem(word) not in lexicon.selecting]
        words = [*lexicon.without("anything", words)]
        return not words or bool(self.fitting(words))

    def fitting(self, words: Sequence[str], *, best: bool = True) -> list[Object]:
        return self.lexicon.fitting(words, self.scene.objects.values(), best=best)
