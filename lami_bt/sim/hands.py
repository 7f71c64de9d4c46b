"""One hand of a simulated person: where it takes hold, and the movements of its actions."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lami_bt.scene.hindrance import sight
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Object, vec3
from lami_bt.scene.palm import grip_point
from lami_bt.scene.persons import SIDES, Person
from lami_bt.scene.scene import Scene
from lami_bt.sim.world import Task, World, progress

HELD_AHEAD_M, IN_USE_AHEAD_M, HELD_HEIGHT_M = 0.35, 0.25, 0.12
CLEARANCE_M = 0.05
GRID_M = 0.03

HAND_SPEED_M_S = 0.6  # on average; the peak is half as much again
SHORTEST_MOVE_S = 0.3
ARC_M = 0.08  # how far a hand rises on its way


def holding_spot(scene: Scene, person: Person, hand: int, thing: Object) -> Vec3:
    """In front of the person on that hand's side, clear of every other object."""
    ahead = IN_USE_AHEAD_M if thing.activity else HELD_AHEAD_M
    aside = max(0.07, thing.radius + CLEARANCE_M * 0.6)
    others = [o for o in scene.objects.values() if o.name != thing.name]
    shifts = itertools.product((0.0, -0.05, 0.05), (0.0, 0.06, -0.06, 0.12, -0.12, 0.18))
    for forward, outward in sorted(shifts, key=lambda shift: math.hypot(*shift)):
        spot = person.ahead(ahead + forward, (aside + outward) * SIDES[hand], HELD_HEIGHT_M)
        if all(o.top[2] + CLEARANCE_M <= HELD_HEIGHT_M for o in _around(spot, thing, others)):
            return spot
    return above_all(scene, thing, person.ahead(ahead, aside * SIDES[hand], HELD_HEIGHT_M))


def above_all(scene: Scene, thing: Object, spot: Vec3) -> Vec3:
    """The spot, raised until the object is clear of whatever is there."""
    others = [o for o in scene.objects.values() if o.name != thing.name]
    tops = (o.top[2] + CLEARANCE_M for o in _around(spot, thing, others))
    return spot[0], spot[1], max([spot[2], *tops])


def free_spot(scene: Scene, person: Person, thing: Object) -> Vec3 | None:
    """On the table in front of the person: within their reach and sight, if there is room."""
    edges = (size / 2 - thing.radius - 0.02 for size in scene.table_size)
    xs, ys = np.meshgrid(*(np.arange(-edge, edge + 1e-9, GRID_M) for edge in edges))
    grid = np.column_stack([xs.ravel(), ys.ravel()])
    for other in scene.objects.values():
        if other.name != thing.name:
            # A hand that holds the other object needs room too.
            gap = other.radius + thing.radius + CLEARANCE_M * (2 if other.held_by else 1)
            grid = grid[np.linalg.norm(grid - other.at[:2], axis=1) >= gap]
    wanted = person.ahead(HELD_AHEAD_M, 0.0, 0.0)[:2]
    order = np.argsort(np.linalg.norm(grid - wanted, axis=1))
    spots = [(x, y, 0.0) for x, y in grid[order].tolist()]
    near = [spot for spot in spots if math.dist(spot[:2], person.at) <= person.reach]
    seen = (
        spot
        for spot in near[:20]
        if sight(scene, person, replace(thing, at=spot, held_by=None)).visible
    )
    return next(itertools.chain(seen, near, spots), None)


def _around(spot: Vec3, thing: Object, others: list[Object]) -> list[Object]:
    gap = thing.radius + CLEARANCE_M
    return [o for o in others if math.dist(o.at[:2], spot[:2]) < o.radius + gap]


class Hand:
    """One hand of a simulated person, and the small movements that actions are made of."""

    def __init__(self, world: World, owner: str, index: int) -> None:
        self._world, self.owner, self.index = world, owner, index
        self.holds: str | None = None
        self.will_hold: str | None = None  # once the actions asked for so far are over

    @property
    def person(self) -> Person:
        return self._world.scene.persons[self.owner]

    @property
    def at(self) -> Vec3:
        return self.person.hands[self.index]

    def place(self, point: Vec3) -> None:
        person = self.person
        left, right = person.hands
        hands = (left, point) if self.index else (point, right)
        resting = hands == person.resting_hands
        self._world.put(replace(person, tracked_hands=None if resting else hands))

    def hold(self, thing: Object) -> None:
        """The object is in this hand, in this pose."""
        self.holds = thing.name
        self._world.put(replace(thing, held_by=self.owner))
        self.place(grip_point(self.person, thing))

    def go(self, point: Vec3) -> Task:
        for at in self._arc(self.at, point, ARC_M):
            self.place(at)
            yield

    def go_straight(self, point: Vec3, speed_m_s: float) -> Task:
        start = self.at
        for share in progress(self._world.clock, math.dist(start, point) / speed_m_s):
            self.place(_between(start, point, share))
            yield

    def rest(self) -> Task:
        return self.go(self.person.resting_hands[self.index])

    def carry(self, to: Vec3) -> Task:
        """Over whatever stands on the way. Ends early if the object leaves the hand."""
        name = self.holds
        if name is None:
            return
        scene = self._world.scene
        thing = scene.objects[name]
        way = [_between(thing.at, to, step / 10)[:2] for step in range(2, 9)]
        tops = [
            other.top[2]
            for other in scene.standing()
            if any(math.dist(other.at[:2], at) < other.radius + thing.radius for at in way)
        ]
        rise = max(max(tops, default=0.0) - min(thing.at[2], to[2]), 0.0) + ARC_M / 2
        for at in self._arc(thing.at, to, rise):
            if self.holds != name:
                return
            self.hold(replace(self._world.scene.objects[name], at=at))
            yield

    def draw_in(self) -> Task:
        """Bring the object to where the person keeps it."""
        if self.holds:
            scene = self._world.scene
            thing = scene.objects[self.holds]
            yield from self.carry(holding_spot(scene, self.person, self.index, thing))

    def _arc(self, start: Vec3, end: Vec3, rise_m: float) -> Iterator[Vec3]:
        """Speeds up and slows down. It climbs early and comes down late, to clear the table."""
        climb = end[2] - start[2]
        length = math.hypot(math.dist(start[:2], end[:2]), 2 * rise_m + abs(climb))
        for share in progress(self._world.clock, max(length / HAND_SPEED_M_S, SHORTEST_MOVE_S)):
            eased = share * share * (3 - 2 * share)
            x, y, z = _between(start, end, eased)
            yield x, y, z + (4 * rise_m + abs(climb)) * eased * (1 - eased)


def _between(start: Vec3, end: Vec3, share: float) -> Vec3:
    if share == 1.0:
        return end
    return vec3([a + (b - a) * share for a, b in zip(start, end, strict=True)])
