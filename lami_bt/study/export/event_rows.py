"""One row per line of a record."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lami_bt.stream import Line
from lami_bt.study.export.turn_rows import RunColumns, run_columns
from lami_bt.study.records.reading import Run

# Each column takes the first of these fields that a line has.
_SOURCES = {
    "name": ("name", "kind", "verb", "command", "source", "part"),
    "state": ("state",),
    "who": ("speaker", "person", "arm"),
    "to": ("addressee", "to", "gaze"),
    "text": ("words", "text", "reason"),
    "ok": ("ok", "passed"),
}


@dataclass(frozen=True)
class EventRow(RunColumns):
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
        yield from (_row(line, shared) for line in run.lines if line["type"] != "context")


def _row(line: Line, shared: Line) -> EventRow:
    rest = {key: value for key, value in line.items() if value not in (None, "", [], {})}
    turn, t_s, type_ = rest.pop("turn", None), rest.pop("t"), rest.pop("type", "")
    cells: Line = {
        column: next((rest.pop(key) for key in keys if key in rest), None)
        for column, keys in _SOURCES.items()
    }
    details = json.dumps(rest, ensure_ascii=False) if rest else ""
    return EventRow(**shared, turn=turn, t_s=t_s, type=type_, **cells, details=details)
