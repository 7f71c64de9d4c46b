"""Records as tables of turns or of events. docs/reference/tables.md describes the columns."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any

from lami_bt.files.text import harmless
from lami_bt.records.reading import Run
from lami_bt.records.turns import RecordedTurn, turns_of
from lami_bt.scene.names import plain_words
from lami_bt.stream import Line

BETWEEN = " | "
_NO_FAILURES = ("void", "skipped")

# Each column takes the first of these fields that a line has.
_SOURCES = {
    "name": ("name", "kind", "verb", "command", "source", "part"),
    "state": ("state",),
    "who": ("speaker", "person", "arm"),
    "to": ("addressee", "to", "gaze"),
    "text": ("words", "text", "reason"),
    "ok": ("ok", "passed"),
}

_FORMULA = "=+-@＝＋－＠"


@dataclass(frozen=True)
class RunColumns:
    record: str
    run: int
    utc: str | None
    trial: str | None
    condition: str | None
    planner: str | None
    model: str | None
    scenario: str | None


@dataclass(frozen=True)
class TurnRow(RunColumns):
    turn: int
    t_s: float
    speaker: str
    participant: str
    addressee: str
    heard: str
    decision: str
    calls: str
    said: str
    reason: str
    outcome: str
    cause: str
    halts: int
    passed: bool | None
    requests: int
    prompt_tokens: int | None
    completion_tokens: int | None
    planner_s: float
    first_reflex_s: float | None
    first_word_s: float | None
    first_motion_s: float | None
    duration_s: float
    initiative: str | None
    cue: str


def run_columns(run: Run) -> RunColumns:
    keys = "utc", "trial", "condition", "planner", "model", "scenario"
    return RunColumns(run.path.name, run.number, *(run.start[key] for key in keys))


def turn_rows(runs: Iterable[Run]) -> list[TurnRow]:
    return [row for run in runs for row in _rows(run)]


def _rows(run: Run) -> Iterator[TurnRow]:
    passed = {line["began"]: line["passed"] for line in run.of("verdict")}
    codes = {plain_words(seat): str(code) for seat, code in run.start["participants"].items()}
    actions = run.of("action")
    for turn in turns_of(run.lines):
        steps = [line["t"] for line in turn.heard]
        if turn.cue:  # The step that acted it out began a while before it was seen.
            steps = [line["t"] for line in actions if line["t"] <= turn.began_at][-1:]
        yield _row(
            run,
            turn,
            [codes.get(plain_words(person), "") for person in _persons(turn)],
            [passed[t] for t in steps if t in passed],
        )


def _persons(turn: RecordedTurn) -> list[str]:
    return [str(line["speaker"] or line.get("person", "")) for line in turn.causes]


def _row(run: Run, turn: RecordedTurn, codes: list[str], verdicts: list[bool]) -> TurnRow:
    def since(t: float | None) -> float | None:
        return None if t is None else round(t - turn.began_at, 3)

    def first(type_: str) -> float | None:
        return since(next((line["t"] for line in turn.of(type_, state="start")), None))

    def tokens(key: str) -> int | None:
        counts = [reply[key] for reply in turn.of("reply") if reply[key] is not None]
        return sum(counts) if counts else None

    failures = [x for x in turn.of("result", ok=False) if x["cause"] not in _NO_FAILURES]
    return TurnRow(
        **vars(run_columns(run)),
        turn=turn.number,
        t_s=turn.began_at,
        speaker=BETWEEN.join(_persons(turn)),
        participant=BETWEEN.join(codes) if any(codes) else "",
        addressee=_joined(turn.heard, "addressee"),
        heard=_joined(turn.heard, "words"),
        decision=_decision(turn),
        calls=BETWEEN.join(map(call_text, turn.of("call"))),
        said=_joined(turn.of("speech", state="start"), "text"),
        reason=_joined(turn.of("summary"), "text"),
        outcome=outcome(turn),
        cause=BETWEEN.join(dict.fromkeys(line["cause"] for line in failures if line["cause"])),
        halts=len(turn.of("halt", state="on")),
        passed=all(verdicts) if verdicts else None,
        requests=len(turn.of("request")),
        prompt_tokens=tokens("prompt_tokens"),
        completion_tokens=tokens("completion_tokens"),
        planner_s=round(sum(reply["seconds"] for reply in turn.of("reply")), 3),
        first_reflex_s=since(turn.reflex_at),
        first_word_s=first("speech"),
        first_motion_s=first("motion"),
        duration_s=round(turn.lines[-1]["t"] - turn.began_at, 3),
        initiative=run.start["initiative"],
        cue=turn.cue["kind"] if turn.cue else "",
    )


def call_text(call: Line) -> str:
    return f"{call['name']}({', '.join(map(str, call['arguments'].values()))})"


def outcome(turn: RecordedTurn) -> str:
    """A failure that a later call of the same tool made good does not count."""
    if any(reply["error"] for reply in turn.of("reply")) or turn.of("turn", failed=True):
        return "error"
    if turn.of("turn", interrupted=True) or turn.of("result", cause="interrupted"):
        return "interrupted"
    if not turn.of("summary") or len(turn.of("result")) < len(turn.of("call")):
        return "unfinished"
    effects = [line for line in turn.of("result") if line["uses"] in ("arms", "speech", "")]
    last = {line["name"]: line["ok"] for line in effects if line["cause"] not in _NO_FAILURES}
    return "done" if all(last.values()) else "failed"


def _decision(turn: RecordedTurn) -> str:
    """The apology after a planner's error is not the planner's decision."""
    if turn.of("call", uses="arms") or turn.of("motion"):
        return "act"
    if outcome(turn) == "error" or not turn.of("reply"):
        return ""
    return "speak" if turn.of("call", uses="speech") or turn.of("speech") else "silent"


def _joined(lines: list[Line], key: str) -> str:
    return BETWEEN.join(line[key] for line in lines)


@dataclass(frozen=True)
class EventRow(RunColumns):
    """One row per line of a record."""

    turn: int | None
    t_s: float
    type: str
    name: object
    state: object
    who: object
    to: object
    text: object
    ok: object
    details: str


def event_rows(runs: Iterable[Run]) -> Iterator[EventRow]:
    for run in runs:
        shared = vars(run_columns(run))
        yield from (_event_row(line, shared) for line in run.lines if line["type"] != "context")


def _event_row(line: Line, shared: Line) -> EventRow:
    rest = {key: value for key, value in line.items() if value not in (None, "", [], {})}
    turn, t_s, type_ = rest.pop("turn", None), rest.pop("t"), rest.pop("type", "")
    cells: Line = {
        column: next((rest.pop(key) for key in keys if key in rest), None)
        for column, keys in _SOURCES.items()
    }
    details = json.dumps(rest, ensure_ascii=False) if rest else ""
    return EventRow(**shared, turn=turn, t_s=t_s, type=type_, **cells, details=details)


def as_csv(kind: type[Any], rows: Iterable[Any]) -> str:
    """Writes rows as CSV that R, pandas and a spreadsheet all read alike.

    Text is always in quotes, so that a spreadsheet that splits at semicolons leaves it whole.
    """
    text = io.StringIO()
    names = [field.name for field in fields(kind)]
    text.write(",".join(names) + "\n")
    text.writelines(",".join(_cell(getattr(row, name)) for name in names) + "\n" for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return str(value)
    if value is None or not (text := harmless(value)):
        return ""
    return '"' + "'" * (text[0] in _FORMULA) + text.replace('"', '""') + '"'
