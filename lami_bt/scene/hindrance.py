"""What keeps a person from helping: being busy, or not seeing or reaching the object."""

import math
from dataclasses import dataclass
from typing import Literal

from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.scene.sight import sight


@dataclass(frozen=True)
class Busy:
    cause: Literal["activity", "hands_full", "pouring"]
    holds: tuple[str, ...]
    activity: str | None = None


@dataclass(frozen=True)
class Hindrance:
    """False if nothing hinders the person."""

    busy: Busy | None
    hidden_by: str | None
    out_of_reach: bool

    def __bool__(self) -> bool:
        return bool(self.busy or self.hidden_by or self.out_of_reach)


def can_reach(person: Person, thing: Object) -> bool:
    """Measured level, from the seat to the middle of the object."""
    distance = round(math.dist(person.at, thing.at[:2]), 9)  # so that just 0.7 m is within 0.7 m
    return thing.held_by == person.name or distance <= person.reach


def busy(scene: Scene, person: Person) -> Busy | None:
    """Holding one glass is not busy."""
    held = scene.held_by(person.name)
    names = tuple(o.name for o in held)
    if person.pouring:
        return Busy("pouring", names)
    for thing in held:
        if thing.activity:
            return Busy("activity", names, thing.activity)
    return Busy("hands_full", names) if len(held) >= 2 else None


def hindrance(scene: Scene, person: Person, thing: Object) -> Hindrance:
    """What keeps the person from fetching the object."""
    hidden_by = sight(scene, person, thing).hidden_by
    return Hindrance(busy(scene, person), hidden_by, not can_reach(person, thing))
