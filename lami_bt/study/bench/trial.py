"""What came of one situation, and how it is collected from the stream."""

from pydantic import BaseModel

from lami_bt.robot.outcome import NEVER_TRIED
from lami_bt.scene.scene import ROBOT
from lami_bt.stream import Line
from lami_bt.study.bench.verdicts import FailedMotion, Result


class Trial(BaseModel, frozen=True):
    """Counts and seconds are sums over the situation. A decision is one turn."""

    situation: str
    kind: str
    variant: str
    result: Result
    reason: str
    transcript: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    arm_moved: bool = False
    guard_refusals: int = 0
    decisions: int = 0
    requests: int = 0
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    deciding_s: float = 0.0
    first_word_s: tuple[float, ...] = ()  # for each sentence that the robot answered


class Tally:
    """Reads the stream of one situation."""

    def __init__(self) -> None:
        self.transcript: list[str] = []
        self.notices: list[str] = []
        self.failed_motions: list[FailedMotion] = []
        self.turn_errors: list[str] = []
        self.replies: list[Line] = []
        self.first_word_s: list[float] = []
        self.refusals = self.turns = 0
        self.arm_moved = False
        self._heard_at: float | None = None
        self._arguments: dict[str, tuple[str, ...]] = {}

    def read(self, line: Line) -> None:
        match line:
            case {"type": "event", "kind": "says"}:
                self._heard_at = line["t"]
                self.transcript.append(f"{line['speaker']} -> {line['addressee']}: {line['words']}")
            case {"type": "speech", "state": "start"}:
                self.transcript.append(f"{ROBOT} -> {line['to']}: {line['text']}")
                if self._heard_at is not None:
                    self.first_word_s.append(round(line["t"] - self._heard_at, 3))
                self._heard_at = None
            case {"type": "motion"}:
                self.arm_moved = True
            case {"type": "call"}:
                self._arguments[line["id"]] = tuple(map(str, line["arguments"].values()))
            case {"type": "result"}:
                self._result(line, self._arguments.pop(line["id"]))
            case {"type": "reply"}:
                self.replies.append(line)
            case {"type": "summary"}:
                self.transcript.append(f"summary: {line['text']}")
            case {"type": "notice"} if not line.get("error"):
                self.notices.append(line["text"])
            case {"type": "turn", "state": "end"}:
                self.turns += 1
                self.turn_errors += [line["error"]] if line["failed"] else []

    def tokens(self, field: str) -> int | None:
        counts = [reply[field] for reply in self.replies if reply[field] is not None]
        return sum(counts) if counts else None

    def _result(self, line: Line, names: tuple[str, ...]) -> None:
        self.refusals += line["cause"] == "refused"
        if line["uses"] in ("arms", "query") or not line["ok"]:
            self.transcript.append(f"{line['name']}({', '.join(names)}): {line['text']}")
        if line["uses"] == "arms" and not line["ok"] and line["cause"] not in NEVER_TRIED:
            self.failed_motions.append(FailedMotion(line["name"], names, line["text"]))
