"""A few small requests that show what an endpoint can do."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from lami_bt.errors import LamiError
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import DialogueTurn, ReplyRound
from lami_bt.planning.llm.assembly import Assembly
from lami_bt.planning.llm.endpoint import Endpoint
from lami_bt.planning.llm.faults import BadCall, NoTools
from lami_bt.planning.llm.markup import Markup
from lami_bt.planning.llm.messages import as_messages, history, message
from lami_bt.planning.llm.pending import Emit, Job, ProgressNotice
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.protocol import End, Notice
from lami_bt.robot.outcome import Outcome
from lami_bt.scene.events import Event

Feature = Literal["tool calls", "tool results", "a second turn", "streaming", "JSON schema replies"]

_WORD = "walnut"  # in no prompt, so a reply has it only from the result or from the schema
_SCHEMA = {
    "type": "object",
    "properties": {"word": {"type": "string", "enum": [_WORD]}},
    "required": ["word"],
    "additionalProperties": False,
}
_WITH_SCHEMA = {
    "response_format": {
        "type": "json_schema",
        "json_schema": {"name": "word", "strict": True, "schema": _SCHEMA},
    }
}


@dataclass
class Probe:
    model: str | None = None
    seconds: float = 0.0  # for the first reply
    features: dict[Feature, str | None] = field(default_factory=dict)  # those tried: what is amiss
    refused: set[Feature] = field(default_factory=set)  # those that ended in an error
    notices: list[str] = field(default_factory=list)


def probe(
    settings: EndpointSettings, *, with_tools: bool, progress: Callable[[str], None]
) -> Probe:
    """Waits, also for a model to load. Raises LamiError if the first request gets no reply."""
    with closing(Endpoint(settings.model_copy(update={"retries": 0}))) as endpoint:
        prober = _Prober(endpoint, progress)
        if with_tools:
            prober.try_tools()
        prober.try_schema()
        return replace(prober.found, model=endpoint.model)


class _Prober:
    def __init__(self, endpoint: Endpoint, progress: Callable[[str], None]) -> None:
        self._endpoint, self._progress = endpoint, progress
        self._say, self.found = Phrases.english(), Probe()

    def try_tools(self) -> None:
        empty = {"type": "object", "properties": {}}
        tool = {
            "name": "get_word",
            "description": self._say("model.probe.tool"),
            "parameters": empty,
        }
        tools = {"tools": [{"type": "function", "function": tool}]}
        turns = [_turn(1, self._say("model.probe.call"))]
        first = self._ask("tool calls", turns, tools)
        if first and not first.calls:
            self.found.features["tool calls"] = "Asked to call a tool, the model did not."
        if not (first and first.calls):
            return
        first.results = {
            call.id: Outcome(True, self._say("model.probe.result", word=_WORD))
            for call in first.calls
        }
        turns[0].exchanges.append(first)
        if not (second := self._ask("tool results", turns, tools)):
            return
        if _WORD not in second.text.lower():
            self.found.features["tool results"] = "The model did not repeat what its call gave."
        # The robot's turns end on a result, so the second reply is left out.
        self._ask("a second turn", [*turns, _turn(2, self._say("model.probe.again"))], tools)

    def try_schema(self) -> None:
        turns = [_turn(1, self._say("model.probe.schema"))]
        if reply := self._ask("JSON schema replies", turns, _WITH_SCHEMA):
            with suppress(ValueError, RecursionError):
                if json.loads(reply.text) == {"word": _WORD}:
                    return
            self.found.features["JSON schema replies"] = "The reply did not keep to the schema."

    def _ask(
        self, feature: Feature, turns: list[DialogueTurn], parameters: Mapping[str, Any]
    ) -> ReplyRound | None:
        """None if the request has failed."""
        found, exchange = self.found, ReplyRound()
        sent = history(partial(as_messages, self._say), turns, float("inf")).messages
        body = {
            "messages": [message("system", self._say("model.probe.system")), *sent],
            **parameters,
        }

        async def job(emit: Emit) -> End:
            try:
                reply = await self._endpoint.complete(
                    body, lambda: Assembly(exchange.calls.append, Markup({"get_word"})), emit
                )
            except (NoTools, BadCall) as fault:
                found.features[feature] = fault.cause if isinstance(fault, NoTools) else str(fault)
                return End(error=found.features[feature])
            found.features["streaming"] = None if reply.streamed else "The reply came in one piece."
            return reply.finish()

        began, end = time.monotonic(), self._wait(job)
        if end.error and not found.features:
            raise LamiError(end.error)
        found.seconds = found.seconds or time.monotonic() - began
        found.features[feature] = end.error
        if end.error:
            found.refused.add(feature)
            return None
        return replace(exchange, text=end.text, attached=end.attached)

    def _wait(self, job: Job) -> End:
        reply = self._endpoint.start(job)
        while True:
            time.sleep(0.01)
            for piece in reply.poll():
                if isinstance(piece, End):
                    return piece
                if isinstance(piece, ProgressNotice):
                    self._progress(piece.text)
                elif isinstance(piece, Notice):
                    self.found.notices.append(piece.text)


def _turn(number: int, words: str) -> DialogueTurn:
    return DialogueTurn(number, (Event("says", words),))
