"""A person reaches for what the robot holds out to them, and takes it once the robot lets go."""

import math
import random
from dataclasses import dataclass

from lami_bt.scene.narrator import TOUCH_M
from lami_bt.sim.hands import Hand
from lami_bt.sim.spots import grip_point
from lami_bt.sim.stage import World
from lami_bt.sim.tasks import Task, Tasks, pause

REACTION_S = (0.15, 0.35)
TAKING_S = 1.3  # from the first give of the fingers until they are clear, and the hand draws back


@dataclass
class _Offer:
    hand: Hand
    open: bool = True


class Offers:
    def __init__(self, world: World, tasks: Tasks, seed: int) -> None:
        self._random = random.Random(seed)
        self._world, self._tasks = world, tasks
        self._offers: dict[str, _Offer] = {}  # by object
        self.waiting = 0  # hands that are there, and wait for the robot to let go

    def start(self, name: str, hand: Hand) -> None:
        hand.will_hold = name
        self._offers[name] = offer = _Offer(hand)
        self._tasks.add(self._take(name, offer), hand)

    def end(self, name: str | None) -> None:
        """The hand withdraws, unless it has the object by now."""
        if offer := self._offers.pop(name or "", None):
            offer.open = False
            if offer.hand.holds != name:
                offer.hand.will_hold = None

    def receive(self, name: str) -> str | None:
        """The robot lets go. Returns the person whose hand was there to take it."""
        offer, thing = self._offers.get(name), self._world.scene.objects[name]
        taken = offer and not offer.hand.holds and thing.distance_to(offer.hand.at) <= TOUCH_M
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
        if hand.holds == name:
            yield from pause(clock, TAKING_S)
            yield from hand.draw_in()
        else:
            yield from hand.rest()
