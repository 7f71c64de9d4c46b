"""One person points at one of nine objects that stand 15 cm apart, before the rendered camera."""

import itertools
import math
import random
from dataclasses import dataclass, replace

import numpy as np

from emulators.tracking import FRAME_S, ModelErrors, rendered, roster
from lami_bt.clock import Clock
from lami_bt.hardware.people.skeleton import Body
from lami_bt.phrases import Phrases
from lami_bt.scene.events import Utterance
from lami_bt.scene.narrator import Narrator
from lami_bt.scene.objects import Array, Object, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.rays import Ray
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.gestures import Gestures
from lami_bt.sim.hands import Hand
from lami_bt.sim.world import World

APART_M, TAG_ERROR_M = 0.15, 0.003
ARRIVING, HELD = 2, 8  # frames
KINDS = ("bottle", "glass", "can", "shaker", "fruit", "phone")
NAME = "Ada"


@dataclass(frozen=True)
class Trial:
    table: Scene  # as the camera has it
    target: str
    true: Person
    hand: int
    bodies: list[Body | None]

    @property
    def errors(self) -> Array:
        """Of the eyes and the hand, in each frame of the hold that shows both."""
        true = self.true.eyes, self.true.hands[self.hand]
        held = filter(None, self.bodies[ARRIVING:])
        seen = [(body.eyes, body.hands[self.hand]) for body in held if body.hands[self.hand]]
        return np.asarray(np.array(seen, float).reshape(-1, 2, 3) - np.array(true))


def seat(draw: random.Random, side: int) -> tuple[float, float]:
    """At the robot's right, opposite it, or at its left."""
    if side:
        return draw.uniform(-0.05, 0.25), side * draw.uniform(0.72, 0.82)
    return draw.uniform(0.58, 0.7), draw.uniform(-0.3, 0.3)


def trial(seed: int, errors: ModelErrors, aim_rad: float) -> Trial:
    draw = random.Random(seed)
    middle = complex(draw.uniform(-0.12, 0.12), draw.uniform(-0.25, 0.25))
    step = APART_M * np.exp(1j * draw.uniform(0, math.tau))
    places = [middle + step * complex(*cell) for cell in itertools.product((-1, 0, 1), repeat=2)]
    things = [
        Object.of_kind(f"thing_{n}", draw.choice(KINDS), (at.real, at.imag))
        for n, at in enumerate(places)
    ]
    world = World(Scene.of(Person(NAME, seat(draw, seed % 3 - 1)), *things), Clock())
    target, hand = draw.choice(things), Hand(world, NAME, draw.randrange(2))
    gestures, poses = Gestures(world, seed, aim_rad), []
    for _ in gestures.point(hand, target.centre, 2.0):
        poses.append(hand.person)
        if gestures.held_s.get(NAME):
            break
        world.clock.now += FRAME_S
    poses = poses[-ARRIVING - 1 : -1] + poses[-1:] * HELD
    bodies = list(rendered(world.scene, poses, errors, seed))
    tagged = (replace(o, at=vec3([a + draw.gauss(0, TAG_ERROR_M) for a in o.at])) for o in things)
    return Trial(world.scene.with_(*tagged), target.name, hand.person, hand.index, bodies)


def by_narrator(trial: Trial) -> tuple[str, ...]:
    """What comes with "Give me that"."""
    narrator, people = Narrator(Phrases.english()), roster(trial.table)
    for number, body in enumerate(trial.bodies):
        persons = people.see([body] if body else [], {}, number * FRAME_S)
        narrator.watch(replace(trial.table, persons=persons), (), number * FRAME_S)
    pointed = narrator.hear(Utterance(NAME, "Give me that.", ROBOT)).pointed
    return pointed[-1].names if pointed else ()


def by_last_frame(trial: Trial) -> tuple[str, ...]:
    """The baseline: what is nearest to the line from the head through the hand, with no doubt."""
    body, things = trial.bodies[-1], list(trial.table.objects.values())
    if body is None or (hand := body.hands[trial.hand]) is None:
        return ()
    return (things[Ray(body.head, hand).misses([o.centre for o in things]).argmin()].name,)


def verdict(names: tuple[str, ...], target: str) -> str:
    return "asks" if len(names) != 1 else "right" if names[0] == target else "wrong"
