"""Two simulated fingers. They stop on what is between them, and it then follows the tool."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lami_bt.motion.model.arm import TIP_M
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, Object, vec3
from lami_bt.scene.scene import ROBOT, TABLE
from lami_bt.sim.handling import Offers
from lami_bt.sim.physics import DROP_M, Gravity
from lami_bt.sim.world import World

FINGER_SPEED_M_S = 0.15
PAD_M = 0.012  # how far the finger pads extend around the tool's origin
GIVE_M = 0.002  # pads are soft: they hold what is this much narrower than the opening
EDGE_M = 0.0005  # fingertips that get less far below its top close over it
LYING_RAD = 0.1
LIFTED_M = 0.005


@dataclass
class _Load:
    name: str
    tool_from_object: Array
    gripped_at: Vec3 | None  # None once it has been lifted
    riders: list[str]  # what stands on it, and will fall off


def _pads(tool: Array, opening_m: float) -> list[Vec3]:
    return [vec3(tool[:3, 3] + tool[:3, 0] * side * opening_m / 2) for side in (-1, 1)]


class Gripper:
    def __init__(
        self, world: World, offers: Offers, gravity: Gravity, max_opening_m: float
    ) -> None:
        self._world, self._offers, self._gravity = world, offers, gravity
        self.opening_m = self._goal_m = self._max_opening_m = max_opening_m
        self.moving = False
        self.load: _Load | None = None

    def command(self, opening_m: float) -> None:
        self._goal_m = min(max(opening_m, 0.0), self._max_opening_m)
        opens = self._goal_m > self.opening_m + 1e-4
        self.moving = opens or self.load is None

    def step(self, seconds: float, tool: Array) -> None:
        """`tool` is `table_from_tool`."""
        if self.load:
            self._carry(self.load, tool)
        if not self.moving:
            return
        travel = FINGER_SPEED_M_S * seconds
        if self._goal_m > self.opening_m:
            self.opening_m = min(self.opening_m + travel, self._goal_m)
            if self.load:
                self._release(self.load.name)
        else:
            self._close(max(self.opening_m - travel, self._goal_m), tool)
        self.moving = self.moving and self.opening_m != self._goal_m

    def _close(self, to_m: float, tool: Array) -> None:
        thing = self._between(tool)
        width = thing.width_along(vec3(tool[:3, 0])) if thing else 0.0
        arrives = to_m == self._goal_m and to_m <= width + GIVE_M
        if thing is None or (to_m > width and not arrives):
            self.opening_m = to_m
            return
        self.opening_m, self.moving = min(max(width, to_m), self.opening_m), False
        if not thing.fixed and thing.held_by is None:
            riders = [rider.name for rider in self._world.scene.resting_on(thing)]
            self.load = _Load(thing.name, np.linalg.inv(tool) @ thing.pose, thing.at, riders)
            self._world.put(replace(thing, held_by=ROBOT))

    def _between(self, tool: Array) -> Object | None:
        tip, across = vec3(tool[:3, 3]), vec3(tool[:3, 0])
        lowest = tip[2] + TIP_M * tool[2, 2] - PAD_M * abs(tool[2, 1])
        near = [
            thing
            for thing in self._world.scene.objects.values()
            if math.dist(tip, thing.centre) <= math.hypot(*thing.size)
            and thing.distance_to(tip) <= PAD_M
            and (thing.tilt > LYING_RAD or lowest <= thing.top[2] - EDGE_M)
            and (width := thing.width_along(across)) <= self.opening_m + GIVE_M
            and min(map(thing.distance_to, _pads(tool, width))) <= PAD_M
        ]
        return min(near, key=lambda thing: thing.distance_to(tip), default=None)

    def _carry(self, load: _Load, tool: Array) -> None:
        thing = self._world.scene.objects[load.name].placed(tool @ load.tool_from_object)
        if thing != self._world.scene.objects[load.name]:
            self._world.put(thing)
        if load.gripped_at and math.dist(load.gripped_at, thing.at) > LIFTED_M:
            load.gripped_at = None
            self._world.note("lifted", load.name)
            for rider in load.riders:
                self._world.note("drops", rider, self._gravity.let_go(rider).support)

    def _release(self, name: str) -> None:
        self.load = None
        if taker := self._offers.receive(name):
            self._world.note("hands_over", name, taker)
            return
        height = self._world.scene.objects[name].at[2]
        place = self._gravity.let_go(name)
        if height - place.z > DROP_M and not place.inside:
            self._world.note("drops", name, place.support)
        else:
            self._world.note("sets_down" if place.support == TABLE else "puts", name, place.support)
