"""Ordinary movements that look like cues and are none."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.scene.objects import vec3
from lami_bt.scene.persons import SIDES
from lami_bt.scene.scene import ROBOT
from lami_bt.sim.gestures import Gestures
from lami_bt.sim.hands import Hand
from lami_bt.sim.world import Task, World, pause, progress, together

SHOULDER_M, ARM_M = (0.17, 0.3), (0.5, 0.62)  # the first: aside, and above the table
# Ranges of degrees, outwards from straight ahead and up from the level.
STRETCHES = (((0, 60), (55, 85)), ((65, 100), (-10, 35)), ((-15, 15), (-10, 25)))
TALKING_M = (0.15, 0.42), (0.0, 0.3), (0.04, 0.35)  # ahead, aside and up
STROKE_PAUSE_S, GLANCE_S = (0.0, 0.7), (0.4, 1.6)
MOUTH_M, SIP_RAD, TILT_S = (0.17, 0.33), (0.5, 1.2), 0.5  # the first: ahead, and up


class Habits:
    def __init__(self, world: World, gestures: Gestures, seed: int) -> None:
        self._world, self._gestures = world, gestures
        self._random = random.Random(f"habits {seed}")

    def stretch(self, hands: Sequence[Hand], seconds: float) -> Task:
        """Upwards, sideways or over the table, with both arms or with one."""
        draw = self._random.uniform
        outwards, up = (math.radians(draw(*span)) for span in self._random.choice(STRETCHES))
        length_m = draw(*ARM_M)

        def arm(hand: Hand) -> Task:
            level_m = length_m * math.cos(up) * draw(0.95, 1.0)
            aside_m = (SHOULDER_M[0] + level_m * math.sin(outwards)) * SIDES[hand.index]
            height_m = SHOULDER_M[1] + length_m * math.sin(up) + draw(-0.02, 0.02)
            yield from hand.go(hand.person.ahead(level_m * math.cos(outwards), aside_m, height_m))
            yield from pause(self._world.clock, seconds)
            yield from hand.rest()

        yield from together(*map(arm, self._some(hands)))

    def gesticulate(self, hands: Sequence[Hand], seconds: float) -> Task:
        """Strokes in front of the chest, with short holds between them."""
        clock, draw = self._world.clock, self._random.uniform
        until = clock.now + seconds

        def strokes(hand: Hand) -> Task:
            while clock.now < until:
                ahead_m, aside_m, up_m = (draw(*span) for span in TALKING_M)
                yield from hand.go(hand.person.ahead(ahead_m, aside_m * SIDES[hand.index], up_m))
                yield from pause(clock, draw(*STROKE_PAUSE_S))
            yield from hand.rest()

        yield from together(*map(strokes, self._some(hands)))

    def look_around(self, name: str, seconds: float) -> Task:
        """From face to face, and now and then about the room."""
        clock, draw = self._world.clock, self._random.uniform
        until = clock.now + seconds
        while clock.now < until:
            scene = self._world.scene
            faces = [scene.locate(other) for other in (*scene.persons, ROBOT) if other != name]
            elsewhere = scene.persons[name].ahead(2.0, draw(-3, 3), draw(0.3, 1.2))
            target = vec3(self._random.choice([*faces, elsewhere]))
            yield from self._gestures.turn(name, target, draw(0.25, 0.5))
            yield from pause(clock, draw(*GLANCE_S))
        self._gestures.face(name, None)

    def drink(self, hand: Hand, seconds: float) -> Task:
        """The level stays as it is, so that a script can repeat it."""
        if hand.holds is None:
            return
        person, name = hand.person, hand.holds
        height_m = MOUTH_M[1] + 0.06 - self._world.scene.objects[name].size[2] / 2
        yield from hand.carry(person.ahead(MOUTH_M[0] + self._random.uniform(0, 0.06), 0, height_m))
        upright, sip_rad = self._world.scene.objects[name], self._random.uniform(*SIP_RAD)
        right = np.subtract(person.ahead(0, -1, 0), (*person.at, 0))

        def tilt(*, back: bool) -> Task:
            for done in progress(self._world.clock, TILT_S):
                if hand.holds != name:
                    return
                share = 1 - done if back else done
                turned = Rotation.from_rotvec(right * sip_rad * share)
                x, y, z, w = (turned * Rotation.from_quat(upright.rotation)).as_quat().tolist()
                hand.hold(replace(upright, rotation=(x, y, z, w)) if share else upright)
                yield

        yield from tilt(back=False)
        yield from pause(self._world.clock, seconds)
        yield from tilt(back=True)
        yield from hand.draw_in()

    def _some(self, hands: Sequence[Hand]) -> list[Hand]:
        return self._random.sample(hands, min(len(hands), self._random.choice((1, 2, 2))))
