"""RRT-Connect and shortcutting, by OMPL."""

from typing import Any

import numpy as np
from ompl import base, geometric, util

from lami_bt.motion.paths.query import RANGE_RAD, Query
from lami_bt.scene.objects import Array

_SHORTCUTS = 20


class OmplPlanner:
    def __init__(self, query: Query, seed: int) -> None:
        util.noOutputHandler()
        util.RNG.setSeed(seed % (2**31 - 1) + 1)
        self._query = query
        self._count = count = len(query.start)
        states, bounds = base.RealVectorStateSpace(count), base.RealVectorBounds(count)
        for index in range(count):
            bounds.setLow(index, query.lower[index])
            bounds.setHigh(index, query.upper[index])
        states.setBounds(bounds)
        self._information = base.SpaceInformation(states)
        self._information.setStateValidityChecker(
            lambda state: query.state_is_free(np.array(state[:count]))
        )
        self._information.setMotionValidator(_Edges(self._information, query))
        self._information.setup()
        self._problem = base.ProblemDefinition(self._information)
        self._problem.setStartAndGoalStates(self._state(query.start), self._state(query.end))

    def solve(self) -> bool:
        planner = geometric.RRTConnect(self._information)
        planner.setRange(RANGE_RAD)
        planner.setProblemDefinition(self._problem)
        planner.setup()
        planner.solve(base.PlannerTerminationCondition(self._query.out_of_work))
        self.path = self._problem.getSolutionPath() if self._problem.hasExactSolution() else None
        return self.path is not None

    def simplifier(self) -> Any:
        return geometric.PathSimplifier(self._information)

    def shorten(self) -> None:
        simplifier = self.simplifier()
        simplifier.reduceVertices(self.path, _SHORTCUTS, _SHORTCUTS // 2, 1.0)
        simplifier.partialShortcutPath(self.path, _SHORTCUTS, _SHORTCUTS // 2, 1.0)
        simplifier.reduceVertices(self.path, _SHORTCUTS // 2, _SHORTCUTS // 4, 1.0)

    @property
    def corners(self) -> list[Array]:
        path: Any = self.path
        return [np.array(path.getState(i)[: self._count]) for i in range(path.getStateCount())]

    def _state(self, joints: Array) -> Any:
        state = self._information.allocState()
        state[0 : self._count] = joints.tolist()
        return state


class _Edges(base.MotionValidator):  # type: ignore[misc]
    def __init__(self, information: Any, query: Query) -> None:
        super().__init__(information)
        self._query = query

    def checkMotion(self, one: Any, other: Any) -> bool:
        count = len(self._query.start)
        return self._query.edge_is_free(np.array(one[:count]), np.array(other[:count]))
