"""Free spots: on the table, on a tray or box, and in a bin."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lami_bt.scene.kinds import BIN_WALL_M
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.scene import TABLE, Scene

EDGE_M = 0.02  # from the table's edge
GAP_M = 0.01  # from other things, at least
_GRID_M = 0.03
_RIM_M = 0.004
_OUTLINE = np.array(
    [(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, -0.5, 0, 0.5, 1) if 1 in (abs(x), abs(y))]
)


@dataclass(frozen=True)
class Surface:
    """A level rectangle that a load may stand on."""

    name: str
    centre: tuple[float, float, float]
    half: tuple[float, float]
    yaw: float = 0.0
    overhang: bool = False  # whether a load may stick out over its edge

    def points(self, load: Object) -> Array:
        """A grid (n, 3) of places for the middle of the load's underside."""
        narrow = min(load.size[:2]) / 2
        room = np.subtract(self.half, narrow)
        if room.min() < 0 and not self.overhang:
            return np.empty((0, 3))
        xs, ys = (np.linspace(-r, r, 2 * math.ceil(r / _GRID_M) + 1) for r in np.maximum(room, 0))
        local = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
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


def top_of(target: Object) -> Surface:
    half = (target.size[0] / 2, target.size[1] / 2)
    return Surface(target.name, target.top, half, target.yaw, overhang=True)


def inside(target: Object, above_floor_m: float) -> Surface:
    x, y = (length / 2 - BIN_WALL_M - _RIM_M for length in target.size[:2])
    centre = (*target.at[:2], target.at[2] + BIN_WALL_M + above_floor_m)
    return Surface(target.name, centre, (x, y), target.yaw)


def in_the_way(things: Sequence[Object], surface: Surface, load: Object) -> list[Object]:
    """Those at the height where the load would be."""
    low = surface.centre[2]
    return [
        thing
        for thing in things
        if thing.name not in (surface.name, load.name)
        and thing.top[2] > low + 0.001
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


def _footprint(thing: Object) -> tuple[float, ...]:
    if thing.tilt > 0.1:
        return *thing.centre[:2], 1.0, 0.0, 0.0, 0.0, math.hypot(*thing.size) / 2
    if thing.traits.round:
        return *thing.at[:2], 1.0, 0.0, 0.0, 0.0, thing.radius
    x, y, _ = thing.size
    return *thing.at[:2], math.cos(thing.yaw), math.sin(thing.yaw), x / 2, y / 2, 0.0


def _turn(yaw: float) -> Array:
    return np.array([[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]])
