"""Whether the gripper can physically make a delivery. Nothing here comes from the planner.

A gripper with no arm is tried all over the part that may be held. It has to span the object, catch
a millimetre of it with its tips a millimetre above the surface, come straight in past the
other things, and have its wrist within a shoulder's reach, there and at the person. Whatever it can
lift by the same test is taken away first, so the robot has to move any number of blockers.
"""

import itertools
import math
from collections.abc import Iterable, Iterator

import mujoco
import numpy as np

from benchmarks.manipulation import reference
from benchmarks.manipulation.tables import LOAD, Case
from benchmarks.manipulation.workspace import (
    OPENING_M,
    SHOULDER_TO_WRIST_M,
    SHOULDERS,
    WRIST_TO_FINGERS_M,
)
from lami_bt.scene.objects import Array, Object

CLEAR_M = 0.002  # from things, on each side
WIDEST_M = OPENING_M - 2 * CLEAR_M - 0.0005
TIP_GAP_M = CATCH_M = 0.001
_TIP_M, _HALF_FINGER_M = 0.004, 0.011
_PITCHES = np.radians(range(90, -1, -15))


def obstacle(case: Case) -> str | None:
    """None if the delivery can be made; else `too wide`, `too thin`, `too far` or `no room`.

    Or `wedged`, if it lies between things that the fingers span but cannot get around either.
    """
    load = case.scene.objects[LOAD]
    if not _spans(load):
        return "too wide"
    if load.size[2] < TIP_GAP_M + CATCH_M:
        return "too thin"
    near = [g for g in _grasps(load) if _wrist_reaches(g[0]) and _delivers(case, load, g[0])]
    if not near:
        return "too far"
    left = [o for o in case.scene.objects.values() if o is not load]
    while not _can_lift(load, near, left):
        nearest_first = sorted(left, key=lambda thing: thing.distance_to(load.at))
        loose = next((o for o in nearest_first if _can_lift(o, _grasps(o), [load, *left])), None)
        if loose is None:
            staying = [o for o in left if not _spans(o) or _lies_on(load, o)]
            return "wedged" if _can_lift(load, near, staying) else "no room"
        left.remove(loose)
    return None


def _can_lift(thing: Object, grasps: Iterable[tuple[Array, float]], others: list[Object]) -> bool:
    others = [other for other in others if other is not thing]
    if any(_lies_on(other, thing) for other in others):
        return False
    room = _Room([thing, *others])
    return any(_wrist_reaches(tool) and room.admits(tool, width_m) for tool, width_m in grasps)


def _lies_on(upper: Object, lower: Object) -> bool:
    return upper.at[2] > lower.at[2] + 1e-6 and lower.covers(upper.at)


def _spans(thing: Object) -> list[tuple[float, float]]:
    """The bearings along which the fingers straddle it, and its width there."""
    x, y, _ = thing.size
    whole = thing.traits.grip.length == (0.0, 1.0)
    sides = [(0, y), (180, y), *([(90, x), (270, x)] if whole else [])]
    if thing.traits.round:
        sides = [(degrees, x) for degrees in range(0, 360, 15)]
    return [(math.radians(d), width) for d, width in sides if width <= WIDEST_M]


def _grasps(thing: Object) -> Iterator[tuple[Array, float]]:
    """Tool poses in the table's frame, and the width between the fingers."""
    (x, y, z), grip = thing.size, thing.traits.grip
    for pitch, (bearing, width) in itertools.product(_PITCHES, _spans(thing)):
        forward = np.array([math.cos(bearing), math.sin(bearing), 0.0])
        pose = np.eye(4)
        pose[:3, 0] = -forward[1], forward[0], 0.0
        pose[:3, 2] = forward * math.cos(pitch) - (0, 0, math.sin(pitch))
        pose[:3, 1] = np.cross(pose[:3, 2], pose[:3, 0])
        # Heights are those of the middle of the fingertips' edge.
        lowest = max(TIP_GAP_M + _HALF_FINGER_M * math.cos(pitch), grip.height[0] * z)
        highest = grip.height[1] * z - CATCH_M
        places = np.zeros((1, 3))
        if not thing.traits.round:
            lengthwise = abs(forward[0]) > 0.5
            start, end = (np.subtract(grip.length, 0.5) * x) if lengthwise else (-y / 2, y / 2)
            half = max((end - start) / 2 - _HALF_FINGER_M, 0.0)
            places = np.outer((start + end) / 2 + np.linspace(-half, half, 7), np.abs(forward))
        for height in np.arange(lowest, highest + 1e-9, 0.01):
            for place in places:
                pose[:3, 3] = np.add(place, (0, 0, height)) - _TIP_M * pose[:3, 2]
                yield thing.pose @ pose, width


def _wrist_reaches(tool: Array) -> bool:
    wrist = tool[:3, 3] - WRIST_TO_FINGERS_M * tool[:3, 2]
    return any(math.dist(wrist, shoulder) <= SHOULDER_TO_WRIST_M for shoulder in SHOULDERS)


def _delivers(case: Case, load: Object, tool: Array) -> bool:
    """To 5 cm inside the person's reach, with the load level and the gripper facing outwards."""
    person, sine = case.scene.persons[case.person], -tool[2, 2]
    level_m = WRIST_TO_FINGERS_M * math.sqrt(max(1 - sine**2, 0.0))
    lift_m = 0.12 if case.action == "hand_over" else 0.0
    x, y, z = person.ahead(person.reach - 0.05, 0.0, lift_m + tool[2, 3] - load.at[2])
    return any(
        math.hypot(math.dist((x, y), at[:2]) - level_m, z + WRIST_TO_FINGERS_M * sine - at[2])
        <= SHOULDER_TO_WRIST_M
        for at in SHOULDERS
    )


class _Room:
    """The gripper and its wrist among these things."""

    def __init__(self, things: list[Object]) -> None:
        self._model = mujoco.MjModel.from_xml_string(reference.loose_gripper_xml(things))
        self._data = mujoco.MjData(self._model)
        for thing in things:
            self._put(thing.name, thing.pose)

    def admits(self, tool: Array, width_m: float) -> bool:
        for finger in range(2):
            self._data.joint(f"loose/finger{finger}").qpos = width_m / 2 + CLEAR_M + 1e-4
        for back_m in np.arange(0.0, 0.15, 0.01):
            pose = tool.copy()
            pose[:3, 3] -= back_m * tool[:3, 2]
            self._put("loose", pose)
            mujoco.mj_kinematics(self._model, self._data)
            mujoco.mj_collision(self._model, self._data)
            if any(self._too_close(contact) for contact in self._data.contact):
                return False
        return True

    def _too_close(self, contact: mujoco.MjContact) -> bool:
        bodies = (self._model.body(self._model.geom_bodyid[geom]).name for geom in contact.geom)
        under_a_tip = any("finger" in name for name in bodies) and abs(contact.frame[2]) > 0.9
        return bool(contact.dist < (TIP_GAP_M if under_a_tip else CLEAR_M) - 1e-4)

    def _put(self, name: str, pose: Array) -> None:
        qpos = self._data.joint(name).qpos
        qpos[:3] = pose[:3, 3]
        mujoco.mju_mat2Quat(qpos[3:], pose[:3, :3].ravel())
