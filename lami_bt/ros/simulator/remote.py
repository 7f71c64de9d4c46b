"""The tree's node as the simulator knows it, so that a scenario can be played and judged there."""

import json
from collections.abc import Callable
from contextlib import suppress

from std_msgs.msg import String

from lami_bt.clock import Clock
from lami_bt.ros import topics
from lami_bt.ros.host import Host
from lami_bt.ros.pulse import Heartbeat
from lami_bt.ros.simulator.overheard import Overheard
from lami_bt.sim.room import Room
from lami_bt.stream import Stream

SILENT_S = 2.0
_HEEDED = ("offer", "speech", "request", "reply", "phase", "motion", "halt", "turn")
_MALFORMED = (ValueError, KeyError, TypeError, OverflowError, RecursionError)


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
        with suppress(*_MALFORMED):  # Anyone may publish here.
            line = json.loads(message.data)
            self._overheard.take(line, self._now())
            kind = line.pop("type")
            if kind == "event" and line["kind"] == "says":
                self._unanswered = max(self._unanswered - 1, 0)
            if kind in _HEEDED:
                self.stream.emit(kind, **{k: v for k, v in line.items() if k != "t"})
