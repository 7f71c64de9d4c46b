"""Where a load should go for each way of setting it down."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lami_bt.motion.actions import spots
from lami_bt.motion.actions.spots import Surface
from lami_bt.motion.primitives import Place
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import TABLE, Scene

HANDY_SHARE = 0.68  # of a person's reach
_WITHIN_M = 0.02
_ELSEWHERE_M = 0.15


@dataclass(frozen=True)
class PlacementGoal:
    """`cost` rates points (n, 2) in seconds of motion. It is infinite where they will not do."""

    surfaces: tuple[Surface, ...]  # each is tried only if those before it lead nowhere
    cost: Callable[[Array], Array]
    roomy_m: float = 0.06  # the gap to other things that it would like
    towards: str | None = None
    receiver: Person | None = None  # has to see it, and gets a knife handle first
    yaw: float | None = None  # the load's, if it has a preferred one
    exact: bool = False  # the one spot that it came from


def goal_for(place: Place, scene: Scene, load: Object, picked_from: Array) -> PlacementGoal:
    """`load` is where it is now."""
    table, target = (spots.table(scene),), scene.objects.get(place.on or "")
    if target:
        return PlacementGoal(_surfaces(target, load), _near(target.at, 4.0), 0.02, target.name)
    if place.near:
        person = scene.persons[place.near]
        return PlacementGoal(table, _handy(person, load), towards=person.name, receiver=person)
    if place.away_from:
        return PlacementGoal(table, _beyond(scene.persons[place.away_from], picked_from[:2, 3]))
    if place.on == TABLE:
        return PlacementGoal(table, _elsewhere(picked_from[:2, 3], load), roomy_m=0.16)
    return PlacementGoal(table, _near(load.at, 10.0), roomy_m=0.04)


def goals_back(scene: Scene, load: Object, picked_from: Array) -> list[PlacementGoal]:
    """Exactly where it stood, if what it stood on is still there, and else close by."""
    before = load.placed(picked_from)
    nearby = PlacementGoal(
        (spots.table(scene),), _near(before.at, 20.0), roomy_m=0.03, yaw=before.yaw
    )
    support = scene.support_of(before)
    if support is None:
        return [nearby]
    spot = Surface(support, before.at, (0.0, 0.0), overhang=True)
    return [replace(nearby, surfaces=(spot,), exact=True), nearby]


def goal_between(scene: Scene, middle: Array) -> PlacementGoal:
    """For a load that is only set down to be taken again."""
    return PlacementGoal((spots.table(scene),), _near(tuple(middle), 8.0), roomy_m=0.14)


def _surfaces(target: Object, load: Object) -> tuple[Surface, ...]:
    """A load is lowered to a bin's floor if it can be. Only what cannot spill is let go higher."""
    if target.traits.takes != "in":
        return (spots.top_of(target),)
    depth = target.size[2]
    heights = [0.0] if load.level > 0 else [0.0, depth / 2, max(depth - 0.015, depth / 2)]
    return tuple(spots.inside(target, height) for height in heights)


def _distance(points: Array, to: tuple[float, ...] | Array) -> Array:
    distances: Array = np.hypot(points[:, 0] - to[0], points[:, 1] - to[1])
    return distances


def _near(point: tuple[float, ...], per_m: float) -> Callable[[Array], Array]:
    return lambda points: per_m * _distance(points, point)


def _handy(person: Person, load: Object) -> Callable[[Array], Array]:
    def cost(points: Array) -> Array:
        away = _distance(points, person.at)
        costs = 12 * np.abs(away - HANDY_SHARE * min(person.reach, 0.7))
        costs += 3 * _distance(points, person.ahead(HANDY_SHARE * person.reach, 0.0, 0.0))
        return np.where(away < person.reach - _WITHIN_M, costs + _distance(points, load.at), np.inf)

    return cost


def _beyond(person: Person, origin: Array) -> Callable[[Array], Array]:
    """Out of their reach if the table allows, and clearly further away in any case."""
    least = math.dist(person.at, origin) + 0.1

    def cost(points: Array) -> Array:
        away = _distance(points, person.at)
        costs = 3 * _distance(points, origin) + 10 * np.maximum(person.reach + 0.1 - away, 0.0)
        return np.where(away > least, costs + 10 * (away < person.reach + _WITHIN_M), np.inf)

    return cost


def _elsewhere(origin: Array, load: Object) -> Callable[[Array], Array]:
    def cost(points: Array) -> Array:
        moved = _distance(points, origin)
        costs = 1.5 * moved + 15 * np.maximum(0.3 - moved, 0.0)
        return np.where(moved > max(_ELSEWHERE_M, 2 * load.radius), costs, np.inf)

    return cost
