"""How a simulated person picks up, puts down, passes, pours, and takes what is offered.

The room goes on while a hand is on its way, so each task checks that it still makes sense.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.errors import LamiError
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.narrator import TOUCH_M
from lami_bt.scene.objects import FLOW_M3_S, POURING_TILT_RAD, Object, pourable_m3, vec3
from lami_bt.scene.palm import grip_point
from lami_bt.scene.persons import SIDES
from lami_bt.scene.scene import ROBOT
from lami_bt.sim.hands import Hand, above_all, free_spot, holding_spot
from lami_bt.sim.physics import Gravity
from lami_bt.sim.world import Task, Tasks, World, pause, progress, together

GRASP_S = 0.15
PASSING_HEIGHT_M = 0.18
FULL_TILT_RAD, TILT_S = math.radians(95), 0.8
SPOUT_HEIGHT_M = 0.05

SLIP_M, PULL_S = 0.03, 0.2  # how far a pull draws a load through the fingers, and how quickly
GIVES_UP_S = 3.0

REACTION_S = (0.15, 0.35)
TAKING_S = 1.3  # from the first give of the fingers until they are clear, and the hand draws back


def check_lifting(thing: Object) -> None:
    if thing.fixed:
        raise LamiError(f"{thing.name} is fixed, so nobody can pick it up.")


def check_giving(giver: str, taker: str) -> None:
    if giver == taker:
        raise LamiError(f"{giver} is both giver and taker. Name somebody else.")


def check_pouring(source: Object, target: Object) -> None:
    if not source.traits.container:
        raise LamiError(f"{source.name} holds no liquid. Pour from a bottle, can or glass.")
    if not target.traits.open or target.name == source.name:
        raise LamiError(f"{source.name} cannot be poured into {target.name}. Name a glass.")


class Handling:
    """How a simulated person picks up, puts down, passes and pours."""

    def __init__(self, world: World, gravity: Gravity) -> None:
        self._world, self._gravity = world, gravity

    def pick_up(self, hand: Hand, name: str) -> Task:
        """What is out of reach comes to the hand, so that no arm stretches through the robot."""
        thing = seen = self._object(name)
        if hand.holds == name:
            return
        if not can_reach(hand.person, thing):
            spot = holding_spot(self._world.scene, hand.person, hand.index, thing)
            thing = replace(thing, at=spot)
        yield from hand.go(grip_point(hand.person, thing))
        yield from pause(self._world.clock, GRASP_S)
        now = self._object(name)
        if now.held_by:
            hand.will_hold = None
            yield from hand.rest()
        elif now.at != seen.at:
            yield from self.pick_up(hand, name)
        else:
            riders = self._world.scene.resting_on(now)
            hand.hold(replace(now, at=thing.at))
            for rider in riders:
                self._gravity.let_go(rider.name)

    def hold(self, hand: Hand, name: str) -> Task:
        yield from self.pick_up(hand, name)
        yield from hand.draw_in()

    def put_down(self, hand: Hand, at: Vec3 | None = None) -> Task:
        if hand.holds:
            thing = self._object(hand.holds)
            yield from hand.carry(
                at or free_spot(self._world.scene, hand.person, thing) or thing.at
            )
            yield from pause(self._world.clock, GRASP_S)
        if hand.holds:
            self._gravity.let_go(hand.holds)
            hand.holds = None
        yield from hand.rest()

    def give(self, giver: Hand, name: str, taker: Hand) -> Task:
        yield from self.pick_up(giver, name)
        x, y = np.add(giver.person.at, taker.person.at) / 2
        meeting = above_all(self._world.scene, self._object(name), vec3((x, y, PASSING_HEIGHT_M)))
        there = grip_point(taker.person, replace(self._object(name), at=meeting))
        yield from together(giver.carry(meeting), taker.go(there))
        yield from pause(self._world.clock, GRASP_S)
        if giver.holds == name:
            giver.holds = None
            taker.hold(self._object(name))
        else:
            taker.will_hold = None
        yield from together(giver.rest(), taker.draw_in() if taker.holds else taker.rest())

    def pour(self, hand: Hand, source: str, target: str) -> Task:
        """A source that was picked up for this goes back where it was."""
        before, kept = self._object(source), hand.holds == source
        yield from self.pick_up(hand, source)
        x, y, z = self._object(target).top
        yield from hand.carry((x, y, z + SPOUT_HEIGHT_M))
        self._world.put(replace(hand.person, pouring=(source, target)))
        upright, opening = self._object(source), (x, y, z)
        for share in progress(self._world.clock, TILT_S):
            self._tilt(hand, upright, opening, share)
            yield
        # Some more runs out while the source is being righted.
        late_m3 = FLOW_M3_S * TILT_S * (1 - POURING_TILT_RAD / FULL_TILT_RAD)
        while hand.holds and pourable_m3(self._object(source), self._object(target)) > late_m3:
            yield
        for share in progress(self._world.clock, TILT_S):
            self._tilt(hand, upright, opening, 1 - share)
            yield
        self._world.put(replace(hand.person, pouring=None))
        back = before.at if can_reach(hand.person, before) else None
        yield from hand.draw_in() if kept else self.put_down(hand, back)

    def _tilt(self, hand: Hand, upright: Object, opening: Vec3, share: float) -> None:
        """The spout comes straight down towards the opening while the base swings out sideways."""
        if not hand.holds:
            return
        bearing = math.atan2(opening[1] - hand.person.at[1], opening[0] - hand.person.at[0])
        axis = np.array([math.cos(bearing), math.sin(bearing), 0.0]) * SIDES[hand.index]
        angle, height = FULL_TILT_RAD * share, upright.size[2]
        pose = np.eye(4)
        pose[:3, :3] = Rotation.from_rotvec(axis * angle).as_matrix() @ upright.pose[:3, :3]
        pose[:3, 3] = opening - pose[:3, 2] * height
        pose[2, 3] += SPOUT_HEIGHT_M + height * max(math.cos(angle), 0.0)
        hand.hold(self._object(upright.name).placed(pose))

    def _object(self, name: str) -> Object:
        return self._world.scene.objects[name]


@dataclass
class _Offer:
    hand: Hand
    open: bool = True
    pulled: Object | None = None  # as the hand has drawn it out


class Offers:
    """A person reaches for what the robot holds out, and takes it once the robot lets go."""

    def __init__(self, world: World, tasks: Tasks, seed: int) -> None:
        self._random = random.Random(seed)
        self._world, self._tasks = world, tasks
        self._offers: dict[str, _Offer] = {}  # by object
        self._held_still: dict[str, Sequence[Hand]] = {}  # and the hands that it is held for
        self.waiting = 0  # hands that are there, and wait for the robot to let go

    def start(self, name: str, hand: Hand) -> None:
        hand.will_hold = name
        self._offers[name] = offer = _Offer(hand)
        self._tasks.add(self._take(name, offer), hand)

    def held_still(self, name: str, hands: Sequence[Hand] | None) -> None:
        """The robot holds it for the owner of these hands, or with None no longer does."""
        if hands is None:
            self._held_still.pop(name, None)
            self.end(name)
        else:
            self._held_still[name] = hands

    def is_held_still(self, name: str) -> bool:
        return name in self._held_still and self._world.scene.objects[name].held_by == ROBOT

    def pull(self, name: str, hand: Hand) -> None:
        """The hand draws at what is held still. If the robot does not let go, it gives up."""
        self.end(name)
        hand.will_hold = name
        self._offers[name] = offer = _Offer(hand)
        self._tasks.add(self._pull(name, offer), hand)

    def end(self, name: str | None) -> None:
        """The hand withdraws, unless it has the object by now."""
        if offer := self._offers.pop(name or "", None):
            offer.open = False
            if offer.hand.holds != name:
                offer.hand.will_hold = None

    def receive(self, name: str) -> str | None:
        """The robot lets go. Returns the person whose hand was there to take it."""
        thing = self._world.scene.objects[name]
        touching = [hand for hand in self._held_still.get(name, ()) if _is_on(hand, thing)]
        if touching and name not in self._offers:
            self.start(name, touching[0])
        offer = self._offers.get(name)
        thing = offer.pulled if offer and offer.pulled else thing
        taken = offer and _is_on(offer.hand, thing)
        if offer and taken:
            offer.hand.hold(thing)
        self.end(name)
        return offer.hand.owner if offer and taken else None

    def _take(self, name: str, offer: _Offer) -> Task:
        hand, clock = offer.hand, self._world.clock
        yield from pause(clock, self._random.uniform(*REACTION_S))
        while offer.open:
            goal = grip_point(hand.person, self._world.scene.objects[name])
            if math.dist(goal, hand.at) > 0.005:
                for _ in hand.go(goal):
                    yield
                    if not offer.open:
                        break
            else:
                self.waiting += 1
                yield
                self.waiting -= 1
        yield from self._draw_back(name, hand)

    def _pull(self, name: str, offer: _Offer) -> Task:
        hand, world = offer.hand, self._world
        held = world.scene.objects[name]
        yield from hand.go(grip_point(hand.person, held))
        yield from pause(world.clock, GRASP_S)
        inward = np.array([*np.subtract(hand.person.at, held.at[:2]), 0.0])
        inward *= SLIP_M / np.linalg.norm(inward)
        for share in progress(world.clock, GIVES_UP_S):
            if not offer.open:
                break
            drawn = min(share * GIVES_UP_S / PULL_S, 1.0)
            offer.pulled = replace(held, at=vec3(held.at + inward * drawn))
            world.put(offer.pulled)
            hand.place(grip_point(hand.person, offer.pulled))
            yield
        if world.scene.objects[name] is offer.pulled:
            world.put(held)
        if offer.open:
            self.end(name)
        yield from self._draw_back(name, hand)

    def _draw_back(self, name: str, hand: Hand) -> Task:
        if hand.holds == name:
            yield from pause(self._world.clock, TAKING_S)
            yield from hand.draw_in()
        else:
            yield from hand.rest()


def _is_on(hand: Hand, thing: Object) -> bool:
    return not hand.holds and thing.distance_to(hand.at) <= TOUCH_M
