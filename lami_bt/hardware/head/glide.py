"""How a head gets from wherever it is to its goals, without a jerk."""

import math
from collections.abc import Mapping

from lami_bt.expression.clips import ease

GENTLE_DEG_S, GENTLE_S = 60.0, 0.5  # a glide's top speed, and its least time


class Glide:
    """Fades from where the joints are into goals that may be moving."""

    def __init__(
        self,
        start_deg: Mapping[str, float],
        goals_deg: Mapping[str, float],
        now: float,
        speed_deg_s: float = GENTLE_DEG_S,
    ) -> None:
        self._start_deg, self._began = dict(start_deg), now
        furthest_deg = max(abs(goals_deg[name] - angle) for name, angle in start_deg.items())
        self.seconds = max(GENTLE_S, furthest_deg * math.pi / 2 / speed_deg_s)

    def angle_deg(self, name: str, goal_deg: float, now: float) -> float:
        left = 1 - ease((now - self._began) / self.seconds)
        return goal_deg + (self._start_deg[name] - goal_deg) * left
