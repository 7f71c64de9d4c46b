"""What keeps a person from helping: being busy, or not seeing or reaching the object."""

import itertools
import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

VISIBLE_SHARE = 0.2

_STEPS = (np.arange(16) + 0.5) / 16
_GRID = np.array(list(itertools.product(_STEPS, _STEPS)))
_CORNERS = np.array(list(itertools.product((-0.5, 0.5), (-0.5, 0.5), (0.0, 1.0))))


@dataclass(frozen=True)
class Sight:
    """What a person can see. Head direction does not count: people turn their heads."""

    share: float  # of the object's outline that shows
    hidden_by: str | None  # what covers most of it, if too little shows

    @property
    def visible(self) -> bool:
        return self.hidden_by is None


def sight(scene: Scene, person: Person, thing: Object) -> Sight:
    """Casts rays across the object's outline. What somebody holds hides nothing."""
    others = [o for o in scene.standing() if o.name != thing.name]
    others = _near_the_line(person.eyes, thing, others)
    if thing.held_by == person.name or not others:
        return Sight(1.0, None)
    eye = np.array(person.eyes)
    rays = _rays_across(eye, thing)
    depth = _first_hit(eye, rays, thing)
    rays, depth = rays[np.isfinite(depth)], depth[np.isfinite(depth)]
    if not len(rays):
        return Sight(1.0, None)
    covered = np.array(
        [_first_hit(eye, rays, other, other.traits.takes == "in") < depth for other in others]
    )
    share = 1.0 - float(covered.any(axis=0).mean())
    culprit = others[int(covered.sum(axis=1).argmax())].name
    return Sight(share, None if share >= VISIBLE_SHARE else culprit)


def _near_the_line(eye: Vec3, thing: Object, others: list[Object]) -> list[Object]:
    if not others:
        return []
    line = np.subtract(thing.centre, eye)
    offsets = np.array([o.centre for o in others]) - eye
    along = np.clip(offsets @ line / max(line @ line, 1e-9), 0.0, 1.0)
    gaps = np.linalg.norm(offsets - along[:, None] * line, axis=1)
    bounds = np.linalg.norm([o.size for o in others], axis=1) + np.linalg.norm(thing.size) * along
    return list(itertools.compress(others, gaps <= bounds / 2))


def _rays_across(eye: Array, thing: Object) -> Array:
    """A grid of directions over the rectangle that the object's corners span in the view."""
    ahead = np.subtract(thing.centre, eye)
    ahead /= np.linalg.norm(ahead) or 1.0
    heading = np.arctan2(ahead[1], ahead[0])
    right = np.array([np.sin(heading), -np.cos(heading), 0.0])
    plane = np.array([right, np.cross(right, ahead)])
    corners = (_CORNERS * thing.size) @ thing.pose[:3, :3].T + thing.at - eye
    seen = corners @ plane.T / np.maximum(corners @ ahead, 1e-3)[:, None]
    rays: Array = ahead + (seen.min(axis=0) + _GRID * np.ptp(seen, axis=0)) @ plane
    return rays


def _first_hit(eye: Array, rays: Array, thing: Object, hollow: bool = False) -> Array:
    """How far along each ray it meets the object; infinite for a miss."""
    rotation, half = thing.pose[:3, :3], np.array(thing.size) / 2
    origin = (eye - thing.centre) @ rotation / half
    rays = rays @ rotation / half + 1e-12
    low, high = (-1 - origin) / rays, (1 - origin) / rays
    enter, leave = np.minimum(low, high), np.maximum(low, high)
    if thing.traits.round:
        a = (rays[:, :2] ** 2).sum(axis=1)
        b = rays[:, :2] @ origin[:2]
        square = b * b - a * (origin[:2] @ origin[:2] - 1)
        root = np.sqrt(np.maximum(square, 0.0))
        enter[:, 0], leave[:, 0] = np.where(square < 0, np.inf, (-b - root) / a), (-b + root) / a
    first, last = enter.max(axis=1), leave.min(axis=1)
    through_the_top = hollow & (enter.argmax(axis=1) == 2) & (rays[:, 2] < 0)
    return np.where((first <= last) & (first > 0), np.where(through_the_top, last, first), np.inf)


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
