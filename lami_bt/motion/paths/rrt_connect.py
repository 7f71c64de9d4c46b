"""RRT-Connect and shortcutting, for the systems that OMPL has no wheels for."""

import numpy as np

from lami_bt.motion.paths.query import RANGE_RAD, Query
from lami_bt.scene.objects import Array

_SHORTCUTS = 20
_LEAST_GAIN_RAD = 0.02  # A shortcut that saves less is not worth its check, or its corners.


class _Tree:
    def __init__(self, root: Array) -> None:
        self._nodes, self._parents = root[None], [-1]

    @property
    def newest(self) -> Array:
        node: Array = self._nodes[-1]
        return node

    def extend(self, target: Array, query: Query) -> bool:
        """Grows one edge from the nearest node towards the target, if that is free."""
        distances = np.linalg.norm(self._nodes - target, axis=1)
        parent = int(distances.argmin())
        near = self._nodes[parent]
        if distances[parent] > RANGE_RAD:
            target = near + (target - near) * RANGE_RAD / distances[parent]
        if not (query.state_is_free(target) and query.edge_is_free(near, target)):
            return False
        self._nodes = np.vstack([self._nodes, target])
        self._parents.append(parent)
        return True

    def connect(self, target: Array, query: Query) -> bool:
        """Grows towards the target until it is reached, or something is in the way."""
        while self.extend(target, query):
            if np.array_equal(self.newest, target):
                return True
        return False

    def branch(self) -> list[Array]:
        """From the newest node to the root."""
        branch, index = [], len(self._parents) - 1
        while index >= 0:
            branch.append(self._nodes[index])
            index = self._parents[index]
        return branch


class RrtConnect:
    def __init__(self, query: Query, seed: int) -> None:
        self._query, self._random = query, np.random.default_rng(seed)
        self.corners: list[Array] = []

    def solve(self) -> bool:
        query = self._query
        if not (query.state_is_free(query.start) and query.state_is_free(query.end)):
            return False
        growing, other = from_start, from_end = _Tree(query.start), _Tree(query.end)
        while not query.out_of_work():
            sample = self._random.uniform(query.lower, query.upper)
            if growing.extend(sample, query) and other.connect(growing.newest, query):
                self.corners = from_start.branch()[::-1] + from_end.branch()[1:]
                return True
            growing, other = other, growing
        return False

    def shorten(self) -> None:
        self._drop_corners()
        for _ in range(_SHORTCUTS):
            self._try_shortcut()
        self._drop_corners()

    def _drop_corners(self) -> None:
        """Joins each corner to the furthest one that it has a free edge to."""
        corners, first = self.corners, 0
        while first < len(corners) - 2:
            for last in range(len(corners) - 1, first + 1, -1):
                if self._query.edge_is_free(corners[first], corners[last]):
                    del corners[first + 1 : last]
                    break
            first += 1

    def _try_shortcut(self) -> None:
        """Joins two random points of the path."""
        corners = np.array(self.corners)
        along = np.r_[0.0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()]
        stops = np.sort(self._random.uniform(0.0, along[-1], 2))
        one, other = np.array([np.interp(stops, along, joint) for joint in corners.T]).T
        gain = stops[1] - stops[0] - np.linalg.norm(other - one)
        if gain > _LEAST_GAIN_RAD and self._query.edge_is_free(one, other):
            first, last = np.searchsorted(along, stops, side="right")
            self.corners[first:last] = [one, other]
