"""What a sampling planner is asked: two poses, the box to sample in, and what is free.

With a load, each state stands for the nearest pose that is level, so that the search needs no
sampler of its own.
"""

import itertools

import numpy as np

from lami_bt.motion.paths.budget import Exhausted
from lami_bt.motion.paths.space import KNOT_RAD, Space
from lami_bt.scene.objects import Array

RANGE_RAD = 0.9  # the longest edge that a tree grows
_ROOM_RAD = 1.0  # around the box that the start and the end span


class Query:
    """No exception may cross OMPL, so a spent budget makes everything invalid instead."""

    def __init__(self, space: Space, start: Array, end: Array, work: float) -> None:
        self.start, self.end, self._space = start, end, space
        self.lower: Array = np.maximum(np.minimum(start, end) - _ROOM_RAD, space.arm.limits.lower)
        self.upper: Array = np.minimum(np.maximum(start, end) + _ROOM_RAD, space.arm.limits.upper)
        self._until = min(space.budget.spent + work, space.budget.limit)

    def out_of_work(self) -> bool:
        return self._space.budget.spent > self._until

    def state_is_free(self, joints: Array) -> bool:
        try:
            level = self._space.project(joints[None])
            return level is not None and self._space.free(level[0], self._space.wide)
        except Exhausted:
            return False

    def edge_is_free(self, one: Array, other: Array) -> bool:
        try:
            path = self._between(one, other)
            return path is not None and self._space.clear(path)
        except Exhausted:
            return False

    def pieces(self, corners: list[Array]) -> list[Array] | None:
        """The level path through the corners that a planner has found."""
        pieces = []
        for one, other in itertools.pairwise(corners):
            piece = self._between(one, other)
            if piece is None:
                return None
            pieces.append(piece)
        # The ends were level only to within a tolerance.
        pieces[0][0], pieces[-1][-1] = self.start, self.end
        for piece, following in itertools.pairwise(pieces):
            following[0] = piece[-1]
        return pieces

    def _between(self, one: Array, other: Array) -> Array | None:
        count = max(int(np.abs(other - one).max() / KNOT_RAD) + 2, 3)
        return self._space.project(np.linspace(one, other, count))
