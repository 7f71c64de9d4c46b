"""A report on one page that loads nothing: figures and plots per condition, then the turns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from io import StringIO
from statistics import median
from typing import cast
from warnings import catch_warnings, filterwarnings

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lami_bt.files.text import harmless
from lami_bt.records.rows import TurnRow

COLOURS = ("#0072b2", "#e69f00", "#a8507f", "#d55e00", "#999999")  # apart for the colour-blind
MAX_DOTS = 400
MAX_LISTED = 500
_TIMES = {
    "first_reflex_s": "First reflex",
    "first_word_s": "First word",
    "first_motion_s": "First motion",
    "planner_s": "Waiting for the planner",
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_LISTED = ("trial", "condition", "turn", "speaker", "cue", "heard", "decision", "said", "outcome")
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
svg { width: 100%; height: auto }
</style>
<h1>LaMI report</h1>
"""


def shares(groups: Mapping[str, Sequence[str]], kinds: Sequence[str]) -> str:
    """One bar per group, split by kind."""
    if not groups:
        return "<p>None.</p>"
    axes, left = _axes(groups), np.zeros(len(groups))
    for kind, colour in zip(kinds, COLOURS, strict=False):
        parts = [values.count(kind) / len(values) for values in groups.values()]
        bars = axes.barh(range(len(groups)), parts, 0.7, left, color=colour, label=kind)
        counts = [v.count(kind) if v.count(kind) > len(v) / 20 else "" for v in groups.values()]
        axes.bar_label(bars, [*map(str, counts)], label_type="center", color="white")
        left += parts
    axes.set(xticks=[], xlim=(0, 1))
    axes.figure.legend(
        loc="outside lower right", ncols=5, frameon=False, handlelength=0.7, columnspacing=1
    )
    return _svg(axes)


def spread(groups: Mapping[str, Sequence[float]]) -> str:
    """One dot per turn, and a stroke at each group's median. Seconds."""
    if not any(groups.values()):
        return "<p>None.</p>"
    axes = _axes(groups)
    for row, values in enumerate(groups.values()):
        shown = sorted(values)[:: len(values) // MAX_DOTS + 1]
        heights = row + (np.arange(len(shown)) * 3 % 7 - 3) / 15
        axes.scatter(shown, heights, 25, COLOURS[0], alpha=0.5, linewidths=0, clip_on=False)
        axes.vlines([median(values)] if values else [], row - 0.4, row + 0.4, "black")
    axes.set_xlim(min(0, axes.dataLim.xmin), max(0.1, axes.get_xlim()[1]))
    axes.grid(axis="x", color="0.87")
    return _svg(axes)


def _axes(groups: Mapping[str, object]) -> Axes:
    axes = Figure((4.8, 0.45 + 0.32 * len(groups)), layout="constrained").subplots()
    axes.set_yticks(range(len(groups)), [name[:18] for name in groups], parse_math=False)
    axes.set(ylim=(len(groups) - 0.5, -0.5), frame_on=False, axisbelow=True)
    axes.tick_params(length=0)
    return axes


def _svg(axes: Axes) -> str:
    with catch_warnings():
        filterwarnings("ignore", "Glyph")
        cast(Figure, axes.figure).savefig(svg := StringIO(), format="svg", metadata=_NO_METADATA)
    return '<svg role="img"' + svg.getvalue().partition("<svg")[2]


@style.context(["default", {"svg.fonttype": "none"}])  # The browser sets the words.
def as_html(rows: Sequence[TurnRow]) -> str:
    groups: dict[str, list[TurnRow]] = defaultdict(list)
    for row in rows:
        groups[harmless(row.condition or _planner(row))].append(row)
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
            "<p>Times are medians, from the transcript or the cue. Each dot is one turn.</p>",
            '<div class="plots">',
            *(f"<div><h3>{title}</h3>{plot}</div>" for title, plot in plots.items()),
            "</div><h2>Turns</h2>",
            _table([key.capitalize() for key in _LISTED], listed) + more,
        ]
    )


def _planner(row: TurnRow) -> str:
    level = row.initiative if row.initiative != "attentive" else None
    return ", ".join(filter(None, (row.planner or "unnamed", level)))


def _values(rows: Sequence[TurnRow], key: str) -> list[float]:
    return [value for row in rows if (value := getattr(row, key)) is not None]


def _summary(name: str, rows: Sequence[TurnRow]) -> list[object]:
    planners = dict.fromkeys(f"{_planner(row)}, {row.model or 'no model'}" for row in rows)
    tokens = _values(rows, "prompt_tokens") + _values(rows, "completion_tokens")
    times = (f"{median(values):.2f}" if (values := _values(rows, k)) else None for k in _TIMES)
    runs, requests = {(r.record, r.utc, r.run) for r in rows}, sum(r.requests for r in rows)
    return [name, "; ".join(planners), len(runs), len(rows), requests, sum(tokens) or None, *times]


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        texts = ("–" if cell in (None, "") else escape(harmless(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>\n"

    return f"<table>{line('th', heads)}{''.join(line('td', row) for row in rows)}</table>"
