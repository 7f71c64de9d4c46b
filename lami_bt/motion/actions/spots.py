"""Where a load can be set down, and where it should go for each way of setting it down."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lami_bt.motion.primitives import Place
from lami_bt.scene.kinds import BIN_WALL_M
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import TABLE, Scene

EDGE_M = 0.02  # from the table's edge
GAP_M = 0.01  # from other things, at least
_GRID_M, _FINE_M = 0.03, 0.01
_RIM_M = 0.004
_LEVEL_M, _THIN_M = 0.0001, 0.02
_OUTLINE = np.array(
    [(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, -0.5, 0, 0.5, 1) if 1 in (abs(x), abs(y))]
)

HANDY_SHARE = 0.68  # of a person's reach
_WITHIN_M = 0.02
_ELSEWHERE_M = 0.15
BESIDE_M = 0.08  # the widest gap to what a load is put beside
AT_M = 0.08  # the furthest from a spot that was asked for
_NEIGHBOURLY_M = 0.03
_PILES = 3  # that are tried


@dataclass(frozen=True)
class Surface:
    """A level rectangle that a load may stand on."""

    name: str
    centre: tuple[float, float, float]
    half: tuple[float, float]
    yaw: float = 0.0
    overhang: bool = False  # whether a load may stick out over its edge
    pile: bool = False  # a load should lie as what is under it does

    def points(self, load: Object, spot: tuple[float, float] | None = None) -> Array:
        """A grid (n, 3) of places for the middle of the load's underside. Finer around a `spot`."""
        narrow = min(load.size[:2]) / 2
        room = np.subtract(self.half, narrow)
        if room.min() < 0 and not self.overhang:
            return np.empty((0, 3))
        room = np.maximum(room, 0)
        if spot is None:
            local = _grid(room, min(max(room.max() / 10, _FINE_M), _GRID_M))
        else:
            local = _grid(np.full(2, AT_M), _FINE_M)
            local += np.subtract(spot, self.centre[:2]) @ _turn(self.yaw)
            local = local[(np.abs(local) <= room).all(axis=1)]
        flat = local @ _turn(self.yaw).T + self.centre[:2]
        return np.column_stack([flat, np.full(len(flat), self.centre[2])])

    def inset(self, points: Array) -> Array:
        """How far each point (..., 2) is inside the edge."""
        local = (points - self.centre[:2]) @ _turn(self.yaw)
        inset: Array = (self.half - np.abs(local)).min(axis=-1)
        return inset


def table(scene: Scene) -> Surface:
    x, y = scene.table_size
    return Surface(TABLE, (0.0, 0.0, 0.0), (x / 2 - EDGE_M, y / 2 - EDGE_M))


def top_of(target: Object, load: Object) -> Surface:
    if _is_like(target, load):
        return Surface(target.name, target.top, (0.0, 0.0), target.yaw, overhang=True, pile=True)
    half = (target.size[0] / 2, target.size[1] / 2)
    return Surface(target.name, target.top, half, target.yaw, overhang=True)


def inside(target: Object, above_floor_m: float) -> Surface:
    x, y = (length / 2 - BIN_WALL_M - _RIM_M for length in target.size[:2])
    centre = (*target.at[:2], target.at[2] + BIN_WALL_M + above_floor_m)
    return Surface(target.name, centre, (x, y), target.yaw)


def underneath(scene: Scene, surface: Surface) -> list[str]:
    """The surface, and whatever a load on it comes as close to: the table under a thin mat."""
    height = surface.centre[2]
    tops = {TABLE: 0.0} | {thing.name: thing.top[2] for thing in scene.standing()}
    return [
        surface.name,
        *(name for name, top in tops.items() if -_LEVEL_M <= height - top < _THIN_M),
    ]


def in_the_way(things: Sequence[Object], surface: Surface, load: Object) -> list[Object]:
    """Those at the height where the load would be."""
    low = surface.centre[2]
    return [
        thing
        for thing in things
        if thing.name not in (surface.name, load.name)
        and thing.top[2] > low + _LEVEL_M
        and thing.at[2] < low + load.size[2] + 0.05
    ]


def clearance(points: Array, things: Sequence[Object]) -> Array:
    """From each point (..., 2) to the nearest of their footprints."""
    if not things:
        return np.ones(points.shape[:-1])
    x, y, cos, sin, half_x, half_y, radius = np.array([_footprint(thing) for thing in things]).T
    dx, dy = points[..., :1] - x, points[..., 1:] - y
    along = np.maximum(np.abs(dx * cos + dy * sin) - half_x, 0.0)
    across = np.maximum(np.abs(dy * cos - dx * sin) - half_y, 0.0)
    gaps: Array = (np.sqrt(along * along + across * across) - radius).min(axis=-1)
    return gaps


def outlines(load: Object, poses: Array) -> Array:
    """Points (..., m, 2) around a box's footprint at each pose."""
    local = _OUTLINE * load.size[:2] / 2
    points: Array = local @ poses[..., :2, :2].swapaxes(-1, -2) + poses[..., None, :2, 3]
    return points


def spread(points: Array, costs: Array, apart_m: float) -> Iterator[int]:
    """The cheapest points in turn, none of them close to an earlier one."""
    costs = costs.copy()
    while len(costs) and np.isfinite(costs[best := int(costs.argmin())]):
        yield best
        costs[np.linalg.norm(points - points[best], axis=1) < apart_m] = np.inf


