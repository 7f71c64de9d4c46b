"""Seeded random tables, each with one arm action to do on it."""

import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lami_bt.motion.primitives import Offer, Pick, Place, Point, Primitive, PutBack, Tilt
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.kinds import KINDS
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

ACTIONS = ("hand_over", "set_down", "put", "pour", "move_away", "point")
DELIVERIES = ("hand_over", "set_down")
LOAD, TARGET = "the_load", "the_target"
GRASPABLE = ("bottle", "glass", "can", "shaker", "fruit", "knife", "phone", "box")
HALF_TABLE = (0.4, 0.6)
GAP_M = 0.005  # between two objects, at least


@dataclass(frozen=True)
class Case:
    action: str
    scene: Scene
    person: str

    @property
    def primitives(self) -> tuple[Primitive, ...]:
        uses: dict[str, tuple[Primitive, ...]] = {
            "hand_over": (Offer(self.person),),
            "set_down": (Place(near=self.person),),
            "put": (Place(on=TARGET),),
            "pour": (Tilt(TARGET), PutBack()),
            "move_away": (Place(away_from=self.person),),
        }
        return (Pick(LOAD), *uses[self.action]) if self.action in uses else (Point(LOAD),)


def case(seed: int, number: int, objects: int | None = None, action: str | None = None) -> Case:
    """The actions take turns. With `objects` given, all but the load are small enough for 100."""
    rng = random.Random(f"{seed}/{number}")
    action = action or ACTIONS[number % len(ACTIONS)]
    persons = seated(rng)
    things = [put_somewhere(rng, _load(rng, action), [])]
    person = rng.choice(persons)
    if action == "move_away":
        person = min(persons, key=lambda p: math.dist(p.at, things[0].at[:2]))
    if action == "put":
        things.append(put_somewhere(rng, _surface(rng, things[0]), things))
    if action == "pour" and rng.random() < 1 / 3:
        glass, holder = _in_hand(_thing(rng, TARGET, "glass"), person, rng.randrange(2), things[0])
        things.append(glass)
        persons = [holder if p is person else p for p in persons]
    elif action == "pour":
        things.append(put_somewhere(rng, _thing(rng, TARGET, "glass"), things))
    count = objects or rng.randint(3, 12)
    while len(things) < count:
        kind = rng.choice(("shaker", "fruit") if objects else tuple(KINDS))
        thing = _thing(rng, f"the_{kind}_{len(things)}", kind, filled=rng.random() < 0.5)
        things.append(put_somewhere(rng, thing, things))
    return Case(action, Scene.of(*persons, *things), person.name)


def laid_table(seed: int, number: int, wanted: Sequence[Object], others: Sequence[Object]) -> Scene:
    """These things and up to five more, anywhere. Ada cannot reach those that are `wanted`."""
    rng = random.Random(f"{seed}/{number}")
    persons = seated(rng)
    kinds = rng.sample(("can", "fruit", "knife", "box", "tray"), rng.randint(0, 5))
    things: list[Object] = []
    for thing in (*wanted, *others, *(_thing(rng, f"the_{kind}", kind) for kind in kinds)):
        placed = put_somewhere(rng, thing, things)
        while thing in wanted and can_reach(persons[0], placed):
            placed = put_somewhere(rng, thing, things)
        things.append(placed)
    return Scene.of(*persons, *things)


def seated(rng: random.Random) -> list[Person]:
    """Two or three, along the sides that the robot does not take."""
    while True:
        seats = []
        for _ in range(rng.randint(2, 3)):
            back, side = rng.uniform(0.2, 0.3), rng.choice((-1, 0, 0, 1))
            at_the_end = rng.uniform(-0.1, 0.3), side * (HALF_TABLE[1] + back)
            seats.append(at_the_end if side else (HALF_TABLE[0] + back, rng.uniform(-0.45, 0.45)))
        if all(math.dist(*pair) > 0.6 for pair in itertools.combinations(seats, 2)):
            return [Person(n, at) for n, at in zip(("Ada", "Ben", "Cleo"), seats, strict=False)]


def _load(rng: random.Random, action: str) -> Object:
    if action == "pour":
        return _thing(rng, LOAD, rng.choice(("bottle", "bottle", "can")), filled=True)
    kinds = [kind for kind in GRASPABLE if action != "hand_over" or not KINDS[kind].sharp]
    return _thing(rng, LOAD, rng.choice(kinds), filled=rng.random() < 0.5)


def _surface(rng: random.Random, load: Object) -> Object:
    """A bin only if the load goes into it."""
    target = _thing(rng, TARGET, rng.choice(("bin", "bin", "tray", "tray", "box")))
    too_small = target.traits.takes == "in" and max(load.size[:2]) > min(target.size[:2]) - 0.02
    return _thing(rng, TARGET, "tray") if too_small else target


def _thing(rng: random.Random, name: str, kind: str, filled: bool = False) -> Object:
    x, y, z = KINDS[kind].size
    wide, tall = rng.uniform(0.85, 1.12), rng.uniform(0.85, 1.25)
    return Object.of_kind(
        name,
        kind,
        (0.0, 0.0),
        size=(x * wide, y * wide, z * tall),
        rotation=yawed(rng.uniform(-math.pi, math.pi)),
        contains="water" if filled and KINDS[kind].container else None,
    )


def put_somewhere(rng: random.Random, thing: Object, others: list[Object]) -> Object:
    """Anywhere on the table. On one that is too full for it, a shaker takes its place."""
    for _ in range(2000):
        x, y = (rng.uniform(thing.radius - half, half - thing.radius) for half in HALF_TABLE)
        moved = replace(thing, at=(x, y, 0.0))
        if all(_apart(moved, other) for other in others):
            return moved
    return put_somewhere(rng, _thing(rng, thing.name, "shaker"), others)


def _apart(one: Object, other: Object) -> bool:
    def beside(small: Object, large: Object) -> bool:
        return large.distance_to((*small.at[:2], large.at[2])) > small.radius + GAP_M

    room = 0.06 if other.held_by else 0.0  # for the hand
    if room:
        return math.dist(one.at[:2], other.at[:2]) > one.radius + other.radius + room
    return beside(one, other) or beside(other, one)


def _in_hand(glass: Object, person: Person, hand: int, bottle: Object) -> tuple[Object, Person]:
    """Held 0.35 m in front of them, and higher if the bottle stands there."""
    side = 0.07 * (1, -1)[hand]
    held = replace(glass, at=person.ahead(0.35, side, 0.12), held_by=person.name)
    if not _apart(bottle, held):
        held = replace(held, at=person.ahead(0.35, side, bottle.size[2] + 0.05))
    x, y, z = held.centre
    out = (held.radius + 0.03) / math.dist(person.at, (x, y))
    palm = x + (person.at[0] - x) * out, y + (person.at[1] - y) * out, z
    hands = (person.hands[0], palm) if hand else (palm, person.hands[1])
    return held, replace(person, tracked_hands=hands)
