"""Where the fingers can hold an object: from the side, at a slant, and from above."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lami_bt.motion.model.arm import TIP_M
from lami_bt.motion.settings import GripperSettings
from lami_bt.scene.kinds import Kind, Vec3
from lami_bt.scene.objects import Array, Object

PLAY_M = 0.0045  # the opening exceeds the width by at least this
SIDE_RAD = math.radians(25)  # a grasp up to this pitch counts as one from the side
_GAP_M = 0.0035  # between the gripper and the object's faces, or what it stands on
_WRIST_M = 0.012  # how much thicker than the gripper the wrist may be
_PITCHES = np.radians((0, 18, 35, 50, 70, 90))
_ACROSS = np.linspace(-1.0, 1.0, 33)
_BEARINGS = 12  # around a round object
_HEIGHTS = (0.5, 0.7, 0.35, 0.88)  # shares of the height, the best first


@dataclass(frozen=True)
class Grasps:
    """One row per grasp."""

    object_from_tool: Array  # (n, 4, 4)
    widths_m: Array
    pitches: Array  # 0 is level, a quarter turn is from above
    heights: Array  # as shares of the object's


def narrowest_m(thing: Object) -> float:
    return 2 * thing.radius if thing.traits.round else min(thing.size[:2])


def fits(thing: Object, gripper: GripperSettings) -> bool:
    return narrowest_m(thing) <= gripper.opening_m - PLAY_M


def grasps(thing: Object, gripper: GripperSettings) -> Grasps:
    return _grasps(thing.traits, thing.size, gripper)


@lru_cache(maxsize=256)
def _grasps(kind: Kind, size: Vec3, gripper: GripperSettings) -> Grasps:
    if kind.round:
        across = max(size[:2])
        sides = [(n * math.tau / _BEARINGS, across, across) for n in range(_BEARINGS)]
    else:
        sides = [(n * math.pi / 2, size[n % 2], size[1 - n % 2]) for n in range(4)]
    poses, rows = [], []
    known: dict[tuple[float, float], list[tuple[float, float, float]]] = {}
    for bearing, depth, width in sides:
        if width > gripper.opening_m - PLAY_M:
            continue
        forward, up = np.array([math.cos(bearing), math.sin(bearing), 0.0]), np.array([0, 0, 1.0])
        # A knife is held by its handle, the -x half.
        middle = -size[0] / 4 * forward[0] if kind.sharp else 0.0
        if (depth, middle) not in known:
            known[depth, middle] = _holds(depth, size[2], middle, kind, gripper)
        for pitch, ahead, height in known[depth, middle]:
            if pitch == _PITCHES[-1] and bearing >= math.pi - 1e-6:
                continue  # the same as the one opposite
            pose = np.eye(4)
            pose[:3, 0] = -forward[1], forward[0], 0.0
            pose[:3, 2] = forward * math.cos(pitch) - up * math.sin(pitch)
            pose[:3, 1] = forward * math.sin(pitch) + up * math.cos(pitch)
            pose[:3, 3] = forward * ahead + up * height
            poses.append(pose)
            rows.append((width, pitch, height / size[2]))
    return Grasps(np.reshape(poses, (-1, 4, 4)), *np.reshape(rows, (-1, 3)).T)


def _holds(
    depth: float, height: float, middle: float, kind: Kind, gripper: GripperSettings
) -> list[tuple[float, float, float]]:
    """Pitch, and the tool's origin in the upright plane of the approach: forward and up."""
    palm = gripper.finger_length_m - TIP_M
    # Fingers slip off a round object unless they reach its axis.
    nearest = -min(0.008, depth / 4) if kind.round else min(0.02 - depth / 2, middle)
    found = []
    for pitch in _PITCHES:
        cos, sin = math.cos(pitch), math.sin(pitch)
        lowest = _GAP_M + max(
            TIP_M * sin + gripper.finger_width_m / 2 * cos,
            gripper.radius_m * cos - palm * sin,
            gripper.radius_m + _WRIST_M + 0.01 - gripper.length_m * sin,
        )
        highest = max(height - 0.012, min(lowest, height + TIP_M))
        if lowest > highest:
            continue
        wanted = [max(share * height, lowest) for share in _HEIGHTS if share * height < highest]
        if pitch > SIDE_RAD:
            wanted = [max(height - below, height / 2, lowest) for below in (0.035, 0.02, 0.012)]
        aheads = [middle] if pitch == _PITCHES[-1] else [middle, (middle + nearest) / 2, nearest]
        aheads = [ahead for ahead in aheads if not kind.sharp or ahead * middle > 0]
        taken: list[float] = []
        for z in wanted or [lowest]:
            clear = (a for a in aheads if _palm_clears(a, z, pitch, depth, height, gripper))
            ahead = next(clear, None)
            if ahead is not None and all(abs(z - other) > 0.024 for other in taken):
                taken.append(z)
                found.append((float(pitch), ahead, z))
    return found


def _palm_clears(
    ahead: float, z: float, pitch: float, depth: float, height: float, gripper: GripperSettings
) -> bool:
    cos, sin = math.cos(pitch), math.sin(pitch)
    palm = gripper.finger_length_m - TIP_M
    across = _ACROSS * gripper.radius_m
    outside = np.abs(ahead - palm * cos + across * sin) - depth / 2
    above = z + palm * sin + across * cos - height
    return bool((np.maximum(outside, above) > _GAP_M).all())
