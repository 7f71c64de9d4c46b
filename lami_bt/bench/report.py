"""The scores as a table for the terminal, as JSON with every situation, and as a picture."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box
from rich.table import Table
from rich.text import Text

from lami_bt.bench.entrant import SILENT
from lami_bt.bench.runner import cannot_write
from lami_bt.bench.scores import Estimate, Figures, Score
from lami_bt.bench.situation import Situation
from lami_bt.version import VERSION

if TYPE_CHECKING:
    from matplotlib.axes import Axes


RESULTS_FORMAT = 1
_SECTIONS = {
    "lines": "Your lines, % of those so labelled",
    "right": "Right outcomes, %",
    "mistakes": "Mistakes, % of situations",
    "costs": "Cost, mean",
    "kinds": "Right by kind, %",
}

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_MARKERS = "osD^v"


def table(scores: Sequence[Score]) -> Table:
    shown = Table(box=box.SIMPLE_HEAD, caption="95% intervals in brackets", pad_edge=False)
    shown.add_column(no_wrap=True)
    for each in scores:
        label = "".join(filter(str.isprintable, each.entrant.label))
        shown.add_column(Text(label.replace(", ", "\n")), justify="right", overflow="fold")
    shown.add_row("Situations scored", *(str(len(s.trials) - s.lost) for s in scores))
    if any(each.lost for each in scores):
        shown.add_row("Lost to the endpoint", *(str(s.lost) for s in scores), style="yellow")
    for section, title in _SECTIONS.items():
        if getattr(scores[0], section):
            shown.add_row(title, style="bold")
        for name in getattr(scores[0], section):
            figures = [getattr(each, section)[name] for each in scores]
            if any(figures):
                shown.add_row(Text(f"  {name.replace('_', ' ')}"), *map(_cell, figures))
    return shown


def write_json(
    path: Path, scores: Sequence[Score], situations: Sequence[Situation], run: Mapping[str, object]
) -> None:
    entrants = []
    for each in scores:
        figures = {section: asdict(each)[section] for section in _SECTIONS}
        trials = [trial.model_dump() for trial in each.trials]
        entrants.append({**asdict(each.entrant), "lost": each.lost, **figures, "trials": trials})
    whole = {
        "format": RESULTS_FORMAT,
        "version": VERSION,
        **run,
        "entrants": entrants,
        "scenarios": {situation.name: situation.as_scenario() for situation in situations},
    }
    try:
        text = json.dumps(whole, indent=1, ensure_ascii=False) + "\n"
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise cannot_write(path, error) from None


def _cell(figure: Estimate | None) -> Text:
    if figure is None:
        return Text("–", "dim")
    numbers = [figure.value, figure.low, figure.high]
    if figure.count is not None:
        value, low, high = (f"{100 * number:.1f}" for number in numbers)
    else:
        digits = 0 if figure.value >= 100 else 2 if figure.value >= 0.1 else 3
        value, low, high = (f"{number:.{digits}f}" for number in numbers)
    return Text.assemble(value, (f" [{low}, {high}]", "dim"))


def draw(paths: Sequence[Path], scores: Sequence[Score], title: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 5.5 + 0.5 * len(scores)), layout="constrained")
    panels = figure.subplot_mosaic("RM;RM;RM;RS")
    seconds = [{k: v for k, v in s.costs.items() if k.startswith("seconds")} for s in scores]
    _panel(panels["R"], scores, [s.right | s.kinds for s in scores], "Right outcomes, %")
    _panel(panels["M"], scores, [s.mistakes for s in scores], "Mistakes, % of situations")
    _panel(panels["S"], scores, seconds, "Mean time, s")
    panels["R"].set_xlim(-3, 103)
    panels["R"].axhline(sum(map(bool, scores[-1].right.values())) - 0.5, color="0.3", lw=0.8)
    figure.suptitle(f"{title}; bars are 95% intervals", parse_math=False)
    handles, labels = panels["R"].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)
    for path in paths:
        try:
            figure.savefig(path, dpi=120)
        except OSError as error:
            raise cannot_write(path, error) from None


def _panel(axes: "Axes", scores: Sequence[Score], columns: list[Figures], title: str) -> None:
    names = [name for name in columns[0] if any(column[name] for column in columns)]
    for index, (each, column) in enumerate(zip(scores, columns, strict=True)):
        offset = 0.7 * ((index + 0.5) / len(scores) - 0.5)
        rows = [(row, f) for row, name in enumerate(names) if (f := column[name])]
        scale = 100 if "%" in title else 1
        axes.errorbar(
            [scale * f.value for _, f in rows],
            [row + offset for row, _ in rows],
            xerr=[
                [scale * max(f.value - f.low, 0) for _, f in rows],
                [scale * max(f.high - f.value, 0) for _, f in rows],
            ],
            fmt=_MARKERS[index % len(_MARKERS)],
            markersize=4.5,
            color="0.55" if each.entrant == SILENT else _COLOURS[index % len(_COLOURS)],
            label=each.entrant.label.replace("$", r"\$"),
        )
    for row in range(0, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="0.95", zorder=0)
    axes.set_yticks(range(len(names)), [name.replace("_", " ") for name in names])
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.set_xlim(left=-0.03 * axes.get_xlim()[1])
    axes.set_title(title, loc="left", fontsize=11)
    axes.grid(axis="x", color="0.85")
    axes.locator_params(axis="x", nbins=6)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
