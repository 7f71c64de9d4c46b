"""Turns a file's steps into the room's actions, with every name checked at its point in time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lami_bt.scenario.expect import Expectation
from lami_bt.scenario.file import Phase, StepEntry
from lami_bt.scenario.layout import stood, with_person
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Object, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import TABLE, Scene
from lami_bt.sim.gestures import GESTURE_S, aim, check_straining, target_name
from lami_bt.sim.handling import check_giving, check_lifting, check_pouring
from lami_bt.sim.lines import parse_line


@dataclass(frozen=True)
class Action:
    """A method of the simulated room, and its arguments."""

    verb: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class ScriptStep:
    number: int  # from 1
    actions: tuple[Action, ...] = ()
    wait_s: float = 0.0
    during: Phase | None = None
    after_s: float | None = None
    expect: Expectation | None = None


class Rehearsal:
    """Goes through the steps in order, without a robot. Each mistake is a LamiError."""

    def __init__(self, scene: Scene, entries: list[StepEntry]) -> None:
        self._scene = scene
        self._unmoved = scene  # the objects that are sure to be where the file put them
        self._cast = {*scene.persons, *(name for e in entries for name in e.arrives or ())}

    def actions(self, entry: StepEntry) -> tuple[Action, ...]:
        actions = tuple(Action(verb, tuple(rest)) for verb, *rest in self._read(entry))
        still = entry.expect and (entry.expect.silent or entry.expect.arms_rest)
        if not entry.moves and not (entry.say and still):
            self._unmoved = Scene.of(*(o for o in self._unmoved.objects.values() if o.fixed))
        return actions

    def expectation(self, expect: Expectation) -> Expectation:
        """It may name anybody in the scenario, since it is judged later than its step begins."""
        objects, persons = self._scene.objects, sorted(self._cast)
        named = {
            key: {
                self._object(name).name: resolve(to, valid, what)
                for name, to in getattr(expect, key).items()
            }
            for key, valid, what in (
                ("hands_over", persons, "person"),
                ("sets_down", persons, "person"),
                ("delivers", persons, "person"),
                ("holds_for", persons, "person"),
                ("puts", [*objects, TABLE], "object"),
                ("puts_beside", [*objects, *persons], "person or object"),
            )
        }
        for key in ("fills", "puts_at"):
            named[key] = {self._object(name).name: to for name, to in getattr(expect, key).items()}
        return expect.model_copy(update=named)

    def _read(self, entry: StepEntry) -> Iterator[tuple[Any, ...]]:
        if entry.say is not None:
            said = parse_line(entry.say, self._scene)
            yield "says", said.speaker, said.addressee, said.words
        for verb, loads in (("holds", entry.holds), ("puts_down", entry.puts_down)):
            for person, names in (loads or {}).items():
                yield from ((verb, self._person(person), self._load(name).name) for name in names)
        for person, (name, to) in (entry.gives or {}).items():
            check_giving(self._person(person), self._person(to))
            yield "gives", self._person(person), self._load(name).name, self._person(to)
        for person, (source, target) in (entry.pours or {}).items():
            vessel, glass = self._load(source), self._object(target)
            check_pouring(vessel, glass)
            yield "pours", self._person(person), vessel.name, glass.name
        seconds = GESTURE_S if entry.for_ is None else entry.for_
        yield from ((*gesture, seconds) for gesture in self._gestures(entry))
        yield from self._moves(entry.moves or {})
        for person, (x, y, *_) in (entry.arrives or {}).items():
            self._scene = with_person(self._scene, Person(person, (x, y)))
            yield "arrives", person, (x, y)
        for person in map(self._person, entry.leaves or ()):
            self._scene = self._scene.without(person)
            yield "leaves", person

    def _gestures(self, entry: StepEntry) -> Iterator[tuple[Any, ...]]:
        for person, point in (entry.reaches or {}).items():
            yield "reaches", self._person(person), vec3(point)
        for verb, targets in (("points", entry.points), ("looks_at", entry.looks_at)):
            for name, target in (targets or {}).items():
                person = self._person(name)
                if isinstance(target, str):
                    yield verb, person, target_name(self._scene, person, target)
                else:
                    yield verb, person, aim(self._scene, person, target)[:2]
        for name, wanted in (entry.strains or {}).items():
            person, thing = self._person(name), self._load(wanted).name
            if thing in self._unmoved.objects:
                check_straining(self._scene.persons[person], self._unmoved.objects[thing])
            yield "strains", person, thing
        for verb, loads in (("holds_up", entry.holds_up), ("drinks", entry.drinks)):
            for person, name in (loads or {}).items():
                yield verb, self._person(person), self._load(name).name
        for verb in ("searches", "stretches", "gesticulates", "looks_around"):
            yield from ((verb, self._person(person)) for person in getattr(entry, verb) or ())

    def _moves(self, places: dict[str, list[float]]) -> Iterator[tuple[Any, ...]]:
        moved = [replace(self._object(name), at=vec3([*at, 0.0])) for name, at in places.items()]
        known = self._unmoved
        riders = [o.name for t in moved for o in known.resting_on(known.objects.get(t.name, t))]
        self._unmoved = known.without(*riders, *(thing.name for thing in moved))
        for thing in moved:
            self._unmoved = self._unmoved.with_(stood(self._unmoved, thing))
            yield "moves", thing.name, self._unmoved.objects[thing.name].at

    def _person(self, name: str) -> str:
        return resolve(name, self._scene.persons, "person")

    def _object(self, name: str) -> Object:
        objects = self._scene.objects
        aliases = {thing.name: thing.aliases for thing in objects.values()}
        return objects[resolve(name, objects, "object", aliases=aliases)]

    def _load(self, name: str) -> Object:
        check_lifting(self._object(name))
        return self._object(name)
