"""People and loads as capsules: rows of seven numbers, for start, end and radius."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

# A point is still once it has stayed this close to one place for this long. Jitter stays inside.
STILL_M, STILL_S = 0.015, 0.25
_VELOCITY_LASTS_S = 0.1  # longer than from one camera frame to the next


def around(thing: Object, frame_from_object: Array) -> Array:
    """A capsule that contains the object, in the given frame."""
    size = thing.size
    axis = 2 if thing.traits.round else size.index(max(size))
    across = [side for index, side in enumerate(size) if index != axis]
    radius = thing.radius if thing.traits.round else math.hypot(*across) / 2
    rotation = frame_from_object[:3, :3]
    centre = frame_from_object[:3, 3] + rotation[:, 2] * size[2] / 2
    half = rotation[:, axis] * size[axis] / 2
    return np.concatenate([centre - half, centre + half, [radius]])


def separation(these: Array, those: Array) -> tuple[Array, Array]:
    """For (n, 7) and (m, 7): the gaps (n, m), and unit vectors (n, m, 3) from those to these."""
    one, other = (these[:, 3:6] - these[:, :3]), (those[:, 3:6] - those[:, :3])
    apart = these[:, None, :3] - those[:, :3]
    one_squared = (one * one).sum(axis=1)[:, None] + 1e-12
    other_squared = (other * other).sum(axis=1) + 1e-12
    both = one @ other.T
    along_one = np.einsum("nmi,ni->nm", apart, one)
    along_other = np.einsum("nmi,mi->nm", apart, other)
    skew = np.maximum(one_squared * other_squared - both * both, 1e-18)
    on_one = _share((both * along_other - along_one * other_squared) / skew)
    on_other = _share((both * on_one + along_other) / other_squared)
    on_one = _share((both * on_other - along_one) / one_squared)
    between = apart + on_one[..., None] * one[:, None] - on_other[..., None] * other
    distance = np.sqrt(np.einsum("nmi,nmi->nm", between, between)) + 1e-12
    return distance - these[:, 6:] - those[:, 6], between / distance[..., None]


def _share(values: Array) -> Array:
    share: Array = np.minimum(np.maximum(values, 0.0), 1.0)
    return share


@dataclass(frozen=True, eq=False)
class Bodies:
    """One row per body part. What a hand holds counts as part of it."""

    capsules: Array
    velocities: Array
    moving: NDArray[np.bool_]
    owners: tuple[tuple[str, int | None], ...]  # the person, and which hand if any
    persons: Mapping[str, Person]


class _Point:
    def __init__(self, at: Vec3, stamp: float) -> None:
        self._at = self._anchor = at
        self._seen_at = stamp
        self._moved_at = self._shifted_at = -math.inf
        self._velocity: Vec3 = (0.0, 0.0, 0.0)

    def see(self, at: Vec3, stamp: float) -> None:
        if at != self._at:
            seconds = max(stamp - self._seen_at, 0.01)
            x, y, z = ((new - old) / seconds for new, old in zip(at, self._at, strict=True))
            self._at, self._velocity, self._shifted_at = at, (x, y, z), stamp
            if math.dist(at, self._anchor) > STILL_M:
                self._anchor, self._moved_at = at, stamp
        self._seen_at = stamp

    def motion(self) -> Vec3 | None:
        """Its velocity, or None if it is still."""
        if self._seen_at - self._moved_at > STILL_S:
            return None
        lasts = self._seen_at - self._shifted_at <= _VELOCITY_LASTS_S
        return self._velocity if lasts else (0.0, 0.0, 0.0)


class BodyTracker:
    """People as capsules, and which of those move."""

    def __init__(self) -> None:
        self._points: dict[str, list[_Point]] = {}  # both hands, then the seat
        self._stamp = -math.inf
        self._made_from: object = None
        self._bodies = _bodies({}, [], {})

    def see(self, persons: Mapping[str, Person], stamp: float) -> None:
        if stamp == self._stamp:
            return
        self._stamp = stamp
        for name, person in persons.items():
            places = (*person.hands, person.eyes)
            if name not in self._points:
                self._points[name] = [_Point(at, stamp) for at in places]
            for point, at in zip(self._points[name], places, strict=True):
                point.see(at, stamp)
        if len(self._points) > len(persons):
            self._points = {name: self._points[name] for name in persons}

    def bodies(self, scene: Scene) -> Bodies:
        """The same Python object for as long as nobody stirs."""
        persons = {name: p for name, p in scene.persons.items() if name in self._points}
        held = [thing for thing in scene.objects.values() if thing.held_by in persons]
        motions = {name: [point.motion() for point in self._points[name]] for name in persons}
        made_from = [(p.at, p.hands) for p in persons.values()], [o.at for o in held], motions
        if made_from != self._made_from:
            self._made_from, self._bodies = made_from, _bodies(persons, held, motions)
        return self._bodies


def nearest_hand(person: Person, point: Vec3) -> int:
    left, right = person.hands
    return int(math.dist(right, point) < math.dist(left, point))


def _bodies(
    persons: Mapping[str, Person], held: list[Object], motions: Mapping[str, list[Vec3 | None]]
) -> Bodies:
    rows: list[tuple[float, ...]] = []
    owners: list[tuple[str, int | None]] = []
    for name, person in persons.items():
        for part in person.body:
            if part.name != "hand":  # the arm's capsule ends in it
                rows.append((*part.start, *part.end, part.radius + person.margin_m(part)))
                owners.append((name, part.hand))
    for thing in held:
        holder = persons[thing.held_by or ""]
        rows.append(tuple(around(thing, thing.pose)))
        owners.append((holder.name, nearest_hand(holder, thing.centre)))
    moves = [
        motions[name][2 if hand is None else hand] or motions[name][2] for name, hand in owners
    ]
    return Bodies(
        np.array(rows).reshape(-1, 7),
        np.array([move or (0.0, 0.0, 0.0) for move in moves]).reshape(-1, 3),
        np.array([move is not None for move in moves], dtype=bool),
        tuple(owners),
        persons,
    )
