"""Seats people and lays the table, so that who can see and reach what is beyond doubt."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from lami_bt.bench.stock import Item
from lami_bt.scenario.layout import gap_m
from lami_bt.scene.hindrance import sight
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

NAMES = (
    "Ada", "Amir", "Bea", "Carlos", "Chen", "Daniel", "Elif", "Felix", "Greta", "Hana", "Ingrid",
    "Jonas", "Kwame", "Lena", "Maria", "Noor", "Oscar", "Priya", "Ravi", "Sofia", "Tariq", "Yuki",
)  # fmt: skip

REACH_MARGIN_M = 0.08
PLAIN_SHARE, HIDDEN_SHARE = 0.7, 0.03  # of an object that shows; the rule's limit is 0.2
GAP_M = 0.13  # between objects, so that none is in the gripper's way
_EDGE_M = 0.03
_SHOULDERS, _ARM_RANGE_M = ((-0.55, 0.15), (-0.55, -0.15)), (0.38, 0.78)
_SEATS = (  # ranges of x and y: both ends of the table, and two opposite the robot
    ((-0.05, 0.2), (-0.82, -0.78)),
    ((-0.05, 0.2), (0.78, 0.82)),
    ((0.62, 0.67), (-0.42, -0.27)),
    ((0.62, 0.67), (0.27, 0.42)),
)
_TRIES = 150


class NoRoom(Exception):
    """These seats and objects cannot give the situation. Others will."""


@dataclass(frozen=True)
class Placement:
    """How an object is to lie for a person. None leaves it open."""

    reaches: bool | None
    sees: bool | None


AT_HAND, FAR, IN_SIGHT = Placement(True, True), Placement(False, True), Placement(None, True)
COVERED, UNSEEN, OUT_OF_REACH = (
    Placement(True, False),
    Placement(None, False),
    Placement(False, None),
)


class Table:
    def __init__(self, random: Random, persons: int) -> None:
        self._random = random
        seats = zip(random.sample(NAMES, persons), random.sample(_SEATS, persons), strict=True)
        self.scene = Scene.of(
            *(
                Person(name, (round(random.uniform(*xs), 2), round(random.uniform(*ys), 2)))
                for name, (xs, ys) in seats
            )
        )
        self._views: list[tuple[Person, Object, Placement]] = []
        self._free: list[tuple[tuple[float, float], float]] = []
        self._conditions: list[Callable[[Table], bool]] = []

    def put(
        self,
        item: Item,
        views: Mapping[str, Placement],
        where: Callable[[Object], bool] = lambda thing: True,
        *,
        for_robot: bool = True,
    ) -> Object:
        """Whoever is not to see the object needs a `cover` next."""
        width, length = self.scene.table_size
        wanted = [(self.scene.persons[name], view) for name, view in views.items()]
        for _ in range(_TRIES):
            x, y = (self._random.uniform(-side / 2, side / 2) for side in (width, length))
            thing = item.standing_at(x, y, math.radians(self._random.randrange(-30, 31)))
            if (
                (not for_robot or _suits_the_arms(thing.at[:2]))
                and all(_reach_fits(person, thing, view) for person, view in wanted)
                and where(thing)
                and self._has_room(thing, GAP_M)
            ):
                self._views += [(person, thing, view) for person, view in wanted]
                self.scene = self.scene.with_(thing)
                return thing
        raise NoRoom

    def cover(self, item: Item, thing: Object) -> Object:
        """Stands the item between the object and those who are not to see it."""
        x, y, _ = thing.at
        blind = [p.at for p, o, view in self._views if o is thing and view.sees is False]
        bearings = [math.atan2(seat_y - y, seat_x - x) for seat_x, seat_y in blind]
        bearing = math.atan2(sum(map(math.sin, bearings)), sum(map(math.cos, bearings)))
        distance = thing.radius + self._random.uniform(0.15, 0.18)
        cover = item.standing_at(
            x + distance * math.cos(bearing), y + distance * math.sin(bearing), bearing
        )
        if not self._has_room(cover, GAP_M * 0.75):
            raise NoRoom
        self.scene = self.scene.with_(cover)
        return cover

    def keep_free(self, room_m: float) -> tuple[float, float]:
        """A spot for the robot to put something, with this much room around it."""
        for _ in range(_TRIES):
            x, y = (round(self._random.uniform(-s / 2, s / 2), 2) for s in self.scene.table_size)
            clear = all(o.distance_to((x, y, 0.0)) >= room_m for o in self.scene.objects.values())
            if clear and _suits_the_arms((x, y)) and self.scene.over_table((x, y), room_m):
                self._free.append(((x, y), room_m))
                return x, y
        raise NoRoom

    def require(self, condition: Callable[["Table"], bool]) -> None:
        """Of the table as it will be when it is fully laid."""
        self._conditions.append(condition)

    def check(self) -> None:
        if not all(condition(self) for condition in self._conditions):
            raise NoRoom
        for person, thing, view in self._views:
            if view.sees is not None:
                share = sight(self.scene, person, thing).share
                if share < PLAIN_SHARE if view.sees else share > HIDDEN_SHARE:
                    raise NoRoom

    def _has_room(self, thing: Object, gap: float) -> bool:
        on_table = self.scene.over_table(thing.at, _EDGE_M + min(thing.radius, 0.12))
        if any(thing.distance_to((*spot, 0.0)) < room_m for spot, room_m in self._free):
            return False
        return on_table and all(gap_m(thing, o) >= gap for o in self.scene.objects.values())


def _suits_the_arms(spot: tuple[float, float]) -> bool:
    nearest, furthest = _ARM_RANGE_M
    return nearest <= min(math.dist(at, spot) for at in _SHOULDERS) <= furthest


def _reach_fits(person: Person, thing: Object, view: Placement) -> bool:
    beyond_m = math.dist(person.at, thing.at[:2]) - person.reach
    return view.reaches is None or (-beyond_m if view.reaches else beyond_m) >= REACH_MARGIN_M
