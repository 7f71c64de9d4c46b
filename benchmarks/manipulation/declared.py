"""Seeded random tables of declared kinds, from 3 mm thick to 25 cm long, each with a delivery."""

import math
import random
from dataclasses import replace

from benchmarks.manipulation.tables import DELIVERIES, LOAD, Case, put_somewhere, seated
from lami_bt.scene.kinds import BIN_WALL_M, Grip, Kind
from lami_bt.scene.objects import Object, vec3, yawed
from lami_bt.scene.scene import Scene

LAYOUTS = ("alone", "on a tray", "in a bin", "in a stack", "in a row", "hemmed in")


def case(seed: int, number: int) -> tuple[str, Case]:
    """The layouts around the load take turns. Two to eight other things lie anywhere."""
    rng = random.Random(f"declared/{seed}/{number}")
    people, layout = seated(rng), LAYOUTS[number % len(LAYOUTS)]
    load = _thing(rng, LOAD, _kind(rng))
    things = _anywhere(rng, _laid_out(rng, load, layout))
    for other in range(rng.randint(2, 8)):
        things.append(put_somewhere(rng, _thing(rng, f"the_other_{other}", _kind(rng)), things))
    rng.shuffle(things)
    action = "set_down" if load.traits.sharp else rng.choice(DELIVERIES)
    return layout, Case(action, Scene.of(*people, *things), rng.choice(people).name)


def _kind(rng: random.Random) -> Kind:
    def between(least: float, most: float) -> float:
        """In metres, from millimetres. A third are the least or the most."""
        return rng.choice((least, most, *(rng.uniform(least, most) for _ in range(4)))) / 1000

    thin, small, wide, long = between(4, 15), between(8, 40), between(15, 75), between(100, 250)
    handle = Grip(length=rng.choice(((0.0, 0.4), (0.0, 0.5), (0.3, 0.7), (0.6, 1.0))))
    waist = Grip(height=rng.choice(((0.0, 1.0), (0.3, 0.8), (0.6, 1.0))))
    return rng.choice(
        (
            Kind(size=(between(20, 250), thin, thin)),  # a dowel
            Kind(size=(small, small, small)),  # a die
            Kind(size=(wide, wide, between(3, 8)), round=True),  # a chip
            Kind(size=(between(60, 120), between(40, 75), 0.003)),  # a card
            Kind(size=(long, between(50, 120), between(3, 20))),  # a booklet, often too wide
            Kind(size=(long, small, between(3, 30)), grip=handle),  # a tool
            Kind(size=(long, small, between(3, 30)), sharp=True),
            Kind(size=(wide, wide, between(30, 200)), round=True, upright=True, grip=waist),
            Kind(size=(between(30, 150), wide, between(20, 120))),  # a block
        )
    )


def _thing(rng: random.Random, name: str, kind: Kind) -> Object:
    turned = yawed(rng.uniform(-math.pi, math.pi))
    return Object.of_kind(name, name.removeprefix("the_"), (0, 0), declared=kind, rotation=turned)


def _laid_out(rng: random.Random, load: Object, layout: str) -> list[Object]:
    """The load and what is around it, about the origin."""
    x, y, z = load.size
    load = replace(load, rotation=yawed(0.0))
    if layout in ("on a tray", "in a bin"):
        room = rng.uniform(0.06, 0.14)
        size = (max(x, 0.06) + room, max(y, 0.06) + room)
        kind = Kind(size=(*size, rng.uniform(0.003, 0.02)), takes="on")
        if layout == "in a bin":
            kind = Kind(size=(*size, rng.uniform(0.03, 0.12)), takes="in")
        holder = replace(_thing(rng, "the_holder", kind), rotation=load.rotation)
        aside = (rng.uniform(-1, 1) * (room / 2 - 2 * BIN_WALL_M) for _ in range(2))
        floor = BIN_WALL_M if kind.takes == "in" else kind.size[2]
        return [holder, replace(load, at=vec3((*aside, floor)))]
    if layout == "in a stack":
        count = max(min(rng.randint(2, 5), int(0.2 / z)), 1)
        return _alike(rng, load, [(0.0, 0.0, n * z) for n in range(count)])
    if layout == "in a row":
        step = y + rng.uniform(0.005, 0.04)
        return _alike(rng, load, [(0.0, n * step, 0.0) for n in (-1, 0, 1)])
    if layout == "hemmed in":
        post = Kind(size=(0.05, 0.05, rng.uniform(0.05, 0.18)), round=True)
        out = 0.025 + rng.uniform(0.015, 0.04)
        places = [(x / 2 + out, 0), (-x / 2 - out, 0), (0, y / 2 + out), (0, -y / 2 - out)]
        posts = (_thing(rng, f"the_post_{n}", post) for n in range(4))
        return [load, *(replace(p, at=(*at, 0.0)) for p, at in zip(posts, places, strict=True))]
    return [load]


def _alike(
    rng: random.Random, load: Object, places: list[tuple[float, float, float]]
) -> list[Object]:
    """Any one of them is the load."""
    wanted = rng.randrange(len(places))
    return [
        replace(load, name=LOAD if n == wanted else f"the_twin_{n}", at=at)
        for n, at in enumerate(places)
    ]


def _anywhere(rng: random.Random, group: list[Object]) -> list[Object]:
    across = 2 * max(math.hypot(*thing.at[:2]) + thing.radius for thing in group)
    whole = _thing(rng, "the_group", Kind(size=(across, across, 0.1), round=True))
    pose = put_somewhere(rng, whole, []).pose
    return [thing.placed(pose @ thing.pose) for thing in group]
