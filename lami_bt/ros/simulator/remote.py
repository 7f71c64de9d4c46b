"""The tree's node as the simulator knows it, so that a scenario can be played and judged there."""

import json
import math
from collections import deque
from collections.abc import Callable

from std_msgs.msg import String

from lami_bt.clock import TICK_S, Clock
from lami_bt.diagnostics import tolerated
from lami_bt.ros import topics
from lami_bt.ros.heartbeat import Heartbeat
from lami_bt.ros.host import Host
from lami_bt.sim.devices import Speech
from lami_bt.sim.room import Room
from lami_bt.stream import Line, Stream

RECENT_LINES = 100

SILENT_S = 2.0
_HEEDED = ("offer", "holding", "speech", "request", "reply", "phase", "motion", "halt", "turn")
_MALFORMED = (ValueError, KeyError, TypeError, OverflowError, RecursionError)


class Overheard:
    """When the robot spoke, by the room's clock, from lines that arrive late and by varying delays.

    An arm sets off in the very tick in which a sentence ends, and its trajectory overtakes that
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


class RemoteRobot:
    """Passes the lines that matter on to the room's own stream."""

    def __init__(
        self, host: Host, room: Room, clock: Clock, stream: Stream, now: Callable[[], float]
    ) -> None:
        """`now` brings the simulation's clock up to the moment, and returns it."""
        self.room, self.clock, self.stream = room, clock, stream
        self._now, self._overheard = now, Overheard(room.voice.spoken)
        self._heartbeat = Heartbeat("tree", clock, SILENT_S)
        self._status: list[str] = []
        self._unanswered = 0
        topics.STATUS.subscribe(host.node, self._take_status)
        topics.STREAM.subscribe(host.node, self._take_line)

    @property
    def _present(self) -> bool:
        return self._heartbeat.age_s < SILENT_S

    @property
    def halted(self) -> bool:
        return "halted" in self._status

    @property
    def idle(self) -> bool:
        return self._is("idle")

    @property
    def waits_for_people(self) -> bool:
        return self.room.settled and (self._is("idle") or self._is("waiting"))

    def was_told(self) -> None:
        """Until it has heard this, its status is out of date."""
        self._unanswered += 1

    def _is(self, state: str) -> bool:
        return self._present and not self._unanswered and state in self._status

    def _take_status(self, message: String) -> None:
        self._heartbeat.beat()
        self._status = message.data.split()

    def _take_line(self, message: String) -> None:
        with tolerated(*_MALFORMED):  # Anyone may publish here.
            line = json.loads(message.data)
            self._overheard.take(line, self._now())
            kind = line.pop("type")
            if kind == "event" and line["kind"] == "says":
                self._unanswered = max(self._unanswered - 1, 0)
            if kind in _HEEDED:
                self.stream.emit(kind, **{k: v for k, v in line.items() if k != "t"})
