"""Shows a record in the console, from any moment on and at any speed."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import Field

from lami_bt.console.backlog import LASTING, SNAPSHOTS
from lami_bt.console.commands import fields_of
from lami_bt.errors import LamiError
from lami_bt.files.models import Section
from lami_bt.records.reading import Run, applied
from lami_bt.stream import Line

PAST_LINES = 600  # that a jump shows of what came before


class Steer(Section):
    to: float | None = None  # seconds
    playing: bool | None = None
    speed: float | None = Field(None, ge=0.1, le=100)


class Playback:
    """Several runs follow each other on one slider."""

    def __init__(self, runs: Sequence[Run], send: Callable[[Line], None], refusal: str) -> None:
        self._send, self._refusal = send, refusal
        self._times, self._lines = map(list, zip(*_in_one_row(runs), strict=True))
        self.now_s, self.playing, self.speed, self._next = 0.0, False, 1.0, 0
        self._offset_s = 0.0
        self._reported: Line = {}

    def take(self, command: dict[str, Any]) -> None:
        try:
            if command.get("command") != "steer":
                raise LamiError(self._refusal)
            steer = fields_of(command, Steer)
        except LamiError as error:
            self._send({"type": "answer", "id": command.get("id"), "ok": False, "text": str(error)})
            return
        if steer.to is not None or (steer.playing and self.now_s >= self._times[-1]):
            self.jump(steer.to or 0.0)
        self.playing = self.playing if steer.playing is None else steer.playing
        self.speed = steer.speed or self.speed

    def jump(self, seconds: float) -> None:
        self.now_s = max(0.0, min(seconds, self._times[-1]))
        self._next = max(bisect_right(self._times, self.now_s), 1)
        story, latest = list[int](), dict[str, int]()
        for index in range(self._next - 1, -1, -1):
            type_ = self._lines[index]["type"]
            if type_ in SNAPSHOTS or type_ in LASTING:
                latest.setdefault(type_, index)
            if type_ not in SNAPSHOTS and len(story) < PAST_LINES:
                story.append(index)
            if type_ == "start":
                break
        self._send({"type": "rewind"})
        for index in sorted({*story, *latest.values()}):
            self._show(index, past=True)
        self._reported = {}

    def step(self, seconds: float) -> None:
        if self.playing:
            self.now_s = min(self.now_s + seconds * self.speed, self._times[-1])
            self.playing = self.now_s < self._times[-1]
        while self._next < len(self._lines) and self._times[self._next] <= self.now_s:
            self._show(self._next, past=self.speed > 1)
            self._next += 1
        state = {"at": round(self.now_s, 1), "playing": self.playing, "speed": self.speed}
        if state != self._reported:
            self._reported = state
            self._send({"type": "replay", "length": self._times[-1], **state})
            self._send({"type": "clock", "t": round(self.now_s - self._offset_s, 3)})

    def _show(self, index: int, *, past: bool) -> None:
        """The browser does not say aloud what is `past`."""
        line = self._lines[index]
        self._offset_s = self._times[index] - line["t"]
        self._send(line | {"past": past})


def _in_one_row(runs: Sequence[Run]) -> Iterator[tuple[float, Line]]:
    at_s = 0.0
    for run in runs:
        poses: Line = {}
        offset_s = at_s
        for line in run.lines:
            if line["type"] == "poses":
                poses = line = applied(poses, line)
            at_s = max(at_s, offset_s + line["t"])
            if line["type"] not in ("context", "setup", "status", "answer", "rewind"):
                yield at_s, line
