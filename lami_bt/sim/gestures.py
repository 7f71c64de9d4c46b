"""How simulated people act a cue out. No two gestures are quite alike."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from lami_bt.errors import LamiError
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Object, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.hands import Hand, above_all
from lami_bt.sim.world import Task, World, pause, progress, together

GESTURE_S = 2.0
AIM_RAD = math.radians(0.15)  # so exact that a script's gesture means what the script says
TURN_S = (0.2, 0.4)
ARM_M, SHORT_OF_M = (0.42, 0.62), 0.22  # a pointing hand: from the eyes, and from its target
SWAY_M, SWAY_HZ = (0.001, 0.005), (0.4, 1.5)
STRAIN, STRAIN_HEIGHT_M = (0.9, 1.0), (0.05, 0.16)  # the first is a share of the reach
ROOM_M = 0.12  # that a hand would like around it
SWEEP_RAD, SWEEP_S = (math.radians(22), math.radians(42)), (0.5, 1.0)
SHOWN_AHEAD_M, SHOWN_HEIGHT_M = (0.3, 0.44), (0.27, 0.4)


def aim(scene: Scene, person: str, target: str | Sequence[float]) -> Vec3:
    """Where an object, a person or the robot is. `[x, y]` is a spot on the table."""
    if not isinstance(target, str):
        if not scene.over_table(tuple(target)):
            x, y = (size / 2 for size in scene.table_size)
            raise LamiError(f"{list(target)} is off the table. Keep within ±{x:g} and ±{y:g} m.")
        return target[0], target[1], 0.0
    return vec3(scene.locate(target_name(scene, person, target)))


def target_name(scene: Scene, person: str, target: str) -> str:
    aliases = {thing.name: thing.aliases for thing in scene.objects.values()}
    name = resolve(target, [*scene.objects, *scene.persons, ROBOT], "target", aliases=aliases)
    if name == person:
        raise LamiError(f"{person} is their own target. Name an object, or somebody else.")
    return name


def check_straining(person: Person, thing: Object) -> None:
    if can_reach(person, thing):
        raise LamiError(
            f"{person.name} can reach {thing.name}, and so would not strain. "
            f"Put it more than {person.reach:g} m from them, or use `holds`."
        )


class Gestures:
    """Each is held for its `seconds`, and takes a moment more to begin and to end."""

    def __init__(self, world: World, seed: int, aim_rad: float = AIM_RAD) -> None:
        self._world, self._aim_rad = world, aim_rad
        self._random = random.Random(f"gestures {seed}")
        self.held_s: dict[str, float] = {}  # by person: how long their gesture has stood

    def point(self, hand: Hand, target: Vec3, seconds: float) -> Task:
        eyes = np.array(hand.person.head)
        distance = math.dist(eyes, target)
        error = [self._random.gauss(0, self._aim_rad) for _ in range(3)]
        ahead = (target - eyes) / distance + error
        liked = min(self._random.uniform(*ARM_M), distance - SHORT_OF_M, 0.8 * hand.person.reach)
        lengths = (max(liked - step * 0.03, 0.3) for step in range(8))
        at = self._roomiest([vec3(eyes + ahead * length) for length in lengths], ROOM_M * 0.8)
        yield from self._show(hand, at, target, seconds)

    def strain(self, hand: Hand, thing: Object, seconds: float) -> Task:
        person, draw = hand.person, self._random.uniform
        heading = math.atan2(thing.at[1] - person.at[1], thing.at[0] - person.at[0])
        heading += draw(-0.02, 0.02)
        out_m, height_m = max(person.reach * draw(*STRAIN), 0.33), draw(*STRAIN_HEIGHT_M)
        near_m, leaning_m = max(person.reach * 0.87, 0.31), max(person.reach, 0.72) + 0.03
        poses = [*itertools.product((out_m, near_m), (height_m, 0.2)), (leaning_m, 0.33)]
        places = [
            (person.at[0] + far * math.cos(way), person.at[1] + far * math.sin(way), z)
            for way in (heading, heading + 0.1, heading - 0.1)
            for far, z in poses
        ]
        yield from self._show(hand, self._roomiest(places, ROOM_M), thing.centre, seconds)

    def look(self, name: str, target: Vec3, seconds: float) -> Task:
        yield from self.turn(name, target)
        yield from self._stand(name, seconds)
        self.face(name, None)

    def search(self, name: str, seconds: float) -> Task:
        """From one side of the table to the other and back, near and far."""
        person, draw = self._person(name), self._random.uniform
        side, middle_m = self._random.choice((-1, 1)), math.hypot(*person.at)
        count = max(3, round(seconds / draw(*SWEEP_S)))
        for index in range(count + 1):
            angle, far_m = side * (-1) ** index * draw(*SWEEP_RAD), middle_m * draw(0.7, 1.2)
            spot = person.ahead(far_m * math.cos(angle), far_m * math.sin(angle), 0.0)
            yield from self.turn(name, spot, seconds / count if index else None)
        self.face(name, None)

    def hold_up(self, hand: Hand, seconds: float) -> Task:
        if hand.holds is None:  # Somebody else was quicker.
            return
        scene, draw = self._world.scene, self._random.uniform
        thing = scene.objects[hand.holds]
        spots = [
            above_all(
                scene, thing, hand.person.ahead(draw(*SHOWN_AHEAD_M) + thing.radius, aside, 0)
            )
            for aside in (draw(-0.12, 0.12) for _ in range(4))
        ]
        x, y, clear_m = min(spots, key=lambda spot: spot[2])
        height_m = max(draw(*SHOWN_HEIGHT_M), thing.at[2] + 0.12, clear_m + 0.12)
        yield from hand.carry((x, y, height_m))
        yield from self._stand(hand.owner, seconds)
        yield from hand.draw_in()

    def turn(self, name: str, target: Vec3, seconds: float | None = None) -> Task:
        """The head turns there. One that faces nothing yet starts from the lap."""
        person = self._person(name)
        start = np.array(
            person.looks_at if seconds and person.looks_at else person.ahead(0.3, 0, 0)
        )
        for share in progress(self._world.clock, seconds or self._random.uniform(*TURN_S)):
            self.face(name, vec3(start + (target - start) * share * share * (3 - 2 * share)))
            yield

    def face(self, name: str, target: Vec3 | None) -> None:
        if self._person(name).looks_at != target:
            self._world.put(replace(self._person(name), looks_at=target))

    def _show(self, hand: Hand, at: Vec3, target: Vec3, seconds: float) -> Task:
        """The head leads, and the hand follows it and sways a little."""
        draw = self._random.uniform
        waves = [(draw(*SWAY_M), draw(*SWAY_HZ) * math.tau) for _ in at]

        def sway(time: float) -> None:
            offsets = (size * math.sin(speed * time) for size, speed in waves)
            hand.place(vec3([a + b for a, b in zip(at, offsets, strict=True)]))

        yield from together(self.turn(hand.owner, target), hand.go(at))
        yield from self._stand(hand.owner, seconds, sway)
        self.face(hand.owner, None)
        yield from hand.rest()

    def _stand(
        self, name: str, seconds: float, move: Callable[[float], None] | None = None
    ) -> Iterator[None]:
        clock = self._world.clock
        began = clock.now
        for _ in pause(clock, seconds):
            self.held_s[name] = clock.now - began
            if move:
                move(clock.now - began)
            yield
        self.held_s[name] = math.inf

    def _roomiest(self, places: list[Vec3], room_m: float) -> Vec3:
        """The first with this much room around it, else the one with the most."""
        things = self._world.scene.objects.values()

        def room(place: Vec3) -> float:
            near = (o for o in things if math.dist(o.centre, place) < room_m + max(o.size))
            return min([room_m, *(thing.distance_to(place) for thing in near)])

        return max(places, key=room)

    def _person(self, name: str) -> Person:
        return self._world.scene.persons[name]
