"""Which objects in the scene a description stands for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lami_bt.planning.rules.intent import CLAIMS, Description
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.planning.rules.memory import Memory, PersonRequest
from lami_bt.planning.rules.naming import EXTREMES, ORDINALS, SELECTORS, Fit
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
        if said.excepted:
            spared = {o.name for other in said.excepted for o in self.spared(other, said)}
            found = self.find(replace(said, excepted=()), among, best=best)
            return [thing for thing in found if thing.name not in spared]
        if said.names is not None:
            named = {thing.name: thing for thing in things}
            return [named[name] for name in said.names if name in named]
        if among is None and self._only_selects(said):
            return []
        if self.lexicon.is_everything(said):
            things = things if self.request.invited else []
        elif said.words:
            best = best and not (said.other or said.every or said.owner or said.relation)
            # "There is no brown sugar" may well be true of a table with sugar on it.
            act = self.request.intent.act
            exactly = act in CLAIMS or (act == "exists" and not self.request.invited)
            least = Fit.SORT if exactly else Fit.SURPLUS
            many = self.means_many(said) and not exactly
            words = self.lexicon.without_stand_in(said.words, things)
            plural = self.lexicon.all_of(words, things, least) if many else []
            things = plural or self._by_words(words, things, best, least)
        elif among is None and not (said.relation or said.owner):
            things = self._spoken_of(said)
        if said.other:
            things = prefer(things, lambda thing: thing.name not in self.memory.topic)
        if said.relation:
            things = self._placed(said, things)
        if said.owner and (owner := self.person(said.owner)):
            things = self.owned(owner, things)
        return things

    def spared(self, exception: Description, said: Description) -> list[Object]:
        """All that the exception to a description may mean."""
        others = self.find(replace(said, excepted=()))
        if exception.is_pronoun and not exception.owner:
            return [] if exception.pointing else self.find(exception)
        return self.find(exception, others, best=False) or self.find(exception, best=False)

    def is_clear(self, exception: Description, said: Description) -> bool:
        """Whether every word of an exception is understood. "Dowel 2 3" is not just dowel 2."""
        spared = self.spared(exception, said)
        if exception.names is not None or not exception.words:
            return bool(spared) and not (exception.is_pronoun and exception.count)
        words = self.lexicon.without_stand_in(exception.words, spared)
        return bool(spared and self._by_words(words, spared, False, Fit.SORT))

    def means_many(self, said: Description) -> bool:
        return said.every or (said.count or 0) > 1 or self.lexicon.is_plural(said.words)

    def is_given(self, thing: Object) -> bool:
        """Whether somebody has it, or the robot has brought it to them."""
        return not self.scene.persons.keys().isdisjoint(
            (thing.held_by, self.memory.sent.get(thing.name))
        )

    def numbered(self, said: Description | None) -> Description | None:
        """A number that is part of a name counts nothing: "the two of clubs", "the 6 mm drill"."""
        if not (said and said.count and said.words) or said.every or said.names is not None:
            return said
        words = (str(said.count), *said.words)
        for thing in self.lexicon.fitting(words, self.scene.objects.values()):
            leads = any(
                self.lexicon.number(first) == said.count and said.words[0] in rest
                for first, *rest in filter(None, map(name_words, (thing.name, *thing.aliases)))
            )
            if leads or (said.definite and not self.lexicon.is_plural(said.words)):
                return replace(said, words=words, count=None)
        return said

    def guessed(self, said: Description | None) -> Description | None:
        """With the objects that it may mean as doubtful names, if it fits none for sure."""
        said = self.numbered(said)
        if (
            said is None
            or said.names is not None
            or not said.words
            or self.lexicon.is_everything(said)
        ):
            return said
        if self.find(Description(said.words)):
            return said
        things = list(self.scene.objects.values())
        least = Fit.REMOTE if self.request.invited else Fit.DOUBTFUL
        words = self.lexicon.without_stand_in(said.words, things)
        if not (found := self._by_words(words, things, True, least)):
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
        selectors = [name for name in SELECTORS if self.lexicon.has(name, words)]
        for name in selectors:
            words = self.lexicon.without(name, words)
        if words:
            things = self._by_words(words, things, False, least) if selectors else []
        else:  # "the long one"
            things = prefer(things, lambda thing: thing.name in self.memory.group)
            things = prefer(things, lambda thing: not self.is_given(thing))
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
        measures: dict[str, Callable[[Object], float]] = {
            "big": lambda thing: math.prod(thing.size),
            "long": lambda thing: max(thing.size),
            "thick": lambda thing: min(thing.size),
            "top": lambda thing: thing.at[2],
            "left": lambda thing: leftness(person, thing),
            "far": lambda thing: math.dist(person.at, thing.at[:2]),
        }
        scores = [*map(measures[EXTREMES.get(selector, selector)], things)]
        top = min(scores) if selector in EXTREMES else max(scores)
        tied = [o for o, score in zip(things, scores, strict=True) if math.isclose(score, top)]
        return prefer(tied, lambda thing: self.lexicon.has(selector, name_words(thing.name)))

    def _spoken_of(self, said: Description) -> list[Object]:
        objects = self.scene.objects
        topic = [objects[name] for name in self.memory.topic if name in objects]
        group = [objects[name] for name in self.memory.group if name in objects]
        if len(group) < 2 or not set(self.memory.topic) <= set(self.memory.group):
            kinds = {thing.kind for thing in topic}
            group = [thing for thing in objects.values() if thing.kind in kinds]
        if said.other:
            return [thing for thing in group if thing not in topic]
        shown = self.scene.held_by(self.request.speaker)
        if said.pointing and shown and self.request.intent.act != "bring":
            return [thing for thing in shown if thing in topic] or shown
        one_too = said.any_one and not said.pointing and len(self.memory.group) > 1
        one_too = one_too and all(map(self.is_given, topic))  # "give me one"
        if topic and (one_too or (said.count or 1 + said.every) > len(topic)):
            return group
        if said.pointing and self.request.invited and not said.every:
            topic = [thing for thing in topic if not self.is_given(thing)]
        carried = self.scene.held_by(ROBOT) if self.request.invited else []
        if topic:
            carried = [thing for thing in carried if thing.name != self.memory.held_still]
        return topic if len(topic) > 1 and (said.every or said.count) else carried or topic

    def _is_here_anyway(self, said: Description, place: Description) -> bool:
        """People forget where the wallet lies, but "water from a well" is not the water here."""
        particular = said.definite and place.definite
        named = bool(said.words) and not self.lexicon.is_everything(said)
        return named and (self.request.invited or particular)

    def _placed(self, said: Description, things: list[Object]) -> list[Object]:
        if said.landmark and said.relation in ("with", "without"):
            having = self.lexicon.fitting(said.landmark.words, things)
            return having if said.relation == "with" else [o for o in things if o not in having]
        if said.landmark is None:
            if (person := self.person(said.beside)) is None:
                return things
            places = [self.scene.persons[person].at]
            there = [thing for thing in things if can_reach(self.scene.persons[person], thing)]
        else:
            if not (marks := self.find(said.landmark)):
                return things if self._is_here_anyway(said, said.landmark) else []
            viewer = self.scene.persons.get(self.request.speaker)
            things = [thing for thing in things if thing not in marks] or things
            there = [
                thing
                for thing in things
                if any(stands(self.scene, thing, said.relation, m, viewer) for m in marks[:4])
            ]
            things = there or things
            places = [mark.at[:2] for mark in marks]
        if said.every:
            return there
        if self.means_many(said) and there:
            return there
        return sorted(things, key=lambda o: min(math.dist(o.at[:2], at) for at in places))[:1]
