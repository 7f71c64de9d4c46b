"""The scores as a table for the terminal, and as JSON with every situation in it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from lami_bt.study.bench.journal import cannot_write
from lami_bt.study.bench.scores import Estimate, Score
from lami_bt.study.bench.situation import Situation
from lami_bt.version import VERSION

RESULTS_FORMAT = 1
_SECTIONS = {
    "lines": "Your lines, % of those so labelled",
    "right": "Right outcomes, %",
    "mistakes": "Mistakes, % of situations",
    "costs": "Cost, mean",
    "kinds": "Right by kind, %",
}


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
