"""The run's clock. Whoever ticks the tree advances it; everything else only reads it."""

TICK_S = 0.02


class Clock:
    """Seconds since the run began."""

    def __init__(self) -> None:
        self.now = 0.0

    def advance(self, seconds: float = TICK_S) -> None:
        self.now += seconds
