"""Tilt: brings the load beside a container, and tips it with its spout over the opening."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.motion.actions.attempt import Attempt
from lami_bt.motion.actions.carry import TURNS, easiest_yaws, object_poses, tool_poses
from lami_bt.motion.actions.situation import AFTERWARDS, PlanSituation, WayBack
from lami_bt.motion.grasps import SIDE_RAD
from lami_bt.motion.paths.ik import screen
from lami_bt.motion.paths.leg import Leg, along
from lami_bt.motion.paths.lines import UP, draw_back, escape, through
from lami_bt.motion.paths.space import Space
from lami_bt.motion.plan import Pour, Step, Trajectory
from lami_bt.scene.objects import (
    MAX_DROP_M,
    POURING_TILT_RAD,
    Array,
    Object,
    capacity_m3,
    pourable_m3,
)

# Liquid also flows while the load turns past the pouring tilt and back, so it goes little further.
FULL_TILT_RAD = POURING_TILT_RAD + math.radians(1)
_CENTRED_RAD = POURING_TILT_RAD - math.radians(5)  # the spout is over the middle from here on
_ANGLES = np.linspace(0.0, FULL_TILT_RAD, 11)
_GAP_M = 0.03  # between the two containers
_RAISES_M = (0.0, 0.05, 0.11)
_TURNING_GAP_M = 0.006


def tilt(attempt: Attempt, now: PlanSituation, arm: str, over: str) -> Iterator[PlanSituation]:
    load, source, target = now.load(arm), now.carried(arm), now.scene.objects[over]
    if abs(load.tool_from_object[2, 2]) > math.sin(SIDE_RAD) or load.picked_from[2, 2] < 0.99:
        return
    meets = target.held_by if target.held_by in now.scene.persons else None
    space = attempt.space(now, arm, meets=over)
    departure = escape(space, now.arms[arm].joints)
    if departure is None:
        return
    sweeps, drawbacks = _sweeps(space, now, arm, target)
    candidates = attempt.ranked(space, departure[-1], sweeps[:, 0], drawbacks)
    ends = sweeps[[c.index for c in candidates], -1]
    seeds = np.reshape([c.joints for c in candidates], (-1, len(departure[-1])))
    found = 0
    for index, tipped in zip(*screen(space.arm, ends, seeds, space.budget), strict=True):
        candidate = candidates[index]
        if not (space.free(tipped, space.close) and space.free(candidate.joints, space.wide)):
            continue
        joints = attempt.exact(space, sweeps[candidate.index, 0], candidate.joints)
        path = None if joints is None else through(space, joints, list(sweeps[candidate.index, 1:]))
        if path is None or not space.passable(path, gap_m=_TURNING_GAP_M):
            continue
        volume = pourable_m3(source, target)
        there = Leg(space, departure, path[:1])
        poured = now.move("Carry", there, towards=over, meets=meets)
        pour = partial(
            Pour, arm=arm, source=source.name, target=over, volume_m3=volume, meets=meets
        )
        poured = poured.then("Pour", partial(_with_tilt, pour), along(space, path))
        poured = poured.with_scene(now.scene.with_(*_after(source, target, volume)))
        way_back = WayBack(len(poured.drafts), there.backwards(), meets)
        if meets:
            apart = attempt.space(poured, arm)
            line = draw_back(space, apart, path[0], _away(space, path[0], target))
            if line is None:
                continue
            poured = poured.move(AFTERWARDS, along(space, line), towards=over, meets=meets)
        yield replace(poured, way_back=way_back)
        found += 1
        if found == attempt.effort.goals:
            return


def _away(space: Space, joints: Array, target: Object) -> list[Array]:
    """Directions in which to draw back from a hand."""
    tool = space.arm.tool_pose(joints)
    outward = (tool[:3, 3] - target.centre) * (1, 1, 0)
    outward /= np.linalg.norm(outward)
    return [outward - tool[:3, 2], outward - tool[:3, 2] + UP, UP]


def _with_tilt(pour: partial[Pour], primitive: int, phase: str, trajectory: Trajectory) -> Step:
    return pour(primitive, phase, tilt=trajectory)


def _sweeps(space: Space, now: PlanSituation, arm: str, target: Object) -> tuple[Array, Array]:
    """Tool poses (n, angles, 4, 4) from upright to tipped. The wrist rolls to either side."""
    load, source, opening = now.load(arm), now.carried(arm), np.array(target.top)
    easiest = easiest_yaws(space.arm, now.arms[arm].joints, load, opening[None])
    upright = object_poses(load, np.zeros((1, 3)), easiest[:, None] + TURNS)[0]
    facing = tool_poses(load, upright)[:, :3, 2] * (1, 1, 0)
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    aside = (source.radius + target.radius + _GAP_M) * np.maximum(
        1 - _ANGLES / _CENTRED_RAD, 0
    ) ** 1.3
    # While it is upright, its underside has to be above what the target stands on.
    hanging = source.size[2] * np.cos(_ANGLES) + source.radius * np.sin(_ANGLES) - target.size[2]
    lowest = source.radius + _GAP_M
    start = max(hanging.max() + _GAP_M - lowest, 0.0)
    sinking = np.cos(np.minimum(_ANGLES / _CENTRED_RAD, 1.0) * math.pi / 2) ** 2
    holder = now.scene.persons.get(target.held_by or "")
    sweeps, drawbacks = [], []
    for sign, raise_m in itertools.product((1, -1), _RAISES_M):
        heights = min(lowest + raise_m, MAX_DROP_M - 0.02) + (start + raise_m) * sinking
        turns = (sign * facing[:, None] * _ANGLES[:, None]).reshape(-1, 3)
        turning = Rotation.from_rotvec(turns).as_matrix().reshape(len(TURNS), -1, 3, 3)
        tipping = np.cross(sign * facing, UP)
        poses = np.tile(upright[:, None], (1, len(_ANGLES), 1, 1))
        poses[..., :3, :3] = turning @ poses[..., :3, :3]
        spouts = opening - tipping[:, None] * aside[:, None] + UP * heights[:, None]
        poses[..., :3, 3] = spouts - poses[..., :3, 2] * source.size[2]
        sweeps.append(tool_poses(load, poses))
        costs = np.full(len(TURNS), 15 * raise_m)
        if holder:  # the load stays on the far side of the glass from the person
            outward = np.subtract(opening[:2], holder.at) / math.dist(opening[:2], holder.at)
            costs += np.maximum(tipping[:, :2] @ outward, 0) + np.maximum(
                facing[:, :2] @ outward, 0
            )
        drawbacks.append(costs)
    every, costs = np.concatenate(sweeps), np.concatenate(drawbacks)
    reached = space.arm.may_reach(every).all(axis=1)
    return every[reached], costs[reached]


def _after(source: Object, target: Object, volume_m3: float) -> tuple[Object, Object]:
    return (
        replace(source, level=source.level - volume_m3 / capacity_m3(source)),
        replace(
            target, level=target.level + volume_m3 / capacity_m3(target), contains=source.contains
        ),
    )
