"""A report on one page that loads nothing: figures and plots per condition, then the turns."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from statistics import median

from lami_bt.files.text import harmless
from lami_bt.records.rows import TurnRow

WIDTH, LEFT, RIGHT, ROW = 460, 130, 20, 30
COLOURS = ("#0072b2", "#e69f00", "#a8507f", "#d55e00", "#999999")  # apart for the colour-blind
MAX_DOTS = 400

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


def shares(groups: Mapping[str, Sequence[str]], kinds: Sequence[str]) -> str:
    """One bar per group, split by kind."""
    parts = []
    for row, values in enumerate(groups.values()):
        left = float(LEFT)
        for kind, colour in zip(kinds, COLOURS, strict=False):
            width = values.count(kind) / len(values) * (WIDTH - LEFT - RIGHT)
            box = f'x="{left:.1f}" y="{row * ROW + 4}" width="{width:.1f}" height="{ROW - 8}"'
            parts.append(f'<rect {box} fill="{colour}"/>')
            if width > 16:
                parts.append(_text(left + width / 2, row * ROW + 20, values.count(kind), "count"))
            left += width
    key = (f'<i style="background:{c}"></i>{kind}' for kind, c in zip(kinds, COLOURS, strict=False))
    return f'{_svg(groups, parts, 0)}<p class="key">{" ".join(key)}</p>'


def spread(groups: Mapping[str, Sequence[float]]) -> str:
    """One dot per turn, and a stroke at each group's median. Seconds."""
    everything = [value for values in groups.values() for value in values]
    if not everything:
        return "<p>None.</p>"
    low, high = min(0, *everything), max(0.1, *everything)
    power: float = 10 ** math.floor(math.log10((high - low) / 4))
    step: float = next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= 6)
    first, last, bottom = math.floor(low / step), math.ceil(high / step), len(groups) * ROW

    def x(value: float) -> float:
        return round(LEFT + (value / step - first) / (last - first) * (WIDTH - LEFT - RIGHT), 1)

    parts = []
    for tick in (n * step for n in range(first, last + 1)):
        parts.append(f'<path d="M{x(tick)} 0V{bottom}" stroke="#ddd"/>')
        parts.append(_text(x(tick), bottom + 15, f"{tick:g}", "tick"))
    for row, values in enumerate(groups.values()):
        for number, value in enumerate(sorted(values)[:: len(values) // MAX_DOTS + 1]):
            y = row * ROW + ROW // 2 + (number * 3 % 7 - 3) * 2
            parts.append(
                f'<circle cx="{x(value)}" cy="{y}" r="3.5" fill="{COLOURS[0]}" opacity=".5"/>'
            )
        if values:
            stroke = f"M{x(median(values))} {row * ROW + 3}v{ROW - 6}"
            parts.append(f'<path d="{stroke}" stroke="#000" stroke-width="2"/>')
    return _svg(groups, parts, 22)


def _svg(groups: Mapping[str, object], parts: list[str], margin: int) -> str:
    names = (_text(LEFT - 10, row * ROW + 20, name[:18], "name") for row, name in enumerate(groups))
    height = len(groups) * ROW + margin
    return f'<svg viewBox="0 0 {WIDTH} {height}" role="img">{"".join([*names, *parts])}</svg>'


def _text(x: float, y: float, text: object, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y}" class="{style}">{escape(str(text))}</text>'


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
