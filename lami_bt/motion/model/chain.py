"""An arm without its mount and gripper, whichever format described it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.scene.objects import Array


@dataclass(frozen=True)
class Joint:
    """Turns its link about the link's own z axis. Radians."""

    name: str
    parent_from_link: Array  # 4 by 4, at angle zero
    lower: float
    upper: float
    speed: float
    capsules: Array  # (n, 7): start, end and radius, in the link's frame


@dataclass(frozen=True)
class Chain:
    base_capsules: Array
    joints: tuple[Joint, ...]
    link_from_flange: Array  # from the last joint's link


def transform(position: Sequence[float], roll_pitch_yaw: Sequence[float] = (0, 0, 0)) -> Array:
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_euler("xyz", roll_pitch_yaw).as_matrix()
    pose[:3, 3] = position
    return pose


def inverse(pose: Array) -> Array:
    result = np.eye(4)
    result[:3, :3] = pose[:3, :3].T
    result[:3, 3] = -pose[:3, 3] @ pose[:3, :3]
    return result


def moved(pose: Array, capsules: Array) -> Array:
    """Capsules (n, 7) in the frame that `pose` leads to."""
    ends = capsules[:, :6].reshape(-1, 3) @ pose[:3, :3].T + pose[:3, 3]
    return np.column_stack([ends.reshape(-1, 6), capsules[:, 6]])
