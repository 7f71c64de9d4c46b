"""The way across open space when no simple one is free: RRT-Connect, OMPL's where it installs."""

import math
from collections.abc import Callable
from typing import Protocol

from lami_bt.motion.paths.query import Query
from lami_bt.motion.paths.rrt_connect import RrtConnect
from lami_bt.motion.paths.space import Space
from lami_bt.scene.objects import Array

_SHORTENING_WORK = 25_000


class SamplingPlanner(Protocol):
    """Answers one query. The seed that it is made with fixes the answer."""

    def solve(self) -> bool: ...

    def shorten(self) -> None: ...

    @property
    def corners(self) -> list[Array]: ...


def _installed_planner() -> Callable[[Query, int], SamplingPlanner]:
    try:
        from lami_bt.motion.paths.ompl_planner import OmplPlanner
    except ImportError:
        return RrtConnect
    return OmplPlanner


PLANNER = _installed_planner()


def sampled(space: Space, start: Array, end: Array, seed: int, work: float) -> list[Array] | None:
    """It gives up after that much work."""
    query = Query(space, start, end, work)
    planner = PLANNER(query, seed)
    if not planner.solve():
        return None
    # A path that has been found is not given up for lack of budget; it is only shortened less.
    with space.budget.allowing(_SHORTENING_WORK):
        planner.shorten()
    with space.budget.allowing(math.inf):
        return query.pieces(planner.corners)
