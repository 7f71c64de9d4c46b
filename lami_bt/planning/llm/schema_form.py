"""Replies as one JSON object under a schema, for servers and models with weak tool calls.

`{"case": "…", "calls": [{"speak": {…}}, …]}`. The case is the reason for a `stop` at the end.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, DialogueTurn, ReplyRound
from lami_bt.planning.guidance import CasesFile
from lami_bt.planning.llm.assembly import Odds
from lami_bt.planning.llm.faults import BadCall
from lami_bt.planning.llm.messages import Message, message
from lami_bt.planning.llm.reply_schema import (
    NONE_OF_THESE,
    OTHER_CASE,
    PEOPLE,
    SPEAKER,
    reply_schema,
)
from lami_bt.planning.llm.tool_calls import make_call, whole_characters
from lami_bt.planning.llm.tool_form import ReplyExpectation
from lami_bt.planning.protocol import Request
from lami_bt.planning.skills import Named, Skill, Uses
from lami_bt.planning.toolbox import Toolbox

_CASE = re.compile(r'"case"\s*:\s*"((?:[^"\\]|\\.)*)"')
_CALLS = re.compile(r'"calls"\s*:\s*\[')
_THOUGHT_TAG = re.compile(r"<(/?)think(?:ing)?>")
_GAP = re.compile(r"[\s,]*")


class SchemaForm:
    remedy = (
        "Use a server that keeps to response_format, raise planner.max_reply_tokens, or set "
        "`planner.reply: tools`."
    )

    def __init__(
        self,
        phrases: Phrases,
        toolbox: Toolbox,
        cases: CasesFile,
        examples: Sequence[DialogueTurn],
        hidden: Collection[str],
    ) -> None:
        self._toolbox, self._cases, self.examples = toolbox, cases, examples
        self.phrases, skills = phrases, toolbox.skills.values()
        self._stops = {skill.name: skill for skill in skills if skill.uses is Uses.TURN}
        self._shown = [skill for skill in skills if skill.name not in (*hidden, *self._stops)]
        lines = [
            f"{skill.name}({', '.join(skill.parameters.model_fields)}): "
            + skill.description.split(". ")[0].rstrip(".")
            for skill in self._shown
        ]
        self.instructions = "\n".join([cases.instructions.strip(), *lines])

    def messages(self, turn: DialogueTurn, *, ended: bool) -> list[Message]:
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
                told = [
                    result.text if result else self.phrases("model.no_result") for result in results
                ]
                messages.append(
                    message("user", "\n".join(told) or self.phrases("model.schema_reminder"))
                )
        if ended and messages[-1]["role"] == "user":
            messages.append(self._reply(turn, ReplyRound(OTHER_CASE)))
        return messages

    def tools(self, offered: Sequence[dict[str, Any]]) -> None:
        """The instructions list them."""

    def parameters(self, request: Request) -> Message:
        turn, expected = request.conversation.current, ReplyExpectation.of(request)
        cases = self._cases_for(turn, expected)
        silence = bool(turn.exchanges) or not expected.addressed
        schema = reply_schema(
            self._toolbox, self._shown, cases, request.scene, _speaker(turn), silence=silence
        )
        named = {"name": "reply", "schema": schema}
        body: Message = {"response_format": {"type": "json_schema", "json_schema": named}}
        return body if expected.addressed else body | {"logprobs": True, "top_logprobs": 5}

    def reader(self, expected: ReplyExpectation, turn: DialogueTurn, odds: Odds) -> "JsonReply":
        def doubted(case: str) -> bool:
            shape = self._cases.overheard.get(case, (Uses.ARMS.value,))
            if expected.addressed or expected.acted or set(shape) <= {Uses.VOICE.value}:
                return False
            chosen, likeliest = odds.at_start_of("case")
            # Words that begin no case say nothing about the choice between the cases.
            rivals = sum(
                probability
                for word, probability in likeliest.items()
                if not case.startswith(word)
                and any(other.startswith(word) for other in self._cases.overheard)
            )
            return chosen is not None and chosen < self._cases.least_confidence * (chosen + rivals)

        as_meant = partial(self._as_meant, _speaker(turn))
        return JsonReply(self.phrases, as_meant, doubted, [*self._stops.values()][:1])

    def _cases_for(
        self, turn: DialogueTurn, expected: ReplyExpectation
    ) -> Mapping[str, Sequence[str] | None]:
        file = self._cases
        results = [
            result for exchange in turn.exchanges[-1:] for result in exchange.results.values()
        ]
        failures = [r for r in results if not r.ok and r.cause not in ("skipped", "void")]
        if any(failure.suggestion for failure in failures):
            return file.after_suggestion
        if failures:
            return (
                file.after_failure if expected.addressed or expected.acted else file.after_refusal
            )
        if turn.need:
            return file.without_words
        if expected.addressed and file.after_query and self._only_asked(turn):
            return file.after_query
        listed = {*file.overheard, *file.addressed, *file.without_words}
        own = dict.fromkeys(e.summary for e in self.examples if e.summary not in listed)
        untrue = [fact for fact in file.only_if_briefed if fact.lower() not in turn.brief.lower()]
        cases = file.addressed if expected.addressed else file.overheard
        return own | {c: s for c, s in cases.items() if not any(fact in c for fact in untrue)}

    def _only_asked(self, turn: DialogueTurn) -> bool:
        skills = self._toolbox.skills
        calls = [call for last in turn.exchanges[-1:] for call in last.calls if self._is_told(call)]
        return {skills[c.name].uses for c in calls if c.name in skills} == {Uses.NOTHING}

    def _is_told(self, call: Call) -> bool:
        return call.name not in self._stops

    def _reply(self, turn: DialogueTurn, exchange: ReplyRound) -> Message:
        calls = [
            {call.name: self._renamed(call, _speaker(turn), SPEAKER)}
            for call in filter(self._is_told, exchange.calls)
        ]
        reply = {"case": exchange.text or turn.summary or OTHER_CASE, "calls": calls}
        return message("assistant", json.dumps(reply, ensure_ascii=False, separators=(",", ":")))

    def _as_meant(self, speaker: str, call: Call) -> Call:
        names = [call.arguments.get(field) for field in self._named(call)]
        problem = "not_there" if NONE_OF_THESE in names else call.problem
        return replace(call, arguments=self._renamed(call, SPEAKER, speaker), problem=problem)

    def _renamed(self, call: Call, old: str, new: str) -> Mapping[str, Any]:
        people = [field for field, kind in self._named(call).items() if kind in PEOPLE]
        return {k: new if k in people and v == old else v for k, v in call.arguments.items()}

    def _named(self, call: Call) -> Mapping[str, Named]:
        skill = self._toolbox.skills.get(call.name)
        return skill.named if skill else {}


class JsonReply:
    """Gives each call as soon as its closing brace has come, and none of a doubted case."""

    def __init__(
        self,
        phrases: Phrases,
        as_meant: Callable[[Call], Call],
        doubted: Callable[[str], bool],
        stops: Sequence[Skill],
    ) -> None:
        self._as_meant, self._doubted, self._stops = as_meant, doubted, stops
        self._phrases, self._in_doubt = phrases, False
        self._written = ""
        self._at: int | None = None  # where the next call begins

    @property
    def text(self) -> str:
        """The case."""
        found = _CASE.search(self._written, self._after_thoughts())
        case = whole_characters(found[1]) if found else ""
        return self._phrases("model.unsure", case=case) if self._in_doubt else case

    def add(self, text: str) -> list[Call]:
        self._written += text
        written, calls = self._written, []
        if self._at is None and (start := _CALLS.search(written, self._after_thoughts())):
            self._at, self._in_doubt = start.end(), self._doubted(self.text)
        while self._at is not None and "}" in text:
            try:
                entry, self._at = json.JSONDecoder(strict=False).raw_decode(written, self._next())
            except (ValueError, RecursionError):
                break
            pairs = entry.items() if isinstance(entry, dict) else [("", entry)]
            calls += [self._as_meant(make_call(name, arguments)) for name, arguments in pairs]
        return [] if self._in_doubt else calls

    def finish(self, *, cut_off: bool) -> list[Call]:
        if self._at is None or not self._written.startswith("]", self._next()):
            raise BadCall("The reply was cut off." if cut_off else "The reply was not whole JSON.")
        return [
            Call(stop.name, dict.fromkeys([*stop.parameters.model_fields][:1], self.text))
            for stop in self._stops
        ]

    def _after_thoughts(self) -> int:
        tags = list(_THOUGHT_TAG.finditer(self._written))
        if not tags:
            return 0
        return tags[-1].end() if tags[-1][1] else len(self._written)

    def _next(self) -> int:
        gap = _GAP.match(self._written, self._at or 0)
        return gap.end() if gap else 0


def _speaker(turn: DialogueTurn) -> str:
    return turn.causes[-1].person if turn.causes else ""
