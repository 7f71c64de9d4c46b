"""Takes thoughts and tool calls out of a reply's text, where a server has left them in it."""

import ast
import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, Protocol

from lami_bt.planning.conversation import Call
from lami_bt.planning.llm.tool_calls import make_call, whole_characters

_FUNCTION = re.compile(r"<function=([\w.-]+)>?(.*?)(?:</function>|(?=<function=)|\Z)", re.DOTALL)
_PARAMETER = re.compile(r"<parameter=(\w+)>(.*?)</parameter>", re.DOTALL)
_NAME = re.compile(r"""name["']\s*:\s*["']([\w.-]+)""")
_START = re.compile(r"^|(?<=[.!?:])\s|(?=\[TOOL_CALLS\]|<\|python_tag\|>|```)", re.MULTILINE)
_WRAPPING = re.compile(r"(?:\[TOOL_CALLS\]|<\|\w+\|>|```\w*|\d+\.\s|[\s\[\]`,;.)*-])*")
_HEAD = re.compile(r"(?:functions\.)?(\w+)(?:\s*(?:\[ARGS\]|[:(])?\s*(?=\{)|(?=\())")
_BRACKETS = re.compile(r"""\((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^()"'])*\)""")
_JSON = json.JSONDecoder(strict=False)

_TAG = re.compile(r"<(/?)(think|thinking|tool_call)>")
_LONGEST_TAG = len("</tool_call>")


def tagged_calls(text: str, *, cut_off: bool) -> list[Call]:
    """The text between `<tool_call>` tags. If it cannot be read, it is a call with a problem."""
    calls = _functions(text, cut_off) or _sequence(text, 0, None)[0]
    if calls or not text.strip():
        return calls
    name = _NAME.search(text)
    return [make_call(name[1] if name else "", "?", cut_off=cut_off)]


def untagged_calls(text: str, tools: Collection[str], *, cut_off: bool) -> tuple[str, list[Call]]:
    """The text that remains, and its calls.

    A call that is only mentioned must not move an arm. So without `<function=…>`, calls count only
    if they begin a line or a sentence, and nothing else follows them.
    """
    if calls := _functions(text, cut_off):
        return _FUNCTION.sub("", text), calls
    read_to = 0
    for start in _START.finditer(text):
        if start.start() >= read_to:
            calls, read_to = _sequence(text, start.start(), tools)
            if calls:
                return text[: start.start()], calls
    return text, []


def _functions(text: str, cut_off: bool) -> list[Call]:
    calls = []
    for function in _FUNCTION.finditer(text):
        name, body = function.groups()
        parameters = {key: value.strip() for key, value in _PARAMETER.findall(body)}
        unfinished = function.end(2) == len(text) and cut_off
        whole = not unfinished and len(parameters) == body.count("<parameter=")
        calls.append(make_call(name, (whole and parameters) or body, cut_off=unfinished))
    return calls


def _sequence(text: str, position: int, tools: Collection[str] | None) -> tuple[list[Call], int]:
    """The calls from here to the end, or none; and how far it read. With None, any name will do."""
    calls: list[Call] = []
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        while (position := _past_wrapping(text, position)) < len(text):
            if head := _HEAD.match(text, position):
                # The tree knows a near miss of a tool's name, or says that there is none.
                if not (tools is None or head[1] in tools or "_" in head[1]):
                    raise ValueError
                arguments, position = _arguments(text, head.end())
                calls.append(make_call(head[1], arguments))
            else:
                entry, position = _JSON.raw_decode(text, position)
                calls += _described(entry, tools)
        return calls, position
    return [], position


def _past_wrapping(text: str, position: int) -> int:
    wrapping = _WRAPPING.match(text, position)
    return wrapping.end() if wrapping else position


def _arguments(text: str, position: int) -> tuple[Any, int]:
    """A JSON object, or Python's keyword arguments."""
    if not (brackets := _BRACKETS.match(text, position)):
        return _JSON.raw_decode(text, position)
    call = ast.parse(f"f{brackets[0]}", mode="eval").body
    if not isinstance(call, ast.Call) or call.args:
        raise ValueError
    return json.dumps({k.arg: ast.literal_eval(k.value) for k in call.keywords}), brackets.end()


def _described(entry: Any, tools: Collection[str] | None) -> list[Call]:
    match entry:
        case {"tool_calls": list(entries)}:
            return [call for inner in entries for call in _described(inner, tools)]
        case {"function": dict(inner)}:
            return _described(inner, tools)
        case {"name": str(name), "arguments": given} | {"name": str(name), "parameters": given}:
            return [make_call(name, given)]
        case {"name": str(name)} if tools is None or name in tools:
            return [make_call(name, None)]
    raise ValueError


class TextReader(Protocol):
    """Finds the calls in a reply's text while it streams in."""

    @property
    def text(self) -> str:
        """What is left of it."""

    def add(self, text: str) -> list[Call]: ...

    def finish(self, *, cut_off: bool) -> list[Call]: ...


class Markup:
    """Tags may be split across chunks. A call inside a thought is only a thought."""

    def __init__(self, tools: Collection[str] = ()) -> None:
        self._tools = tools
        self._plain = ""
        self._pending = ""  # since the last tag
        self._inside: str | None = None

    @property
    def text(self) -> str:
        return whole_characters(self._plain).strip()

    def add(self, text: str) -> list[Call]:
        calls = []
        start = max(0, len(self._pending) - _LONGEST_TAG)
        self._pending += text
        while tag := _TAG.search(self._pending, start):
            closes, name = tag.groups()
            if self._inside and name != self._inside:
                start = tag.end()
                continue
            before, self._pending, start = self._pending[: tag.start()], tag.string[tag.end() :], 0
            if self._inside == "tool_call":
                calls += tagged_calls(before, cut_off=False)
            elif closes and name != "tool_call" and not self._inside:
                self._plain = ""  # the chat template had opened the thought
            elif not self._inside:
                self._plain += before
            self._inside = None if closes else name
        return calls

    def finish(self, *, cut_off: bool) -> list[Call]:
        rest, self._pending = self._pending, ""
        if self._inside == "tool_call":
            return tagged_calls(rest, cut_off=cut_off)
        if self._inside is None:
            self._plain += rest
        if not self._tools:
            return []
        self._plain, calls = untagged_calls(self.text, self._tools, cut_off=cut_off)
        return calls
