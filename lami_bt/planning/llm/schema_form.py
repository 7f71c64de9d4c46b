"""Replies as one JSON object under a schema, for servers and models with weak tool calls.

`{"case": "…", "calls": [{"speak": {…}}, …]}`. The case is the reason for a `stop` at the end.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from lami_bt.planning.conversation import Call, Exchange, Turn
from lami_bt.planning.guidance import CasesFile
from lami_bt.planning.llm.arguments import make_call, whole_characters
from lami_bt.planning.llm.faults import BadCall
from lami_bt.planning.llm.messages import NO_RESULT, Message, message
from lami_bt.planning.llm.reply_schema import (
    NONE_OF_THESE,
    OTHER_CASE,
    PEOPLE,
    SPEAKER,
    reply_schema,
)
from lami_bt.planning.llm.silence import Expectation
from lami_bt.planning.protocol import Request
from lami_bt.planning.skills import Skill, Uses
from lami_bt.planning.toolbox import Toolbox

_REMINDER = "That was not the JSON object that the instructions ask for. Answer again."
_NOT_THERE = "None of the things or people here is the right one. Say so."
_CASE = re.compile(r'"case"\s*:\s*"((?:[^"\\]|\\.)*)"')
_CALLS = re.compile(r'"calls"\s*:\s*\[')
_GAP = re.compile(r"[\s,]*")


class SchemaForm:
    def __init__(
        self, toolbox: Toolbox, cases: CasesFile, examples: Sequence[Turn], hidden: Collection[str]
    ) -> None:
        self._toolbox, self._cases, self.examples = toolbox, cases, examples
        skills = toolbox.skills.values()
        self._stops = {skill.name: skill for skill in skills if skill.uses is Uses.TURN}
        self._shown = [skill for skill in skills if skill.name not in (*hidden, *self._stops)]
        lines = [
            f"{skill.name}({', '.join(skill.parameters.model_fields)}): "
            + skill.description.split(". ")[0].rstrip(".")
            for skill in self._shown
        ]
        self.instructions = "\n".join([cases.instructions.strip(), *lines])

    def messages(self, turn: Turn, *, ended: bool) -> list[Message]:
        """Results are told only if the turn went on, or if one of them is bad news."""
        # The words come last: after the facts, a small model hears a request in any sentence.
        messages = [
            message("user", "\n".join([turn.brief, *(e.text for e in turn.events)]).strip())
        ]
        for number, exchange in enumerate(turn.exchanges, 1):
            goes_on = not ended or number < len(turn.exchanges)
            messages.append(self._reply(turn, exchange))
            results = [exchange.results.get(c.id) for c in exchange.calls if self._is_told(c)]
            if goes_on or not all(result and result.ok for result in results):
                told = [result.text if result else NO_RESULT for result in results]
                messages.append(message("user", "\n".join(told) or _REMINDER))
        if ended and messages[-1]["role"] == "user":
            messages.append(self._reply(turn, Exchange(OTHER_CASE)))
        return messages

    def tools(self, offered: Sequence[dict[str, Any]]) -> None:
        """The instructions list them."""

    def parameters(self, request: Request) -> Message:
        turn, expected, file = request.conversation.current, Expectation.of(request), self._cases
        listed = {*file.overheard, *file.addressed, *file.after_results}
        cases: dict[str, Sequence[str] | None] = dict(file.after_results)
        if not turn.exchanges:
            cases = dict.fromkeys(e.summary for e in self.examples if e.summary not in listed)
            cases |= file.addressed if expected.addressed else file.overheard
        silence = bool(turn.exchanges) or not expected.addressed
        schema = reply_schema(
            self._toolbox, self._shown, cases, request.scene, _speaker(turn), silence=silence
        )
        named = {"name": "reply", "schema": schema}
        return {"response_format": {"type": "json_schema", "json_schema": named}}

    def reader(self, tools: Collection[str], turn: Turn) -> "JsonReply":
        return JsonReply(partial(self._as_meant, _speaker(turn)), [*self._stops.values()][:1])

    def _is_told(self, call: Call) -> bool:
        return call.name not in self._stops

    def _reply(self, turn: Turn, exchange: Exchange) -> Message:
        calls = [
            {call.name: self._renamed(call, _speaker(turn), SPEAKER)}
            for call in filter(self._is_told, exchange.calls)
        ]
        reply = {"case": exchange.text or turn.summary or OTHER_CASE, "calls": calls}
        return message("assistant", json.dumps(reply, ensure_ascii=False, separators=(",", ":")))

    def _as_meant(self, speaker: str, call: Call) -> Call:
        problem = _NOT_THERE if NONE_OF_THESE in call.arguments.values() else call.problem
        return replace(call, arguments=self._renamed(call, SPEAKER, speaker), problem=problem)

    def _renamed(self, call: Call, old: str, new: str) -> Mapping[str, Any]:
        skill = self._toolbox.skills.get(call.name)
        people = [field for field, kind in skill.named.items() if kind in PEOPLE] if skill else []
        return {k: new if k in people and v == old else v for k, v in call.arguments.items()}


class JsonReply:
    """Gives each call as soon as its closing brace has come."""

    def __init__(self, as_meant: Callable[[Call], Call], stops: Sequence[Skill]) -> None:
        self._as_meant, self._stops = as_meant, stops
        self._written = ""
        self._at: int | None = None  # where the next call begins

    @property
    def text(self) -> str:
        """The case."""
        found = _CASE.search(self._written.rpartition("</think>")[2])
        return whole_characters(found[1]) if found else ""

    def add(self, text: str) -> list[Call]:
        self._written += text
        written, calls = self._written, []
        if self._at is None and written.count("<think>") <= written.count("</think>"):
            start = _CALLS.search(written, written.rfind("</think>") + 1)
            self._at = start.end() if start else None
        while self._at is not None and "}" in text:
            try:
                entry, self._at = json.JSONDecoder(strict=False).raw_decode(written, self._next())
            except (ValueError, RecursionError):
                break
            pairs = entry.items() if isinstance(entry, dict) else [("", entry)]
            calls += [self._as_meant(make_call(name, arguments)) for name, arguments in pairs]
        return calls

    def finish(self, *, cut_off: bool) -> list[Call]:
        if self._at is None or not self._written.startswith("]", self._next()):
            raise BadCall("the reply was cut off" if cut_off else "the reply was not whole JSON")
        return [
            Call(stop.name, dict.fromkeys([*stop.parameters.model_fields][:1], self.text))
            for stop in self._stops
        ]

    def _next(self) -> int:
        gap = _GAP.match(self._written, self._at or 0)
        return gap.end() if gap else 0


def _speaker(turn: Turn) -> str:
    return turn.speech[-1].person if turn.speech else ""
