"""When the robot spoke, by the room's clock, from lines that arrive late and by varying delays."""

import math
from collections import deque

from lami_bt.clock import TICK_S
from lami_bt.sim.devices import Speech
from lami_bt.stream import Line

RECENT_LINES = 100


class Overheard:
    """An arm sets off in the very tick in which a sentence ends, and its trajectory overtakes that
    tick's lines. So speech is dated by the tree's own time, not by the arrival of the line.
    """

    def __init__(self, spoken: deque[Speech]) -> None:
        self._spoken = spoken
        self._lags_s: deque[float] = deque(maxlen=RECENT_LINES)
        self._latest = 0.0

    def take(self, line: Line, arrived: float) -> None:
        if not math.isfinite(tree_time := float(line["t"])):
            raise ValueError("The line's time is not a number.")
        if tree_time < self._latest:  # The tree has been started again.
            self._lags_s.clear()
            self._falls_silent(arrived)
        self._latest = tree_time
        self._lags_s.append(arrived - tree_time)
        if line["type"] == "speech":
            at = tree_time + min(self._lags_s)  # The quickest line shows how the clocks differ.
            self._falls_silent(at)
            if line["state"] == "start":
                self._spoken.append(Speech(str(line["text"]), at, math.inf))

    def _falls_silent(self, noticed: float) -> None:
        """It did so before the tick that noticed it."""
        if self._spoken and (speech := self._spoken[-1]).end == math.inf:
            speech.end = max(noticed - TICK_S, speech.start)
