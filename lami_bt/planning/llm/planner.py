"""The planner that lets a language model choose the calls."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lami_bt.planning.conversation import Call, Turn
from lami_bt.planning.llm.assembly import Assembly
from lami_bt.planning.llm.endpoint import Emit, Endpoint
from lami_bt.planning.llm.faults import Fault, Overflow, Passing
from lami_bt.planning.llm.messages import CHARACTERS_PER_TOKEN, frozen_copy, history
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.protocol import End, Notice, Reply, Request
from lami_bt.scene.pseudonyms import Pseudonyms

_NO_CALLS = (
    "The model answered in text and has not called a tool yet. If this goes on, the server "
    "ignores the tools: give it a chat template that lists them, or use --planner hybrid."
)
_SHRINK = 0.6  # of the old turns, after the server has refused them


@dataclass
class _Breaks:
    """The replies of one turn that broke off after some of their calls had been passed on."""

    turn: Turn | None = None
    exchanges: list[int] = field(default_factory=list)


class LlmPlanner:
    """Raises LamiError for a bad URL or a missing key. A dead server fails only its turns."""

    name = "llm"

    def __init__(
        self, settings: EndpointSettings, system_prompt: str, pseudonyms: Pseudonyms | None = None
    ) -> None:
        self._endpoint = Endpoint(settings, pseudonyms)
        self._system_prompt = system_prompt
        self._retries = settings.retries
        self._context_characters = settings.context_tokens * CHARACTERS_PER_TOKEN
        self._tools_checked = False
        self._breaks = _Breaks()
        self.model = self._endpoint.model

    def ask(self, request: Request) -> Reply:
        *earlier, current = request.conversation.turns
        if self._breaks.turn is not current:
            self._breaks = _Breaks(current)
        turns = [*earlier, frozen_copy(current)]  # the tree writes only to the current turn
        return self._endpoint.start(partial(self._reply, turns, list(request.tools), self._breaks))

    def warm_up(self, tools: Sequence[dict[str, Any]]) -> None:
        """Have the server read the system prompt and the tools now. Waits; raises LamiError."""
        system = {"role": "system", "content": self._system_prompt}
        self._endpoint.warm_up([system], tools=list(tools) or None)

    def close(self) -> None:
        self._endpoint.close()

    async def _reply(
        self, turns: Sequence[Turn], tools: list[dict[str, Any]], breaks: _Breaks, emit: Emit
    ) -> End:
        done = _done_before_breaks(turns[-1], breaks)
        passed_on: list[Call] = []
        repeats: list[Call] = []

        def on_call(call: Call) -> None:
            call = replace(call, arguments=self._endpoint.reveal(call.arguments))
            if (call.name, call.arguments) in done:
                repeats.append(call)
            else:
                passed_on.append(call)
                emit(call)

        try:
            end = (await self._send(turns, tools, on_call, emit)).finish()
        except Passing as fault:
            if not (passed_on or repeats) or len(breaks.exchanges) >= self._retries:
                raise
            # The tree asks again, and the model then sees what its calls have already done.
            breaks.exchanges.append(len(turns[-1].exchanges))
            emit(Notice(f"{fault} Going on from the calls that had arrived."))
            end = End()
        if repeats and not passed_on:  # a reply without a call would end the turn
            emit(replace(repeats[0], problem="This call has already run. Its result is above."))
        if tools and not (self._tools_checked or passed_on):
            emit(Notice(_NO_CALLS))
        self._tools_checked = True
        self.model = self._endpoint.model
        return replace(end, text=self._endpoint.reveal(end.text))

    async def _send(
        self,
        turns: Sequence[Turn],
        tools: list[dict[str, Any]],
        on_call: Callable[[Call], None],
        emit: Emit,
    ) -> Assembly:
        """Drops old turns until the server takes the request."""
        system = {"role": "system", "content": self._system_prompt}
        fixed = len(self._system_prompt) + len(json.dumps(tools))
        assembly = partial(Assembly, on_call, {tool["function"]["name"] for tool in tools})
        while True:
            sent = history(turns, self._context_characters - fixed)
            body = {"messages": [system, *sent.messages], "tools": tools or None}
            try:
                return await self._endpoint.complete(body, assembly, emit)
            except Overflow as fault:
                if sent.turns == 1:
                    cure = "Even this turn alone is too long. Give the model a larger context."
                    raise Fault(f"{fault} {cure}") from None
                self._context_characters = fixed + sent.characters * _SHRINK
                emit(Notice("The model's context is full. Dropping the oldest turns."))


def _done_before_breaks(turn: Turn, breaks: _Breaks) -> list[tuple[str, Any]]:
    return [
        (call.name, call.arguments)
        for number, exchange in enumerate(turn.exchanges)
        for call in exchange.calls
        if number in breaks.exchanges
        and call.id in exchange.results
        and exchange.results[call.id].ok
    ]
