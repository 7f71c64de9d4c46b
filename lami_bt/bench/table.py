"""Seats people and lays the table, so that who can see and reach what is beyond doubt."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Literal

from lami_bt.scenario.layout import gap_m
from lami_bt.scene.hindrance import sight
from lami_bt.scene.kinds import KINDS, Vec3
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

Role = Literal["drink", "seasoning", "food", "glass", "other", "cover", "tool", "special"]
EVERYDAY: tuple[Role, ...] = ("drink", "seasoning", "food", "glass", "other")
BOTTLE_LEVEL = 0.95  # enough for two glasses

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


@dataclass(frozen=True)
class Item:
    """The people and objects that situations are made of."""

    name: str
    kind: str
    role: Role
    called: tuple[str, ...]  # the first is what it holds, if it holds something
    contains: str | None = None
    color: str | None = None
    size: Vec3 | None = None

    @property
    def word(self) -> str:
        """What tells it from others of its kind."""
        return self.color or self.called[0]

    def standing_at(self, x: float, y: float, yaw_rad: float) -> Object:
        return Object.of_kind(
            self.name,
            self.kind,
            (round(x, 3), round(y, 3)),
            size=self.size or KINDS[self.kind].size,
            rotation=yawed(yaw_rad),
            color=self.color,
            contains=self.contains,
            level=BOTTLE_LEVEL if self.contains else 0.0,
        )


def _filled(stuff: str, kind: str, role: Role) -> Item:
    name = f"the_{stuff}_{kind}".replace(" ", "_")
    called = (stuff, f"{stuff} {kind}", *([f"{kind} of {stuff}"] if kind != "shaker" else []))
    return Item(name, kind, role, called, stuff if KINDS[kind].container else None)


def _plain(words: str, kind: str, role: Role, size: Vec3 | None = None) -> Item:
    return Item(f"the_{words}".replace(" ", "_"), kind, role, (words,), size=size)


COLA, COLA_ZERO = _filled("cola", "bottle", "drink"), _filled("cola zero", "bottle", "special")
STOCK = (
    COLA,
    *(_filled(s, "bottle", "drink") for s in ("water", "milk", "lemonade", "orange juice", "wine")),
    *(_filled(stuff, "can", "drink") for stuff in ("beer", "iced tea")),
    *(_filled(stuff, "shaker", "seasoning") for stuff in ("salt", "pepper")),
    *(_plain(fruit, "fruit", "food") for fruit in ("apple", "peach", "pear", "plum")),
    *(
        Item(f"the_{color}_glass", "glass", "glass", (f"{color} glass",), color=color)
        for color in ("red", "blue", "green", "yellow")
    ),
    _filled("vinegar", "bottle", "other"),
    _filled("cinnamon", "shaker", "other"),
    _plain("candle", "shaker", "other", (0.05, 0.05, 0.1)),
    _plain("sponge", "box", "other", (0.05, 0.09, 0.05)),
    _plain("stapler", "box", "other", (0.04, 0.12, 0.06)),
    _plain("glue stick", "shaker", "other", (0.03, 0.03, 0.09)),
    _plain("cereal box", "box", "cover", (0.08, 0.3, 0.38)),
    _plain("lego box", "box", "cover", (0.07, 0.36, 0.4)),
    _plain("shopping bag", "box", "cover", (0.1, 0.4, 0.4)),
    _plain("phone", "phone", "tool"),
    _plain("knife", "knife", "tool"),
)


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
                (not for_robot or _suits_the_arms(thing))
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

    def check_sight(self) -> None:
        for person, thing, view in self._views:
            if view.sees is not None:
                share = sight(self.scene, person, thing).share
                if share < PLAIN_SHARE if view.sees else share > HIDDEN_SHARE:
                    raise NoRoom

    def _has_room(self, thing: Object, gap: float) -> bool:
        on_table = self.scene.over_table(thing.at, _EDGE_M + min(thing.radius, 0.12))
        return on_table and all(gap_m(thing, o) >= gap for o in self.scene.objects.values())


def _suits_the_arms(thing: Object) -> bool:
    nearest, furthest = _ARM_RANGE_M
    return nearest <= min(math.dist(at, thing.at[:2]) for at in _SHOULDERS) <= furthest


def _reach_fits(person: Person, thing: Object, view: Placement) -> bool:
    beyond_m = math.dist(person.at, thing.at[:2]) - person.reach
    return view.reaches is None or (-beyond_m if view.reaches else beyond_m) >= REACH_MARGIN_M
