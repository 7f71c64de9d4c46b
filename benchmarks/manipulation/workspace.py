"""Whether an action lies within the arms' workspace, from the arm's published lengths alone.

It looks at neither the planner nor the other objects. A place is within the workspace if a
textbook grasp there, level or from straight above, leaves the wrist within reach of a shoulder.
"""

import math

from benchmarks.manipulation.tables import LOAD, TARGET, Case
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Object

SHOULDERS = ((-0.349, 0.15, 0.451), (-0.349, -0.15, 0.451))
SHOULDER_TO_WRIST_M, WRIST_TO_FINGERS_M = 0.735, 0.313
OPENING_M = 0.085
LOWEST_SIDE_GRASP_M = 0.06
_ALL_ROUND = tuple(math.radians(degrees) for degrees in range(0, 360, 10))


def within_workspace(case: Case) -> bool:
    scene, load = case.scene, case.scene.objects[LOAD]
    if case.action == "point":
        return True
    grasped = _from_the_side(load) or (case.action != "pour" and _from_above(load.top))
    if case.action == "move_away":
        return grasped
    if case.action in ("put", "pour"):
        x, y, z = scene.objects[TARGET].top
        return grasped and _level((x, y, z + load.size[2] / 2), _ALL_ROUND)
    person = scene.persons[case.person]
    return grasped and _level(person.ahead(person.reach - 0.05, 0.0, 0.1), _ALL_ROUND)


def _from_the_side(thing: Object) -> bool:
    if thing.size[2] < LOWEST_SIDE_GRASP_M + 0.01:
        return False
    faces = [thing.yaw + n * math.pi / 2 for n in range(4) if thing.size[1 - n % 2] < OPENING_M]
    height = max(thing.size[2] / 2, LOWEST_SIDE_GRASP_M)
    return _level((*thing.at[:2], height), _ALL_ROUND if thing.traits.round else tuple(faces))


def _level(point: Vec3, bearings: tuple[float, ...]) -> bool:
    x, y, z = point
    length = WRIST_TO_FINGERS_M
    return any(_wrist((x - length * math.cos(b), y - length * math.sin(b), z)) for b in bearings)


def _from_above(point: Vec3) -> bool:
    return _wrist((*point[:2], point[2] + WRIST_TO_FINGERS_M))


def _wrist(point: Vec3) -> bool:
    return any(math.dist(point, shoulder) <= SHOULDER_TO_WRIST_M for shoulder in SHOULDERS)
