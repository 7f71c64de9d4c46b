"""Which objects in the scene a description stands for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lami_bt.planning.rules.intent import CLAIMS, Description
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.memory import Memory, PersonRequest
from lami_bt.planning.rules.naming import ORDINALS, SELECTORS, Fit
from lami_bt.planning.rules.places import leftness, stands
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene

CLEARLY_NEARER_M = 0.1
EMPTY_LEVEL = 0.02


def has_liquid(thing: Object) -> bool:
    return thing.contains is not None and thing.level > EMPTY_LEVEL


def prefer(things: list[Object], test: Callable[[Object], object]) -> list[Object]:
    return [thing for thing in things if test(thing)] or things


@dataclass(frozen=True)
class Grounding:
    """Descriptions as the speaker of one request means them."""

    lexicon: Lexicon
    memory: Memory
    scene: Scene
    request: PersonRequest

    def person(self, who: str | None) -> str | None:
        return self.memory.person(who, self.request, self.scene)

    def find(
        self, said: Description, among: Sequence[Object] | None = None, *, best: bool = True
    ) -> list[Object]:
        """All that fit equally well. With `best` off, also those that fit less well."""
        things = list(self.scene.objects.values() if among is None else among)
        if said.names is not None:
            return [thing for thing in things if thing.name in said.names]
        if among is None and self._only_selects(said):
            return []
        if said.words:
            best = best and not (said.other or said.every or said.owner or said.relation)
            # "There is no brown sugar" may well be true of a table with sugar on it.
            act = self.request.intent.act
            exactly = act in CLAIMS or (act == "exists" and not self.request.invited)
            least = Fit.SORT if exactly else Fit.SURPLUS
            things = self._by_words(said.words, things, best, least)
        elif among is None and not (said.relation or said.owner):
            things = self._spoken_of(said)
        if said.other:
            things = prefer(things, lambda thing: thing.name not in self.memory.topic)
        if said.relation:
            things = self._placed(said, things)
        if said.owner and (owner := self.person(said.owner)):
            things = self.owned(owner, things)
        return things

    def guessed(self, said: Description | None) -> Description | None:
        """With the objects that it may mean as doubtful names, if it fits none for sure."""
        if said is None or said.names is not None or not said.words:
            return said
        if self.find(Description(said.words)):
            return said
        things = list(self.scene.objects.values())
        least = Fit.REMOTE if self.request.invited else Fit.DOUBTFUL
        if not (found := self._by_words(said.words, things, True, least)):
            return said
        return replace(said, names=tuple(thing.name for thing in found), doubtful=True)

    def owned(self, owner: str, things: list[Object]) -> list[Object]:
        """What they hold, else what they last had, else what stands clearly nearest to them."""
        person, owners = self.scene.persons[owner], self.memory.owners
        for mine in (
            [thing for thing in things if thing.held_by == owner],
            self.lexicon.fitting(name_words(owner), things),
            [thing for thing in things if owners.get(thing.name) == owner and not thing.held_by],
        ):
            if mine:
                return mine
        things = prefer(things, lambda thing: not thing.held_by and thing.name not in owners)
        near = [o for o in things if can_reach(person, o) or self._nearest_person(o) == owner]
        gaps = [math.dist(person.at, thing.at[:2]) for thing in near]
        nearest = [o for o, d in zip(near, gaps, strict=True) if d < min(gaps) + CLEARLY_NEARER_M]
        return nearest or things

    def _only_selects(self, said: Description) -> bool:
        """A bare "second" picks from options that were given, and "give me a second" has none."""
        return len(said.words) == 1 and any(self.lexicon.has(s, said.words) for s in SELECTORS)

    def _nearest_person(self, thing: Object) -> str:
        return min(self.scene.persons.values(), key=lambda p: math.dist(p.at, thing.at[:2])).name

    def _by_words(
        self, words: Sequence[str], things: list[Object], best: bool, least: Fit
    ) -> list[Object]:
        if found := self.lexicon.match(words, things, best=best, least=least)[1]:
            return found
        # "The red one" is something red, but "glass one" is not just any glass.
        if self.lexicon.has("stand_in", words[-1:]) and not self.lexicon.has("vessels", words):
            return self._by_words(words[:-1], things, best, least)
        selectors = [name for name in SELECTORS if self.lexicon.has(name, words)]
        for name in selectors:
            words = self.lexicon.without(name, words)
        if words:
            things = self._by_words(words, things, best, least) if selectors else []
        for name in selectors:
            things = self._selected(name, things) if things else []
        return things

    def _selected(self, selector: str, things: list[Object]) -> list[Object]:
        if selector in ORDINALS:
            return things[ORDINALS[selector] :][:1]
        if selector in ("empty", "full"):
            full = selector == "full"
            return [o for o in things if o.traits.container and has_liquid(o) == full]
        person = self.scene.persons.get(self.request.speaker)
        if person is None:
            return things
        if selector == "middle":
            return sorted(things, key=lambda o: leftness(person, o))[1:-1] or things
        if selector in ("big", "small"):
            scores = [math.prod(thing.size) for thing in things]
        elif selector in ("left", "right"):
            scores = [leftness(person, thing) for thing in things]
        else:
            scores = [math.dist(person.at, thing.at[:2]) for thing in things]
        top = max(scores) if selector in ("big", "left", "far") else min(scores)
        return [o for o, score in zip(things, scores, strict=True) if math.isclose(score, top)]

    def _spoken_of(self, said: Description) -> list[Object]:
        objects = self.scene.objects
        topic = [objects[name] for name in self.memory.topic if name in objects]
        if said.other:
            kinds = {thing.kind for thing in topic}
            return [o for o in objects.values() if o.kind in kinds and o not in topic]
        return (self.request.invited and self.scene.held_by(ROBOT)) or topic

    def _is_here_anyway(self, said: Description, place: Description) -> bool:
        """People forget where the wallet lies, but "water from a well" is not the water here."""
        particular = said.definite and place.definite
        return bool(said.words) and (self.request.invited or particular)

    def _placed(self, said: Description, things: list[Object]) -> list[Object]:
        if said.landmark and said.relation in ("with", "without"):
            having = self.lexicon.fitting(said.landmark.words, things)
            return having if said.relation == "with" else [o for o in things if o not in having]
        if said.landmark is None:
            if (person := self.person(said.beside)) is None:
                return things
            places = [self.scene.persons[person].at]
        else:
            if not (marks := self.find(said.landmark)):
                return things if self._is_here_anyway(said, said.landmark) else []
            viewer = self.scene.persons.get(self.request.speaker)
            things = [thing for thing in things if thing not in marks] or things
            things = prefer(
                things,
                lambda o: any(stands(self.scene, o, said.relation, m, viewer) for m in marks[:4]),
            )
            places = [mark.at[:2] for mark in marks]
        if said.every:
            return things
        return sorted(things, key=lambda o: min(math.dist(o.at[:2], at) for at in places))[:1]
