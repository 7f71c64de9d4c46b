"""A user's labelled lines, from JSON Lines or CSV. Felix says each while Daniel is on the phone."""

import csv
import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError, field_validator, model_validator

from lami_bt.bench.draft import silence
from lami_bt.bench.situation import Exchange, Situation
from lami_bt.errors import BadFile, LamiError, UnknownName
from lami_bt.files.models import explain
from lami_bt.files.text import harmless, read_text
from lami_bt.scenario.expect import Expectation
from lami_bt.scenario.layout import check_name
from lami_bt.scene.events import Utterance
from lami_bt.scene.names import name_words, plain_words, resolve
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.lines import parse_line

REQUEST, HINT = "request", "hint"
OTHER_TALK = ("talk", "lookalike")
LABELS = (REQUEST, HINT, *OTHER_TALK)
MAX_OBJECTS = 4

_COLUMNS = ("text", "label", "objects")
_ONE_A_LINE = 'Write each line as {"text": "Salt, Dan.", "label": "request", "objects": ["salt"]}'

Rows = Iterator[tuple[int, list[tuple[str, Any]]]]  # the line's number, its keys and values

_SPEAKER, _LISTENER = Person("Felix", (0.0, -0.8)), Person("Daniel", (0.65, 0.15))
_PLACES = ((-0.2, 0.35), (-0.25, 0.1), (0.0, 0.45), (-0.05, 0.22))  # beyond the speaker's reach
_PHONE_AT = (0.3, 0.1)
_UNMENTIONED = ("stapler", "candle")  # so that the only object is never the right guess
_DRINKS = ("beer", "coffee", "cola", "juice", "lemonade", "milk", "sherry", "tea", "water", "wine")


class LabelledLine(BaseModel, frozen=True):
    """Reads a user's labelled lines, from JSON Lines or from a spreadsheet's CSV."""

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


def situations(path: Path, kinds: Collection[str] = (), *, bare: bool = False) -> list[Situation]:
    """In the file's order, and named after their line in it."""
    try:
        chosen = {resolve(kind, LABELS, "label") for kind in kinds} or set(LABELS)
    except UnknownName as error:
        raise LamiError(f"--kind: {error}") from None
    found = []
    for number, line in read_lines(path).items():
        try:
            found.append(_situation(f"line-{number}", line, bare))
        except LamiError as error:
            raise BadFile(path, str(error), number) from None
    if not any(situation.kind in chosen for situation in found):
        raise BadFile(path, f"No line is labelled {' or '.join(sorted(chosen))}. Change --kind.")
    return [situation for situation in found if situation.kind in chosen]


def _situation(name: str, line: LabelledLine, bare: bool) -> Situation:
    scene = Scene.of(_SPEAKER, _LISTENER)
    for words, at in zip(dict.fromkeys([*line.objects, *_UNMENTIONED]), _PLACES, strict=False):
        check_name(scene, _name(words))
        drink = words if words.split()[-1] in _DRINKS else None
        scene = scene.with_(Object.of_kind(_name(words), "can", at, contains=drink))
    phone = _name("handset" if "mobile" in line.objects else "mobile")
    check_name(scene, phone)
    scene = scene.with_(Object.of_kind(phone, "phone", _PHONE_AT))
    to = ROBOT if line.label == HINT else _LISTENER.name
    said = parse_line(f"{_SPEAKER.name} -> {to}: {_bare(line.text) if bare else line.text}", scene)
    holding = ((_LISTENER.name, phone),)
    return Situation(name, line.label, line.label, scene, holding, (_exchange(line, said),))


def _exchange(line: LabelledLine, said: Utterance) -> Exchange:
    if line.label in OTHER_TALK:
        return silence(said)
    wanted, is_hint = line.objects[0], line.label == HINT
    served = Expectation(delivers={_name(wanted): said.speaker})
    right = (served, Expectation(arms_rest=True, mentions=[wanted])) if is_hint else (served,)
    named = frozenset(map(_name, line.objects))
    return Exchange((said,), "help", right, named, said.speaker, asks_back=is_hint)


def _name(words: str) -> str:
    return "_".join(["the", *words.split()])


def _bare(text: str) -> str:
    """As a recogniser writes it: in lower case, and with no punctuation but the apostrophe."""
    text = text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return "".join(c if c == "'" or unicodedata.category(c)[0] not in "PS" else " " for c in text)
