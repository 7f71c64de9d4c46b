"""Reads a record, also one that was cut off, or saved again by an editor."""

import io
import json
from collections.abc import Callable, Collection, Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from lami_bt.app.controller import RECORD_FORMAT
from lami_bt.errors import BadFile
from lami_bt.files.nesting import is_shallow
from lami_bt.files.text import marked_encoding
from lami_bt.stream import Line
from lami_bt.study.records.lines import completed

MAX_LINE_CHARACTERS = 16 * 1024 * 1024
MAX_DEPTH = 64
BULKY = ("poses", "path", "tree")


@dataclass
class Run:
    """From one `start` line to the next."""

    path: Path
    number: int
    lines: list[Line] = field(default_factory=list)

    @property
    def start(self) -> Line:
        return self.lines[0]

    def of(self, *types: str) -> list[Line]:
        return [line for line in self.lines if line["type"] in types]


def read_runs(path: Path, warn: Callable[[str], None], without: Collection[str] = ()) -> list[Run]:
    """Damaged lines are passed over with a warning. Raises BadFile if it is no record."""
    runs: list[Run] = []
    damaged: list[int] = []
    for number, row in _rows(path):
        line = _parsed(row)
        if line and line["type"] == "start":
            if line["format"] != RECORD_FORMAT:
                newer = f"This release reads format {RECORD_FORMAT}, not {line['format']}."
                raise BadFile(path, f"{newer} Upgrade lami_bt.", number)
            runs.append(Run(path, len(runs) + 1))
        if not runs:
            raise BadFile(path, 'This is no record: one begins with a "start" line.', number)
        if line is None:
            damaged.append(number)
        elif line["type"] not in without:
            runs[-1].lines.append(line)
    if not runs:
        raise BadFile(path, "The record is empty.")
    if damaged:
        more = f", and so are {len(damaged) - 1} more" * (len(damaged) > 1)
        warn(f"{path}:{damaged[0]}: This line is cut off or damaged. It is passed over{more}.")
    return runs


def is_record(path: Path) -> bool:
    if path.is_file():
        with suppress(BadFile), closing(_rows(path)) as rows:
            return any(_parsed(row) for _, row in islice(rows, 1))
    return False


def _rows(path: Path) -> Generator[tuple[int, str], None, None]:
    try:
        with path.open("rb") as file:
            encoding = marked_encoding(file.peek(4)[:4]) or "utf-8-sig"
            text = io.TextIOWrapper(file, encoding, "replace")
            rows = iter(lambda: text.readline(MAX_LINE_CHARACTERS), "")
            for number, row in enumerate(rows, 1):
                if len(row) == MAX_LINE_CHARACTERS:
                    raise BadFile(path, "This is no record: a line is over 16 MiB long.", number)
                if row.strip():
                    yield number, row.lstrip("\ufeff")
    except OSError as error:
        raise BadFile(path, f"Cannot read it: {error.strerror}.") from None


def _parsed(row: str) -> Line | None:
    with suppress(ValueError, RecursionError):
        line = json.loads(row, parse_constant=lambda _: None)
        if row.count("[") + row.count("{") < MAX_DEPTH or is_shallow(line, MAX_DEPTH):
            return completed(line)
    return None
