"""The plain planner: one grasp after another, and RRT-Connect plus simplification for every move.

It has the same grasps, spots, straight approaches, collision checks and timing as the real one.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from lami_bt.motion.actions.attempt import Attempt, Candidate
from lami_bt.motion.paths.budget import Budget
from lami_bt.motion.paths.collision import Contacts
from lami_bt.motion.paths.leg import Leg
from lami_bt.motion.paths.ompl_planner import OmplPlanner
from lami_bt.motion.paths.query import Query
from lami_bt.motion.paths.space import Space
from lami_bt.scene.objects import Array

SIMPLIFYING_WORK = 35_000  # at most, for each move: about 50 ms, whatever else the machine does
PATIENCE = 4  # times the real planner's budget
_SAMPLING_WORK = 100_000
_IK_STEPS = 25


@contextmanager
def plain() -> Iterator[None]:
    """Every planner is the plain one while this is open."""
    spend = Budget.spend
    with (
        patch.object(Attempt, "ranked", _in_turn),
        patch.object(Attempt, "exact", _solved),
        patch.object(Leg, "connect", _sampled),
        patch.object(Budget, "spend", lambda budget, work: spend(budget, work / PATIENCE)),
    ):
        yield


def _in_turn(
    attempt: Attempt, space: Space, start: Array, poses: Array, drawbacks: Array, _lead_m: float = 0
) -> list[Candidate]:
    near = space.arm.may_reach(poses)
    return [Candidate(drawbacks[i], int(i), start) for i in np.argsort(drawbacks) if near[i]]


def _solved(
    attempt: Attempt, space: Space, pose: Array, seed: Array, touching: Contacts | None = None
) -> Array | None:
    joints = space.limb.solver.solve(pose, seed, _IK_STEPS)
    return joints if joints is not None and space.free(joints, space.close, touching) else None


def _sampled(leg: Leg) -> bool:
    if leg.across is None and not leg.tried:
        leg.tried, start, end = True, leg.departure[-1], leg.arrival[0]
        query = Query(leg.space, start, end, _SAMPLING_WORK)
        planner = OmplPlanner(query, 0)
        if planner.solve():
            with leg.space.budget.allowing(SIMPLIFYING_WORK / PATIENCE):
                planner.simplifier().simplify(planner.path, 10.0, False)
            leg.across = query.pieces(planner.corners)
    return leg.across is not None
