"""Carry: moves the load by a given offset, in a straight line if it can."""

import math
from collections.abc import Iterator

import numpy as np

from lami_bt.motion.actions.attempt import Attempt
from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.paths.leg import Leg, along
from lami_bt.motion.paths.lines import STRIDE_M, escape, shifted, through
from lami_bt.scene.kinds import Vec3


def carry(attempt: Attempt, now: PlanSituation, arm: str, by: Vec3) -> Iterator[PlanSituation]:
    """A load that still stands on something is lifted first, and the offset counts from there."""
    space, name, offset = attempt.space(now, arm), now.load(arm).name, np.array(by, dtype=float)
    departure = escape(space, now.arms[arm].joints)
    if departure is None:
        return
    start = space.arm.tool_pose(departure[-1])
    goal = shifted(start, offset)
    if not space.arm.may_reach(goal):
        return
    count = max(math.ceil(np.linalg.norm(offset) / STRIDE_M), 2)
    poses = [shifted(start, offset * step / count) for step in range(1, count + 1)]
    line = through(space, departure[-1], poses)
    if line is not None and space.passable(line):
        yield now.move("Carry", along(space, departure, line), towards=name)
    for candidate in attempt.ranked(space, departure[-1], goal[None], np.zeros(1)):
        joints = attempt.exact(space, goal, candidate.joints)
        arrival = None if joints is None else escape(space, joints)
        if arrival is not None:
            yield now.move("Carry", Leg(space, departure, arrival[::-1]), towards=name)
