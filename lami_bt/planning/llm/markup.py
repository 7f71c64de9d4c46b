"""Takes thoughts and tool calls out of a reply's text, where a server has left them in it."""

import json
import re
from collections.abc import Collection
from typing import Any

from lami_bt.planning.conversation import Call
from lami_bt.planning.llm.arguments import make_call, whole_characters

_TAG = re.compile(r"<(/?)(think|thinking|tool_call)>")
_LONGEST_TAG = len("</tool_call>")
_WRAPPING = re.compile(r"^(\[TOOL_CALLS\]|<\|python_tag\|>|```(json)?)|```$")
_FUNCTION = re.compile(r"<function=([\w.-]+)>(.*)</function>", re.DOTALL)
_PARAMETER = re.compile(r"<parameter=(\w+)>(.*?)</parameter>", re.DOTALL)
_NAME = re.compile(r"""(?:name["']\s*:\s*["']|<function=)([\w.-]+)""")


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
                calls += _tagged_calls(before, cut_off=False)
            elif closes and name != "tool_call" and not self._inside:
                self._plain = ""  # the chat template had opened the thought
            elif not self._inside:
                self._plain += before
            self._inside = None if closes else name
        return calls

    def finish(self, *, cut_off: bool) -> list[Call]:
        rest, self._pending = self._pending, ""
        if self._inside == "tool_call":
            return _tagged_calls(rest, cut_off)
        if self._inside is None:
            self._plain += rest
        # Without tags, only a text that is nothing but calls of known tools counts as calls.
        calls = _calls(_WRAPPING.sub("", self.text))
        if not calls or any(call.name not in self._tools for call in calls):
            return []
        self._plain = ""
        return calls


def _tagged_calls(text: str, cut_off: bool) -> list[Call]:
    if calls := _calls(text):
        return calls
    name = _NAME.search(text)
    return [make_call(name[1] if name else "", "?", cut_off=cut_off)] if text.strip() else []


def _calls(text: str) -> list[Call]:
    if function := _FUNCTION.fullmatch(text.strip()):
        parameters = {name: value.strip() for name, value in _PARAMETER.findall(function[2])}
        return [make_call(function[1], parameters or function[2])]
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return []
    entries: list[Any] = data if isinstance(data, list) else [data]
    if not all(isinstance(entry, dict) and isinstance(entry.get("name"), str) for entry in entries):
        return []
    return [make_call(e["name"], e.get("arguments", e.get("parameters"))) for e in entries]
