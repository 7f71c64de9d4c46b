"""The report's plots, as SVG that needs no script and no library."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from statistics import median

WIDTH, LEFT, RIGHT, ROW = 460, 130, 20, 30
COLOURS = ("#0072b2", "#e69f00", "#a8507f", "#d55e00", "#999999")  # apart for the colour-blind
MAX_DOTS = 400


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
