"""`lami export`: records as a table, an ELAN file or a report."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lami_bt.cli.terminal import complain
from lami_bt.errors import BadFile
from lami_bt.files.text import harmless
from lami_bt.records.elan import as_elan
from lami_bt.records.pseudonyms import with_pseudonyms
from lami_bt.records.reading import BULKY, is_record, read_runs
from lami_bt.records.rows import EventRow, TurnRow, as_csv, event_rows, turn_rows


def export(
    records: Annotated[list[Path], Argument(metavar="RECORD...", help="Files, or their folder.")],
    events: Annotated[bool, Option("--events", help="One row per event, not per turn.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the table there.")
    ] = None,
    elan: Annotated[Path | None, Option(metavar="FILE", help="Write an ELAN file.")] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report with plots.")] = None,
    pseudonyms: Annotated[
        bool, Option("--pseudonyms", help="Replace people's names, inside sentences too.")
    ] = False,
    hide: Annotated[
        list[str] | None, Option(metavar="NAME", help="A further name to replace. Repeatable.")
    ] = None,
) -> int:
    """Print records as CSV, one row per turn."""
    targets = [path for path in (output, elan, html) if path]
    for target in targets:
        if [path.resolve() for path in targets].count(target.resolve()) > 1:
            raise BadFile(target, "Two outputs have this name. Give each its own.")
        if is_record(target):
            raise BadFile(target, "A record is never overwritten. Choose another name.")
    paths = {path.resolve(): path for given in records for path in _files(given)}.values()
    runs = [run for path in paths for run in read_runs(path, complain, BULKY)]
    if pseudonyms or hide:
        runs = with_pseudonyms(runs, hide or ())
    if elan:
        _write(elan, as_elan(runs))
    if html:
        from lami_bt.records.report import as_html  # matplotlib is slow to load.

        _write(html, as_html(turn_rows(runs)))
    if output or events or not (elan or html):
        table = as_csv(EventRow, event_rows(runs)) if events else as_csv(TurnRow, turn_rows(runs))
        if output:
            _write(output, table)
        else:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.write(table)
    return 0


def _files(given: Path) -> list[Path]:
    if not given.is_dir():
        return [given]
    if not (found := sorted(path for path in given.glob("[!.]*.jsonl") if path.stat().st_size)):
        raise BadFile(given, "The folder has no .jsonl file.")
    return found


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadFile(path, f"Cannot write it: {error.strerror}.") from None
    print(harmless(f"Wrote {path}."), file=sys.stderr)
