"""A planner that gives the recorded replies, each piece as late as it came then."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from lami_bt.clock import Clock
from lami_bt.planning.conversation import Call
from lami_bt.planning.protocol import End, Piece, ReadyReply, Reply, Request
from lami_bt.stream import Line
from lami_bt.study.records.turns import RecordedTurn

EARLY_S = 1e-3
CUT_OFF_WITHIN_S = 5.0  # A reply that was cancelled then waits so long to be cancelled again.
NO_REPLY = "The record has no reply to this request."


class RecordedReply:
    def __init__(self, line: Line, clock: Clock) -> None:
        self._clock, self._asked_at = clock, clock.now
        calls = [
            (float(c["after"]), Call(str(c["name"]), dict(c["arguments"]), c["id"], c["problem"]))
            for c in line["calls"]
        ]
        end = End(line["text"], line["prompt_tokens"], line["completion_tokens"], line["error"])
        end = replace(end, withdrawn=[(who, what) for who, what in line.get("withdrawn", ())])
        ends_s = line["seconds"] + CUT_OFF_WITHIN_S * bool(line.get("cancelled"))
        self._pieces: deque[tuple[float, Piece]] = deque([*calls, (ends_s, end)])

    def poll(self) -> list[Piece]:
        due, now_s = [], self._clock.now - self._asked_at + EARLY_S
        while self._pieces and self._pieces[0][0] <= now_s:
            due.append(self._pieces.popleft()[1])
        return due

    def cancel(self) -> None:
        self._pieces.clear()


class RecordedPlanner:
    """Set `clock` before the first request. `matches` has the recorded turn for each of today's."""

    model: str | None = None
    clock: Clock

    def __init__(self, name: str, turns: Sequence[RecordedTurn]) -> None:
        self.name, self._unused = name, list(turns)
        self.matches: dict[int, RecordedTurn] = {}

    def ask(self, request: Request) -> Reply:
        today = request.conversation.current
        asked = len(today.exchanges) - bool(today.resumes)
        if not asked:
            first = today.speech[0]
            opening = (first.person, first.words) if first.words and not today.resumes else ""
            fits = (turn for turn in self._unused if _opening(turn) == opening)
            if match := next(fits, None):
                self._unused = self._unused[self._unused.index(match) + 1 :]
                self.matches[today.number] = match
        replies = self.matches[today.number].of("reply") if today.number in self.matches else []
        if asked >= len(replies):
            return ReadyReply(end=End(NO_REPLY))
        return RecordedReply(replies[asked], self.clock)

    def close(self) -> None:
        self._unused.clear()


def _opening(turn: RecordedTurn) -> tuple[str, str] | str:
    """The operator's cue has no words, and nor has a turn that a failure began."""
    return (turn.heard[0]["speaker"], turn.heard[0]["words"]) if turn.heard else ""
