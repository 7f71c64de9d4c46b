"""A YAML file that remembers the line of every value, and how deep data may be nested.

Scalars stay text, and the model that reads them gives them their type. So a person called `No`
is not false, and `010` is not eight.
"""

import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from lami_bt.errors import BadFile
from lami_bt.files.text import read_text

MAX_DEPTH = 16
MAX_VALUES = 50_000  # counted with every alias written out

Place = tuple[str | int, ...]

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}
_MERGE = "<<"
_LOOKALIKES = str.maketrans(
    {"\N{NO-BREAK SPACE}": " ", "\N{NARROW NO-BREAK SPACE}": " ", "\N{MINUS SIGN}": "-"}
)


def is_shallow(value: object, depth: int) -> bool:
    """How deep JSON may go before code that walks it would overflow."""
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(is_shallow(item, depth - 1) for item in inner)


@dataclass
class Document:
    """A YAML file that remembers the line of every value."""

    path: Path
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, message: str) -> BadFile:
        """An error at the line of `place`, or of the nearest value around it."""
        found: Place = ()
        for part in place:
            found = self._inside(found, part)
        return BadFile(self.path, message, self.lines.get(found, 1))

    def _inside(self, outer: Place, part: str | int) -> Place:
        if (*outer, part) in self.lines:
            return *outer, part
        other_case = (p for p in self.lines if p and p[:-1] == outer and str(p[-1]).lower() == part)
        return next(other_case, outer)


def read_document(path: Path) -> Document:
    text = _as_typed(read_text(path))
    document = Document(path)
    try:
        _refuse_deep_nesting(path, text)
        root = yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        raise _syntax_error(path, text, error) from None
    if root is not None:
        document.data = _convert(root, (), document)
    return document


def _as_typed(text: str) -> str:
    """Undoes what copying from a web page or a chat adds. Every line keeps its number."""
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w*", "", text)
    return text.translate(_LOOKALIKES)


def _refuse_deep_nesting(path: Path, text: str) -> None:
    """The composer recurses, so depth is checked on the flat stream of events first."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_DEPTH:
            message = f"Nested more than {MAX_DEPTH} levels deep."
            raise BadFile(path, message, event.start_mark.line + 1 if event.start_mark else None)


def _convert(node: yaml.Node, place: Place, document: Document) -> Any:
    line = node.start_mark.line + 1
    document.lines.setdefault(place, line)
    if len(place) > MAX_DEPTH or len(document.lines) > MAX_VALUES:
        message = f"More than {MAX_VALUES} values or {MAX_DEPTH} levels, with aliases written out."
        raise BadFile(document.path, message, line)
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value in _NULLS else node.value
    _refuse_decimal_commas(document.path, node)
    if isinstance(node, yaml.SequenceNode):
        return [_convert(item, (*place, i), document) for i, item in enumerate(node.value)]
    return _mapping(node, place, document)


def _mapping(node: yaml.Node, place: Place, document: Document) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise BadFile(document.path, "A key must be a plain name.", line)
        if key.value in mapping:
            first = document.lines[(*place, key.value)]
            message = f'"{key.value}" is already on line {first}. Rename or remove one.'
            raise BadFile(document.path, message, line)
        document.lines[(*place, key.value)] = line
        mapping[key.value] = _convert(value, (*place, key.value), document)
    merged = mapping.pop(_MERGE, [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if not isinstance(defaults, dict):
            raise document.error((*place, _MERGE), "After << comes an alias of keys and values.")
        mapping = defaults | mapping
    return mapping


def _refuse_decimal_commas(path: Path, node: yaml.Node) -> None:
    """YAML would read `[0,2, 0.3]` as three numbers. `[0,2]`, with no space anywhere, is two."""
    is_list = isinstance(node, yaml.SequenceNode)
    items = node.value if is_list else [item for pair in node.value for item in pair]
    pairs = list(itertools.pairwise(items))
    tight = [(a, b) for a, b in pairs if b.start_mark.index - a.end_mark.index == 1]
    for whole, rest in tight if len(tight) < len(pairs) else []:
        if isinstance(whole.value, str) and isinstance(rest.value, str):
            written = f"{whole.value},{rest.value}"
            if re.fullmatch(r"[-+]?\d+,\d+", written):
                fix = f"Write {whole.value}.{rest.value}, or put a space after the comma."
                message = f'"{written}" looks like a decimal comma. {fix}'
                raise BadFile(path, message, whole.start_mark.line + 1)


def _syntax_error(path: Path, text: str, error: yaml.YAMLError) -> BadFile:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return BadFile(path, "This is not YAML: it holds control characters. Save it as UTF-8.")
    problem = str(getattr(error, "problem", ""))
    rows = text.split("\n")
    line = min(mark.line, len(rows) - 1)
    opened = getattr(error, "context_mark", None)
    if "\t" in rows[line]:
        fix = "Use spaces, not tabs."
    elif "another document" in problem:
        fix = "A file holds one document. Remove the --- or split the file there."
    elif "nesting" in problem:
        fix = f"Nothing may be more than {MAX_DEPTH} levels deep."
    elif "mapping values" in problem:
        fix = 'Put text that has a colon in quotes, as in say: "A -> B: text"; check the indent.'
    elif opened is not None and opened.line != line:
        fix = f"Check the indent, quotes and brackets from line {opened.line + 1} on."
    else:
        fix = "Check the indent, quotes and brackets."
    return BadFile(path, f"Not valid YAML ({problem}). {fix}", line + 1)
