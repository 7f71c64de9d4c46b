"""Reads a user's labelled lines, from JSON Lines or from a spreadsheet's CSV."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError, field_validator, model_validator

from lami_bt.errors import BadFile, UnknownName
from lami_bt.files.models import explain
from lami_bt.files.text import harmless, read_text
from lami_bt.scene.names import name_words, plain_words, resolve

REQUEST, HINT = "request", "hint"
OTHER_TALK = ("talk", "lookalike")
LABELS = (REQUEST, HINT, *OTHER_TALK)
MAX_OBJECTS = 4

_COLUMNS = ("text", "label", "objects")
_ONE_A_LINE = 'Write each line as {"text": "Salt, Dan.", "label": "request", "objects": ["salt"]}'

Rows = Iterator[tuple[int, list[tuple[str, Any]]]]  # the line's number, its keys and values


class LabelledLine(BaseModel, frozen=True):
    text: str
    label: str
    objects: tuple[str, ...] = ()  # a request or a hint is for the first

    @field_validator("text")
    @classmethod
    def _has_words(cls, text: str) -> str:
        if not plain_words(text):
            raise ValueError("It has no words. Write what was said, or remove the line.")
        return text

    @field_validator("label")
    @classmethod
    def _is_known(cls, label: str) -> str:
        try:
            return resolve(label, LABELS, "label")
        except UnknownName as error:
            raise ValueError(str(error)) from None

    @field_validator("objects", mode="before")
    @classmethod
    def _from_a_cell(cls, given: Any) -> Any:
        """A cell lists them as `salt, pepper`, or as pandas does: `['salt', 'pepper']`."""
        if isinstance(given, str):
            return [name.strip("[]'\" ") for name in re.split(r"[,;|\n]", given)]
        return () if given is None else given

    @field_validator("objects")
    @classmethod
    def _each_once(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        tidy = (harmless(re.sub(r"[_|]", " ", name)).lower() for name in given)
        names = {name_words(name): name for name in tidy if name_words(name)}
        if len(names) > MAX_OBJECTS:
            raise ValueError(f"There are {len(names)}. Keep at most {MAX_OBJECTS}.")
        return tuple(name.removeprefix("the ") for name in names.values())

    @model_validator(mode="after")
    def _names_what_is_wanted(self) -> "LabelledLine":
        if self.label not in OTHER_TALK and not self.objects:
            raise ValueError(f'A {self.label} needs the thing that is wanted. Add it to "objects".')
        return self


def read_lines(path: Path) -> dict[int, LabelledLine]:
    """By their line numbers. Raises BadFile for the first mistake."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise BadFile(path, "This is a workbook. Save the sheet as CSV.")
    text = read_text(path)
    is_json = path.suffix.lower() in (".jsonl", ".json") or text.lstrip().startswith("{")
    rows = (_json_rows if is_json else _csv_rows)(path, text.split("\n"))
    lines = {number: _checked(path, number, fields) for number, fields in rows}
    if not lines:
        raise BadFile(path, "There is no line to score. Add some, with text, label and objects.")
    return lines


def _checked(path: Path, number: int, fields: list[tuple[str, Any]]) -> LabelledLine:
    keys = [_column(key) for key, _ in fields]
    if twice := [column for column in _COLUMNS if keys.count(column) > 1]:
        raise BadFile(path, f'"{twice[0]}" is there twice. Rename or remove one.', number)
    try:
        return LabelledLine.model_validate({_column(key): value for key, value in fields})
    except ValidationError as error:
        details = error.errors()[0]
        message = ": ".join([*map(str, details["loc"][:1]), explain(details)])
        raise BadFile(path, message, number) from None


def _json_rows(path: Path, lines: list[str]) -> Rows:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line, object_pairs_hook=tuple)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, tuple):
            raise BadFile(path, f"This is not one JSON object. {_ONE_A_LINE}", number)
        yield number, list(fields)


def _csv_rows(path: Path, lines: list[str]) -> Rows:
    number = 1
    try:
        above, delimiter, header = _header(path, lines)
        rest = (f"{line}\n" for line in lines[above:])
        rows = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        number = above + 1
        for row in rows:
            if "".join(row[len(header) :]).strip():
                raise csv.Error("more cells than the header has")
            if "".join(row).strip():
                yield number, list(zip(header, row, strict=False))
            number = above + rows.line_num + 1
    except csv.Error as error:
        fix = "Put quotes around a cell that holds a separator, and double any quote within it."
        raise BadFile(path, f"Not valid CSV ({error}). {fix}", number) from None


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line, its separator and its cells. A title may stand above it."""
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if set(_COLUMNS) <= set(map(_column, cells)):
                return number, delimiter, cells
    raise BadFile(path, "No header names the columns text, label and objects. Add one.", 1)


def _column(key: str) -> str:
    return " ".join(plain_words(key))
