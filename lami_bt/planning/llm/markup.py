"""Takes thoughts and tool calls out of a reply's text, where a server has left them in it."""

import re
from collections.abc import Collection
from typing import Protocol

from lami_bt.planning.conversation import Call
from lami_bt.planning.llm.arguments import whole_characters
from lami_bt.planning.llm.written_calls import tagged_calls, untagged_calls

_TAG = re.compile(r"<(/?)(think|thinking|tool_call)>")
_LONGEST_TAG = len("</tool_call>")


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
