"""The way across open space when no simple one is free: RRT-Connect, by OMPL.

With a load, each state stands for the nearest pose that is level, so that the search needs no
sampler of its own.
"""

import itertools
import math
from typing import Any

import numpy as np
from ompl import base, geometric, util

from lami_bt.motion.paths.budget import Exhausted
from lami_bt.motion.paths.space import KNOT_RAD, Space
from lami_bt.scene.objects import Array

_ROOM_RAD = 1.0  # around the box that the start and the end span
_RANGE_RAD = 0.9
_SHORTCUTS, _SHORTENING_WORK = 20, 25_000


class Sampler:
    """One query. It gives up after that much work."""

    def __init__(self, space: Space, start: Array, end: Array, seed: int, work: float) -> None:
        util.noOutputHandler()
        util.RNG.setSeed(seed % (2**31 - 1) + 1)
        self._space, self._count = space, len(start)
        self._until = space.budget.spent + work
        states = base.RealVectorStateSpace(self._count)
        bounds, limits = base.RealVectorBounds(self._count), space.arm.limits
        lower = np.maximum(np.minimum(start, end) - _ROOM_RAD, limits.lower)
        upper = np.minimum(np.maximum(start, end) + _ROOM_RAD, limits.upper)
        for index in range(self._count):
            bounds.setLow(index, lower[index])
            bounds.setHigh(index, upper[index])
        states.setBounds(bounds)
        self._information = base.SpaceInformation(states)
        self._information.setStateValidityChecker(_Checks(space).state)
        self._information.setMotionValidator(_Edges(self._information, _Checks(space)))
        self._information.setup()
        self._problem = base.ProblemDefinition(self._information)
        self._problem.setStartAndGoalStates(self._state(start), self._state(end))

    def solve(self) -> Any:
        """OMPL's path, or None."""
        planner = geometric.RRTConnect(self._information)
        planner.setRange(_RANGE_RAD)
        planner.setProblemDefinition(self._problem)
        planner.setup()
        budget, until = self._space.budget, min(self._until, self._space.budget.limit)
        planner.solve(base.PlannerTerminationCondition(lambda: budget.spent > until))
        return self._problem.getSolutionPath() if self._problem.hasExactSolution() else None

    def simplifier(self) -> Any:
        return geometric.PathSimplifier(self._information)

    def pieces(self, path: Any, start: Array, end: Array) -> list[Array] | None:
        corners = [np.array(path.getState(i)[: self._count]) for i in range(path.getStateCount())]
        pieces = []
        for one, other in itertools.pairwise(corners):
            piece = _Checks(self._space).between(one, other)
            if piece is None:
                return None
            pieces.append(piece)
        # The ends were level only to within a tolerance.
        pieces[0][0], pieces[-1][-1] = start, end
        for piece, following in itertools.pairwise(pieces):
            following[0] = piece[-1]
        return pieces

    def _state(self, joints: Array) -> Any:
        state = self._information.allocState()
        state[0 : self._count] = joints.tolist()
        return state


def sampled(space: Space, start: Array, end: Array, seed: int, work: float) -> list[Array] | None:
    sampler = Sampler(space, start, end, seed, work)
    path = sampler.solve()
    if path is None:
        return None
    # A path that has been found is not given up for lack of budget; it is only shortened less.
    with space.budget.allowing(_SHORTENING_WORK):
        simplifier = sampler.simplifier()
        simplifier.reduceVertices(path, _SHORTCUTS, _SHORTCUTS // 2, 1.0)
        simplifier.partialShortcutPath(path, _SHORTCUTS, _SHORTCUTS // 2, 1.0)
        simplifier.reduceVertices(path, _SHORTCUTS // 2, _SHORTCUTS // 4, 1.0)
    with space.budget.allowing(math.inf):
        return sampler.pieces(path, start, end)


class _Checks:
    """No exception may cross OMPL, so a spent budget makes everything invalid instead."""

    def __init__(self, space: Space) -> None:
        self._space, self._count = space, len(space.arm.rest)

    def between(self, one: Array, other: Array) -> Array | None:
        count = max(int(np.abs(other - one).max() / KNOT_RAD) + 2, 3)
        return self._space.project(np.linspace(one, other, count))

    def state(self, state: Any) -> bool:
        try:
            level = self._space.project(np.array([state[: self._count]]))
            return level is not None and self._space.free(level[0], self._space.wide)
        except Exhausted:
            return False

    def motion(self, one: Any, other: Any) -> bool:
        try:
            path = self.between(np.array(one[: self._count]), np.array(other[: self._count]))
            return path is not None and self._space.clear(path)
        except Exhausted:
            return False


class _Edges(base.MotionValidator):  # type: ignore[misc]
    def __init__(self, information: Any, checks: _Checks) -> None:
        super().__init__(information)
        self._checks = checks

    def checkMotion(self, one: Any, other: Any) -> bool:
        return self._checks.motion(one, other)
