"""When each of a record's inputs is due again.

Planning and speaking take other times than they did. So an input keeps its distance to the robot's
last step before it, such as the start of a carry, and not to the start of the run.
"""

from collections import Counter, deque
from dataclasses import dataclass

from lami_bt.stream import Line
from lami_bt.study.rerun.planner import EARLY_S

STEPS = ("turn", "request", "reply", "speech", "motion", "phase", "result", "approval", "halt")
IDLE_S, BUSY_S = 1.0, 180.0  # how long a step that does not come is waited for

Step = tuple[str, object, object]


@dataclass(frozen=True)
class RecordedInput:
    line: Line
    after: tuple[Step, int] | None  # that step, for the nth time since the input before
    delay_s: float
    gap_s: float  # since the input before


def is_input(line: Line) -> bool:
    decided = line["type"] == "approval" and line["state"] != "asked"
    said = line["type"] == "event" and line["kind"] == "says"
    return decided or said or line["type"] in ("action", "operator", "approving")


class RecordedInputs:
    """The last one is the record's last line."""

    def __init__(self, lines: list[Line]) -> None:
        self._cues: deque[RecordedInput] = deque()
        counts: Counter[Step] = Counter()
        after, after_t, input_t = None, 0.0, 0.0
        for line in lines:
            if is_input(line) or line is lines[-1]:
                self._cues.append(
                    RecordedInput(line, after, line["t"] - after_t, line["t"] - input_t)
                )
                counts, after, after_t, input_t = Counter(), None, line["t"], line["t"]
            elif line["type"] in STEPS:
                counts[step := _step(line)] += 1
                after, after_t = (step, counts[step]), line["t"]
        self._times: dict[Step, list[float]] = {}
        self._input_at = self._busy_at = 0.0

    def __bool__(self) -> bool:
        return bool(self._cues)

    def read(self, line: Line) -> None:
        """Today's stream."""
        if line["type"] in STEPS and not is_input(line):
            self._times.setdefault(_step(line), []).append(line["t"])

    def due_at(self, now: float, *, idle: bool) -> float:
        cue, self._busy_at = self._cues[0], self._busy_at if idle else now
        if cue.after is None:
            return self._input_at + cue.delay_s - EARLY_S
        step, count = cue.after
        if len(times := self._times.get(step, [])) >= count:
            return times[count - 1] + cue.delay_s - EARLY_S
        idle_since = max(self._busy_at, self._input_at)
        return min(idle_since + IDLE_S, self._input_at + cue.gap_s + BUSY_S)

    def take(self, now: float) -> Line:
        self._times, self._input_at = {}, now
        return self._cues.popleft().line


def _step(line: Line) -> Step:
    return line["type"], str(line.get("state")), str(line.get("name"))
