"""Turns primitives into the stages that the search works through, with any detour they need."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lami_bt.motion.actions.attempt import Attempt
from lami_bt.motion.actions.carry import carry
from lami_bt.motion.actions.offer import EASY_SHARE, OFFER_HEIGHT_M, hold, offer
from lami_bt.motion.actions.pick import Purpose, pick
from lami_bt.motion.actions.place import place, put_back
from lami_bt.motion.actions.point import point
from lami_bt.motion.actions.retreat import others_aside, righted
from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.actions.spots import HANDY_SHARE, goal_between, goal_for
from lami_bt.motion.actions.tilt import tilt
from lami_bt.motion.primitives import (
    Carry,
    Hold,
    Offer,
    Pick,
    Place,
    Point,
    Primitive,
    PutBack,
    Tilt,
)
from lami_bt.scene.scene import Scene

Ways = Iterator[PlanSituation]


@dataclass(frozen=True)
class Stage:
    index: int
    primitive: Primitive
    ways: Callable[[Attempt, PlanSituation], Ways]


def stages_for(primitives: Sequence[Primitive], relay: bool) -> list[Stage]:
    """With `relay`, a load is set down and taken again, by either arm, before it is first used."""
    stages = []
    for index, primitive in enumerate(primitives):
        ways: Callable[[Attempt, PlanSituation], Ways]
        if isinstance(primitive, Pick):
            after = primitives[index + 1] if index + 1 < len(primitives) else None
            ways = partial(_pick, index, primitive.object, after, relay and after is not None)
        elif isinstance(primitive, Point):
            ways = partial(_point, index, primitive.at)
        else:
            ways = partial(_use, index, primitive, relay and index == 0)
        stages.append(Stage(index, primitive, ways))
    return stages


def _pick(
    index: int,
    name: str,
    after: Primitive | None,
    relay: bool,
    attempt: Attempt,
    now: PlanSituation,
) -> Ways:
    holding = next((arm for arm, s in now.arms.items() if s.load and s.load.name == name), None)
    if holding and after != Hold(now.arms[holding].held_for or ""):
        now = now.with_arm(holding, replace(now.arms[holding], held_for=None))
    purpose = Purpose() if relay else _purpose(attempt, now.scene, after)
    for free in _set_down_others(attempt, now, name):
        free = free.filed(index, "Reach")
        for held in [free] if holding else pick(attempt, free, name, purpose):
            if relay:
                yield from _relayed(attempt, held.filed(index, "Reach"), index, "Reach", after)
            else:
                yield held


def _point(index: int, at: str, attempt: Attempt, now: PlanSituation) -> Ways:
    busy = all(state.load for state in now.arms.values())
    for free in _set_down_others(attempt, now, None) if busy else [now]:
        yield from point(attempt, free.filed(index, "Reach"), at)


def _use(
    index: int, primitive: Primitive, relay: bool, attempt: Attempt, now: PlanSituation
) -> Ways:
    phase = primitive.phases[0]
    if isinstance(primitive, Hold) and now.holder is None:  # It is held for them already.
        if any(state.held_for == primitive.to for state in now.arms.values()):
            yield now
        return
    for held in _relayed(attempt, now, index, phase, primitive) if relay else [now]:
        arm = held.holder
        ready = _ready(attempt, held.filed(index, phase), arm, phase) if arm else None
        if ready is None or arm is None:
            continue
        match primitive:
            case Carry(by):
                yield from carry(attempt, ready, arm, by)
            case Offer(to):
                yield from offer(attempt, ready, arm, to)
            case Hold(to):
                yield from hold(attempt, ready, arm, to)
            case Tilt(over):
                yield from tilt(attempt, ready, arm, over)
            case Place():
                yield from _place(attempt, ready, arm, primitive)
            case PutBack():
                yield from put_back(attempt, ready, arm, phase)


def _ready(attempt: Attempt, now: PlanSituation, arm: str, phase: str) -> PlanSituation | None:
    level = righted(attempt, now, arm, phase)
    return level and others_aside(attempt, level, arm, phase)


def _place(attempt: Attempt, now: PlanSituation, arm: str, where: Place) -> Ways:
    load = now.load(arm)
    pose = attempt.limbs[arm].arm.tool_pose(now.arms[arm].joints) @ load.tool_from_object
    goal = goal_for(where, now.scene, now.carried(arm).placed(pose), load.picked_from)
    return place(attempt, now, arm, goal, "Carry")


def _set_down_others(attempt: Attempt, now: PlanSituation, keep: str | None) -> Ways:
    loads = {arm: s.load.name for arm, s in now.arms.items() if s.load and not s.held_for}
    arm = next((arm for arm, name in loads.items() if name != keep), None)
    if arm is None:
        yield now
    elif ready := _ready(attempt, now, arm, "Reach"):
        for free in _place(attempt, ready, arm, Place()):
            yield from _set_down_others(attempt, free, keep)


def _relayed(
    attempt: Attempt, now: PlanSituation, index: int, phase: str, use: Primitive | None
) -> Ways:
    arm = now.holder
    ready = _ready(attempt, now, arm, phase) if arm else None
    if ready is None or arm is None:
        return
    load = now.load(arm)
    purpose = replace(_purpose(attempt, now.scene, use), picked_from=load.picked_from)
    shoulders = np.mean([limb.arm.shoulder for limb in attempt.limbs.values()], axis=0)
    # Between the arms, and far enough out for a grasp from the side.
    middle = shoulders[:2] * max(1 - 0.4 / max(math.hypot(*shoulders[:2]), 0.1), -0.2)
    for down in place(attempt, ready, arm, goal_between(now.scene, middle), phase):
        yield from pick(attempt, down.filed(index, phase), load.name, purpose)


def _purpose(attempt: Attempt, scene: Scene, use: Primitive | None) -> Purpose:
    match use:
        case Offer(to) | Hold(to):
            person = scene.persons[to]
            return Purpose(person.ahead(EASY_SHARE * person.reach, 0.0, OFFER_HEIGHT_M), 0.3)
        case Tilt(over):
            return Purpose(scene.objects[over].at, pours=True)
        case Place(str(on)) if on in scene.objects:
            target = scene.objects[on]
            inside = target.traits.takes == "in" and attempt.roomy  # Later the rim will do.
            return Purpose(target.top, math.pi / 2 if inside else None)
        case Place(beside=str(beside)):
            return Purpose(scene.objects[beside].at)
        case Place(at=(x, y)):
            return Purpose((x, y, 0.0))
        case Place(near=str(near)):
            person = scene.persons[near]
            return Purpose(person.ahead(HANDY_SHARE * person.reach, 0.0, 0.0))
    return Purpose()
