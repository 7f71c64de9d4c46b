"""A report on one page that loads nothing: figures and plots per condition, then the turns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from statistics import median

from lami_bt.files.text import harmless
from lami_bt.study.export.plots import shares, spread
from lami_bt.study.export.turn_rows import TurnRow

MAX_LISTED = 500
_TIMES = {
    "first_reflex_s": "First reflex",
    "first_word_s": "First word",
    "first_motion_s": "First motion",
    "planner_s": "Waiting for the planner",
}
_LISTED = ("trial", "condition", "turn", "speaker", "heard", "decision", "said", "outcome")
_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>LaMI report</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.4 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; width: 100% }
td, th { border-bottom: 1px solid #ddd; padding: .3rem .5rem; text-align: left }
td { vertical-align: top; overflow-wrap: break-word; max-width: 22rem }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(22rem, 1fr)); gap: 0 2rem }
h3 { font-size: 1rem; margin-bottom: .4rem }
text { font-size: 13px; text-anchor: middle } .name { text-anchor: end } .count { fill: #fff }
.key { margin: .2rem 0 0; text-align: right; font-size: 13px }
.key i { display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 .8em }
</style>
<h1>LaMI report</h1>
"""


def as_html(rows: Sequence[TurnRow]) -> str:
    groups: dict[str, list[TurnRow]] = defaultdict(list)
    for row in rows:
        groups[harmless(row.condition or row.planner or "unnamed")].append(row)
    plots = {
        "Decisions": shares(
            {name: [r.decision or "none" for r in own] for name, own in groups.items()},
            ("silent", "speak", "act", "none"),
        ),
        "Outcomes": shares(
            {name: [r.outcome for r in own] for name, own in groups.items()},
            ("done", "interrupted", "failed", "error", "unfinished"),
        ),
    }
    for key, title in _TIMES.items():
        plots[f"{title}, s"] = spread({name: _values(own, key) for name, own in groups.items()})
    heads = ["Condition", "Planner and model", "Runs", "Turns", "Requests", "Tokens"]
    heads += [f"{title}, s" for title in _TIMES.values()]
    listed = ([getattr(row, key) for key in _LISTED] for row in rows[:MAX_LISTED])
    more = f"<p>The CSV table has {len(rows) - MAX_LISTED} more.</p>" * (len(rows) > MAX_LISTED)
    return "\n".join(
        [
            _HEAD,
            _table(heads, (_summary(name, own) for name, own in groups.items())),
            "<p>Times are medians, from when the transcript came in. Each dot is one turn.</p>",
            '<div class="plots">',
            *(f"<div><h3>{title}</h3>{plot}</div>" for title, plot in plots.items()),
            "</div><h2>Turns</h2>",
            _table([key.capitalize() for key in _LISTED], listed) + more,
        ]
    )


def _values(rows: Sequence[TurnRow], key: str) -> list[float]:
    return [value for row in rows if (value := getattr(row, key)) is not None]


def _summary(name: str, rows: Sequence[TurnRow]) -> list[object]:
    planners = dict.fromkeys(f"{row.planner}, {row.model or 'no model'}" for row in rows)
    tokens = _values(rows, "prompt_tokens") + _values(rows, "completion_tokens")
    times = (f"{median(values):.2f}" if (values := _values(rows, k)) else None for k in _TIMES)
    runs, requests = {(r.record, r.utc, r.run) for r in rows}, sum(r.requests for r in rows)
    return [name, "; ".join(planners), len(runs), len(rows), requests, sum(tokens) or None, *times]


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        texts = ("–" if cell in (None, "") else escape(harmless(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>\n"

    return f"<table>{line('th', heads)}{''.join(line('td', row) for row in rows)}</table>"
