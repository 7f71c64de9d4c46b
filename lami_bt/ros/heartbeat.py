"""Tells whether another node is still there. Only arrival times count: hosts' clocks may differ."""

from lami_bt.clock import Clock


class Heartbeat:
    def __init__(self, part: str, clock: Clock, limit_s: float) -> None:
        self.part, self._clock, self._limit_s = part, clock, limit_s
        self.last_at: float | None = None

    def beat(self, *_: object) -> None:
        self.last_at = self._clock.now

    @property
    def age_s(self) -> float:
        return float("inf") if self.last_at is None else self._clock.now - self.last_at

    @property
    def lost(self) -> bool:
        """It was there, and has gone silent."""
        return self.last_at is not None and self.age_s > self._limit_s
