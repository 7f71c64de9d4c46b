"""Where a person takes hold of an object, keeps it, and puts it down."""

import itertools
import math
from dataclasses import replace

import numpy as np

from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import SIDES, Person
from lami_bt.scene.scene import Scene
from lami_bt.scene.sight import sight

PALM_M = 0.03  # from the middle of a hand to what it holds
HELD_AHEAD_M, IN_USE_AHEAD_M, HELD_HEIGHT_M = 0.35, 0.25, 0.12
CLEARANCE_M = 0.05
GRID_M = 0.03


def grip_point(person: Person, thing: Object) -> Vec3:
    """Where the hand is: at the side of the object that faces the person."""
    x, y, z = thing.centre
    bearing = math.atan2(person.at[1] - y, person.at[0] - x)
    dx, dy = math.cos(bearing), math.sin(bearing)
    out = thing.width_along((dx, dy, 0.0)) / 2 + PALM_M
    return x + dx * out, y + dy * out, z + max(0.0, PALM_M - thing.size[2] / 2)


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
