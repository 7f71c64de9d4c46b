"""Place and PutBack: finds a spot and a turn of the load, and lowers it there."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from lami_bt.motion.actions import spots
from lami_bt.motion.actions.attempt import Attempt
from lami_bt.motion.actions.carry import TURNS, easiest_yaws, object_poses, tool_poses, wrapped
from lami_bt.motion.actions.retreat import PLAY_M
from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.actions.spots import PlacementGoal, Surface, goals_back
from lami_bt.motion.grasps import PLAY_M as LEAST_PLAY_M
from lami_bt.motion.paths.leg import Leg
from lami_bt.motion.paths.lines import escape, leave, ways_out
from lami_bt.motion.paths.solids import whole_solid
from lami_bt.motion.paths.space import NEAREST_M
from lami_bt.motion.plan import ArmState, Release
from lami_bt.scene.hindrance import sight
from lami_bt.scene.objects import Array, Object

HOVER_M = 0.0005  # the fingers open this far above the surface
_FROM_HANDS_M = 0.2  # the room that a spot would like from a hand over the table
_HANDLE_TURNS = np.radians((0, 15, -15, 30, -30))
_ALIGNED_TURNS = np.arange(16) * math.tau / 16


def place(
    attempt: Attempt, now: PlanSituation, arm: str, goal: PlacementGoal, phase: str
) -> Iterator[PlanSituation]:
    space, load = attempt.space(now, arm), now.load(arm)
    departure = escape(space, now.arms[arm].joints)
    if departure is None:
        return
    for surface in _surfaces(attempt, goal):
        standing, drawbacks = _poses(attempt, now, arm, goal, surface)
        poses, under = tool_poses(load, standing), spots.underneath(now.scene, surface)
        touching = {("load", name): -0.001 for name in under}
        found = dead_ends = 0
        for candidate in attempt.ranked(space, departure[-1], poses, drawbacks):
            joints = attempt.exact(space, poses[candidate.index], candidate.joints, touching)
            if joints is None:
                continue
            after = _released(attempt, now, arm, joints, standing[candidate.index])
            if after is None:
                continue
            line = leave(space, joints, ways_out(space, joints), dict.fromkeys(touching, 0.0))
            if line is None or escape(attempt.space(after, arm), joints) is None:
                dead_ends += 1
                if dead_ends > 2 * attempt.effort.goals:
                    break
                continue
            leg = Leg(space, departure, line[::-1])
            yield _let_go(now.move(phase, leg, goal.towards or load.name), after, arm)
            found += 1
            if found == attempt.effort.goals:
                break


def _surfaces(attempt: Attempt, goal: PlacementGoal) -> tuple[Surface, ...]:
    """The way out of a deep bin can take a whole round to find, so later ones begin at its rim.

    A tall load is first tried on the floor alone, so that another grasp comes before a drop.
    """
    if goal.into == "deep" and not attempt.roomy:
        return goal.surfaces[::-1]
    last_resort = attempt.effort.people_m <= NEAREST_M
    return goal.surfaces[:1] if goal.into == "shallow" and not last_resort else goal.surfaces


def put_back(attempt: Attempt, now: PlanSituation, arm: str, phase: str) -> Iterator[PlanSituation]:
    """Back the way it came if that leads to its spot. Otherwise that spot or one near it."""
    load, back = now.load(arm), now.way_back
    if back:
        joints = back.leg.arrival[-1]
        pose = back.leg.space.arm.tool_pose(joints) @ load.tool_from_object
        if np.allclose(pose, load.picked_from, atol=HOVER_M):
            before = replace(now, drafts=now.drafts[: back.steps])
            if after := _released(attempt, now, arm, joints, pose):
                yield _let_go(before.move(phase, back.leg, load.name, back.meets), after, arm)
    for goal in goals_back(now.scene, now.carried(arm), load.picked_from):
        yield from place(attempt, now, arm, goal, phase)


def _let_go(there: PlanSituation, after: PlanSituation, arm: str) -> PlanSituation:
    name, opening_m = there.load(arm).name, after.arms[arm].opening_m
    steps = there.then("Release", partial(Release, arm=arm, object=name, opening_m=opening_m))
    return replace(steps, scene=after.scene, arms=after.arms)


def _released(
    attempt: Attempt, now: PlanSituation, arm: str, joints: Array, pose: Array
) -> PlanSituation | None:
    """With the fingers as wide as there is room for."""
    widest = attempt.limbs[arm].arm.gripper.opening_m
    standing = now.with_scene(now.scene.with_(replace(now.carried(arm).placed(pose), held_by=None)))
    for play_m in (PLAY_M, PLAY_M / 2, LEAST_PLAY_M):
        after = standing.with_arm(
            arm, ArmState(joints, min(now.arms[arm].opening_m + play_m, widest))
        )
        opened = attempt.space(after, arm)
        if opened.free(joints, opened.close):
            return after
    return None


def _poses(
    attempt: Attempt, now: PlanSituation, arm: str, goal: PlacementGoal, surface: Surface
) -> tuple[Array, Array]:
    """The load's poses on a few good spots, and their drawbacks."""
    model, load, thing = attempt.limbs[arm].arm, now.load(arm), now.carried(arm)
    things = [o for o in now.scene.objects.values() if o.name not in attempt.ghosts]
    others = spots.in_the_way(things, surface, thing)
    points = surface.points(thing, goal.spot)
    attempt.limbs[arm].budget.spend(1500 + len(points) * len(others) / 50)
    gaps = spots.clearance(points[:, :2], others)
    costs = goal.cost(points[:, :2]) + 20 * np.maximum(goal.roomy_m + thing.radius - gaps, 0.0)
    for person in now.scene.persons.values():
        for hand in person.hands if person.name not in attempt.ghosts else ():
            away = np.linalg.norm(points[:, :2] - hand[:2], axis=1)
            costs += 40 * np.maximum(_FROM_HANDS_M + thing.radius - away, 0.0) * (hand[2] > 0)
    # The spot that it came from needs no more room than it had.
    least = 0.0 if goal.exact else spots.GAP_M
    free = np.isfinite(costs) & (gaps > min(thing.size[:2]) / 2 + least)
    points, costs = points[free], costs[free]
    lowest = whole_solid(thing.placed(load.picked_from)).corners[:, 2].min()
    points[:, 2] += HOVER_M + (load.picked_from[2, 3] - lowest if not goal.exact else 0.0)

    easiest = easiest_yaws(model, now.arms[arm].joints, load, points)
    yaws, turned = _yaws(thing, goal, surface, points, easiest)
    standing = object_poses(load, points, yaws)
    tools = tool_poses(load, standing)
    drawbacks = costs[:, None] + turned + model.awkwardness(tools)
    rough = np.where(
        model.may_reach(tools), drawbacks + 0.4 * np.abs(wrapped(yaws - easiest[:, None])), np.inf
    )
    if not thing.traits.round and not surface.overhang:
        inset = surface.inset(spots.outlines(thing, standing)[..., (0, 4, 11, 15), :])
        within = inset.min(axis=-1, initial=1.0) >= -1e-9
        attempt.had_room |= bool(within.any())
        rough[~within] = np.inf
    else:
        attempt.had_room |= bool(len(points))

    def chosen() -> Iterator[list[tuple[int, int]]]:
        apart_m = min(0.025 if goal.spot else 0.07, max(surface.half) / 2) + 1e-6
        best = spots.spread(points, rough.min(axis=1), apart_m)
        for spot in itertools.islice(best, 5 * attempt.effort.spots):
            attempt.limbs[arm].budget.spend(300)
            usable = np.isfinite(rough[spot])
            if not thing.traits.round:
                usable &= (
                    spots.clearance(spots.outlines(thing, standing[spot]), others).min(1) > least
                )
            if usable.any() and _seen(attempt, now, goal, thing, standing[spot, usable.argmax()]):
                turns = [turn for turn in np.argsort(rough[spot]) if usable[turn]]
                yield [(spot, turn) for turn in turns[: attempt.effort.spots]]

    pairs = [pair for group in itertools.islice(chosen(), attempt.effort.spots) for pair in group]
    rows, columns = np.array(pairs, dtype=int).reshape(-1, 2).T
    return standing[rows, columns], drawbacks[rows, columns]


