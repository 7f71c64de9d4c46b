"""Turns a tilted load level again, as after a pour that was cut short."""

import itertools
import math

import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.motion.actions.attempt import Attempt, up_in_tool
from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.paths.leg import along
from lami_bt.motion.paths.lines import UP, through
from lami_bt.motion.paths.screening import cross
from lami_bt.scene.liquid import POURING_TILT_RAD

TILTED_RAD = math.radians(4)
_STEP_RAD = math.radians(8)
_LIFTS_M, _SIDESTEPS_M = (0.03, 0.12, 0.2), (0.1, 0.0)


def righted(attempt: Attempt, now: PlanSituation, arm: str, phase: str) -> PlanSituation | None:
    """It turns about its spout, which stays in place for as long as liquid could flow."""
    state = now.arms[arm]
    if state.load is None:
        return now
    tool = attempt.limbs[arm].arm.tool_pose(state.joints)
    up = tool[:3, :3] @ up_in_tool(state.load)
    angle = math.acos(np.clip(up[2], -1.0, 1.0))
    if angle < TILTED_RAD:
        return now
    thing = now.carried(arm).placed(tool @ state.load.tool_from_object)
    spout, axis = np.array(thing.top), cross(up, UP) / max(math.sin(angle), 1e-9)
    held = [o for o in now.scene.objects.values() if o.held_by in now.scene.persons]
    under = next((o for o in held if math.dist(o.top, spout) < 0.25), None)
    space = attempt.space(now, arm, meets=under.name if under else None)
    touching = space.contacts(state.joints, space.close)
    turns = np.linspace(0.0, angle, max(math.ceil(angle / _STEP_RAD), 4) + 1)[1:]
    dry = min(angle, POURING_TILT_RAD)
    shares = np.clip(1 - (angle - turns) / dry, 0.0, 1.0)
    for lift_m, aside_m in itertools.product(_LIFTS_M, _SIDESTEPS_M):
        shift = UP * lift_m + cross(axis, UP) * aside_m
        poses = []
        for turn, share in zip(turns, shares, strict=True):
            rotation, pose = Rotation.from_rotvec(axis * turn).as_matrix(), np.eye(4)
            pose[:3, :3] = rotation @ tool[:3, :3]
            pose[:3, 3] = spout + rotation @ (tool[:3, 3] - spout) + shift * share**1.5
            poses.append(pose)
        path = through(space, state.joints, poses)
        if path is not None and space.passable(path, touching):
            return now.move(phase, along(space, path), meets=under.held_by if under else None)
    return None