def _grid(half: Array, pitch_m: float) -> Array:
    xs, ys = (np.linspace(-r, r, 2 * math.ceil(r / pitch_m) + 1) for r in half)
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def _footprint(thing: Object) -> tuple[float, ...]:
    if thing.tilt > 0.1:
        return *thing.centre[:2], 1.0, 0.0, 0.0, 0.0, math.hypot(*thing.size) / 2
    if thing.traits.round:
        return *thing.at[:2], 1.0, 0.0, 0.0, 0.0, thing.radius
    x, y, _ = thing.size
    return *thing.at[:2], math.cos(thing.yaw), math.sin(thing.yaw), x / 2, y / 2, 0.0


def _turn(yaw: float) -> Array:
    return np.array([[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]])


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
    # The surfaces are heights in a bin. It is deep if the load is under half as high.
    into: Literal["deep", "shallow"] | None = None
    spot: tuple[float, float] | None = None  # that it has to be close to


def goal_for(place: Place, scene: Scene, load: Object, picked_from: Array) -> PlacementGoal:
    """`load` is where it is now."""
    on_table, target = (table(scene),), scene.objects.get(place.on or "")
    if target:
        return _on(scene, target, load)
    if place.beside:
        other = scene.objects[place.beside]
        under = scene.objects.get(scene.support_of(other) or "")
        surfaces = (
            (*_surfaces(under, load)[:1], *on_table) if under and under.traits.takes else on_table
        )
        return PlacementGoal(surfaces, _beside(other, load), 0.02, other.name, yaw=other.yaw)
    if place.at:
        covering = [o for o in scene.standing() if o.traits.takes and o.covers((*place.at, 0.0))]
        top = max((o for o in covering if o.name != load.name), key=lambda o: o.at[2], default=None)
        surfaces = (*_surfaces(top, load), *on_table) if top else on_table
        return PlacementGoal(surfaces, _at(place.at), 0.0, spot=place.at)
    if place.near:
        person = scene.persons[place.near]
        return PlacementGoal(on_table, _handy(person, load), towards=person.name, receiver=person)
    if place.away_from:
        return PlacementGoal(on_table, _beyond(scene.persons[place.away_from], picked_from[:2, 3]))
    if place.on == TABLE:
        return PlacementGoal(on_table, _elsewhere(picked_from[:2, 3], load), roomy_m=0.16)
    return PlacementGoal(on_table, _near(load.at, 10.0), roomy_m=0.04)


def goals_back(scene: Scene, load: Object, picked_from: Array) -> list[PlacementGoal]:
    """Exactly where it stood, if what it stood on is still there, and else close by."""
    before = load.placed(picked_from)
    nearby = PlacementGoal((table(scene),), _near(before.at, 20.0), roomy_m=0.03, yaw=before.yaw)
    support = scene.support_of(before)
    if support is None:
        return [nearby]
    spot = Surface(support, before.at, (0.0, 0.0), overhang=True)
    return [replace(nearby, surfaces=(spot,), exact=True), nearby]


def goal_between(scene: Scene, middle: Array) -> PlacementGoal:
    """For a load that is only set down to be taken again."""
    return PlacementGoal((table(scene),), _near(tuple(middle), 8.0), roomy_m=0.14)


def _on(scene: Scene, target: Object, load: Object) -> PlacementGoal:
    """What is put on a pile goes squarely on its top. On a full tray, like goes on like."""
    piles = _is_like(target, load)
    tops = [top for top in _tops(scene, target, load) if top.traits.takes == "on"]
    tops = sorted((top for top in tops if piles or _is_like(top, load)), key=lambda top: top.at[2])
    on_tops = [top_of(top, load) for top in tops[:_PILES]] if target.traits.takes == "on" else []
    surfaces = on_tops if piles and on_tops else (*_surfaces(target, load), *on_tops)
    goal = PlacementGoal(tuple(surfaces), _near(target.at, 4.0), 0.02, target.name)
    if target.traits.takes != "in":
        return goal
    return replace(goal, into="deep" if load.size[2] < target.size[2] / 2 else "shallow")


def _tops(scene: Scene, base: Object, load: Object) -> Iterator[Object]:
    """The uppermost of what lies on it."""
    for rider in scene.resting_on(base):
        if rider.name != load.name:
            yield from [*_tops(scene, rider, load)] or [rider]


def _is_like(other: Object, load: Object) -> bool:
    return math.dist(other.size[:2], load.size[:2]) < _FINE_M


def _surfaces(target: Object, load: Object) -> tuple[Surface, ...]:
    """A load is lowered to a bin's floor if it can be. Only what cannot spill is let go higher."""
    if target.traits.takes != "in":
        return (top_of(target, load),)
    depth = target.size[2]
    heights = [0.0] if load.level > 0 else [0.0, depth / 2, max(depth - 0.015, depth / 2)]
    return tuple(inside(target, height) for height in heights)


def _distance(points: Array, to: tuple[float, ...] | Array) -> Array:
    distances: Array = np.hypot(points[:, 0] - to[0], points[:, 1] - to[1])
    return distances


def _near(point: tuple[float, ...], per_m: float) -> Callable[[Array], Array]:
    return lambda points: per_m * _distance(points, point)


def _at(spot: tuple[float, float]) -> Callable[[Array], Array]:
    def cost(points: Array) -> Array:
        away = _distance(points, spot)
        return np.where(away <= AT_M, 100 * away, np.inf)

    return cost


def _beside(other: Object, load: Object) -> Callable[[Array], Array]:
    def cost(points: Array) -> Array:
        gaps = clearance(points, [other]) - min(load.size[:2]) / 2
        costs = 30 * np.abs(gaps - _NEIGHBOURLY_M) + 8 * _distance(points, other.at)
        return np.where(gaps <= BESIDE_M, costs, np.inf)

    return cost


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
