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
        at = self._in_room_time(float(line["t"]), arrived)
        if line["type"] != "speech":
            return
        if self._spoken and self._spoken[-1].end == math.inf:
            # The voice fell silent before the tick that noticed it.
            self._spoken[-1].end = max(at - TICK_S, self._spoken[-1].start)
        if line["state"] == "start":
            self._spoken.append(Speech(str(line["text"]), at, math.inf))

    def _in_room_time(self, tree_time: float, arrived: float) -> float:
        """The line that came quickest shows best how the two clocks differ."""
        if tree_time < self._latest:  # The tree has been started again.
            self._lags_s.clear()
        self._latest = tree_time
        self._lags_s.append(arrived - tree_time)
        return tree_time + min(self._lags_s)
