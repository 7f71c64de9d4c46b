"""Tool poses that bring a load to a point, turned this way or that about the vertical."""

import math

import numpy as np

from lami_bt.motion.model.arm import Arm
from lami_bt.motion.model.chain import inverse
from lami_bt.motion.plan import Load
from lami_bt.scene.objects import Array

TURNS = np.arange(12) * math.tau / 12


def wrapped(angles: Array) -> Array:
    result: Array = (angles + math.pi) % math.tau - math.pi
    return result


def object_poses(load: Load, points: Array, yaws: Array) -> Array:
    """(n, k, 4, 4), for points (n, 3) and the yaws (n, k) of the load's x axis at each."""
    picked = load.picked_from[:3, :3]
    turns = yaws - math.atan2(picked[1, 0], picked[0, 0])
    poses = np.zeros((*turns.shape, 4, 4))
    poses[..., 0, 0] = poses[..., 1, 1] = np.cos(turns)
    poses[..., 1, 0] = np.sin(turns)
    poses[..., 0, 1] = -poses[..., 1, 0]
    poses[..., 2, 2] = poses[..., 3, 3] = 1.0
    poses[..., :3, :3] = poses[..., :3, :3] @ picked
    poses[..., :3, 3] = points[:, None]
    return poses


def tool_poses(load: Load, table_from_object: Array) -> Array:
    return table_from_object @ inverse(load.tool_from_object)


def easiest_yaws(arm: Arm, joints: Array, load: Load, points: Array) -> Array:
    """The load's yaw at each point if the whole arm swings there, with the gripper facing out."""
    tool = arm.tool_pose(joints)
    pose = tool @ load.tool_from_object
    bearings = np.arctan2(points[:, 1] - arm.shoulder[1], points[:, 0] - arm.shoulder[0])
    facing = tool[:3, 2] if abs(tool[2, 2]) < 0.98 else tool[:3, 3] - arm.shoulder
    yaws: Array = bearings + math.atan2(pose[1, 0], pose[0, 0]) - math.atan2(facing[1], facing[0])
    return yaws