def _yaws(
    thing: Object, goal: PlacementGoal, surface: Surface, points: Array, easiest: Array
) -> tuple[Array, Array]:
    """The turns to try at each point, and their drawbacks."""
    if thing.traits.sharp and goal.receiver:
        x, y = goal.receiver.at
        away = np.arctan2(points[:, 1] - y, points[:, 0] - x)
        return away[:, None] + _HANDLE_TURNS, 2 * np.abs(_HANDLE_TURNS)
    if thing.traits.round:
        return easiest[:, None] + TURNS, np.zeros(1)
    if surface.pile:
        return np.tile(surface.yaw + TURNS, (len(points), 1)), 4 * np.abs(np.sin(TURNS))
    if goal.yaw is not None:
        return np.tile(goal.yaw + TURNS, (len(points), 1)), 2 * np.abs(wrapped(TURNS))
    return np.tile(surface.yaw + _ALIGNED_TURNS, (len(points), 1)), np.zeros(1)


def _seen(
    attempt: Attempt, now: PlanSituation, goal: PlacementGoal, thing: Object, pose: Array
) -> bool:
    if goal.receiver is None:
        return True
    placed = replace(thing.placed(pose), held_by=None)
    # More than the least that counts as seen, because another turn of the load shows less.
    return sight(now.scene.without(*attempt.ghosts), goal.receiver, placed).share >= 0.5
