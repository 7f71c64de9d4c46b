"""Two patterns in a noisy track: staying in one place, and sweeping to and fro."""

import math
from collections import deque
from statistics import median

from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import vec3

OUTLIER_S = 0.12  # a point that is back within this time has not left
SAMPLES = 100


class Dwell:
    """Since when a point has stayed within a radius."""

    def __init__(self, radius: float) -> None:
        self._radius = radius
        self._points: deque[Vec3] = deque(maxlen=SAMPLES)
        self._mean: Vec3 = (math.inf, math.inf, math.inf)
        self._left_at: float | None = None
        self.since = self.until = -math.inf

    @property
    def seconds(self) -> float:
        return self.until - self.since if self._points else 0.0

    @property
    def place(self) -> Vec3:
        """The first third does not count: the point was still arriving."""
        settled = list(self._points)[len(self._points) // 3 :]
        return vec3([median(values) for values in zip(*settled, strict=True)])

    def see(self, point: Vec3 | None, now: float) -> bool:
        """Whether the dwell has ended. None is a point that is out of sight."""
        if point and math.dist(point, self._mean) <= self._radius:
            self._points.append(point)
            share = 1 / len(self._points)
            self._mean = vec3([m + (p - m) * share for m, p in zip(self._mean, point, strict=True)])
            self._left_at, self.until = None, now
            return False
        self._left_at = now if self._left_at is None else self._left_at
        if point and self.seconds > OUTLIER_S and now - self._left_at < OUTLIER_S:
            return False
        self._points.clear()
        self._points.extend([point] if point else [])
        self._mean, self._left_at = point or (math.inf, math.inf, math.inf), None
        self.since = self.until = now
        return True


class Sweeps:
    """Counts the swings of an angle from side to side, each at least so wide."""

    def __init__(self, width_rad: float, within_s: float) -> None:
        self._width, self._within_s = width_rad, within_s
        self.reset()

    def reset(self) -> None:
        self._least, self._most, self._direction = math.inf, -math.inf, 0
        self._times: list[float] = []

    def see(self, angle: float, now: float) -> int:
        """How many there have been lately."""
        self._least, self._most = min(self._least, angle), max(self._most, angle)
        for direction, swing in ((1, angle - self._least), (-1, self._most - angle)):
            if direction != self._direction and swing >= self._width:
                self._least = self._most = angle
                self._direction = direction
                self._times.append(now)
                break
        self._times = [time for time in self._times if now - time <= self._within_s]
        return len(self._times)
