"""The planner that lets a language model choose the calls."""

import json
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, DialogueTurn, ReplyRound
from lami_bt.planning.llm.assembly import Assembly, Odds
from lami_bt.planning.llm.endpoint import Emit, Endpoint
from lami_bt.planning.llm.faults import WITHOUT_TOOLS, BadCall, Fault, Overflow, TransientError
from lami_bt.planning.llm.messages import (
    CHARACTERS_PER_TOKEN,
    Message,
    frozen_copy,
    history,
    message,
)
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.llm.tool_form import Form, ReplyExpectation, ToolForm
from lami_bt.planning.protocol import End, Notice, Reply, Request
from lami_bt.scene.pseudonyms import Pseudonyms

_QUOTED_CHARACTERS = 200
_SHRINK = 0.6  # of the old turns, after the server has refused them


@dataclass
class _Breaks:
    """The replies of one turn that broke off after some of their calls had been passed on."""

    turn: DialogueTurn | None = None
    exchanges: list[int] = field(default_factory=list)
    asked: int = 0  # the exchange that the open request will fill


@dataclass(frozen=True)
class _Answer:
    end: End
    called: bool
    refusal: str | None = None  # why the model's call could not be read


class LlmPlanner:
    """Raises LamiError for a bad URL or a missing key. A dead server fails only its turns."""

    name = "llm"

    def __init__(
        self,
        settings: EndpointSettings,
        system_prompt: str,
        pseudonyms: Pseudonyms | None = None,
        form: Form | None = None,
    ) -> None:
        self._endpoint = Endpoint(settings, pseudonyms)
        self._form = form or ToolForm(Phrases.english())
        self._say = self._form.phrases
        self._system = message("system", f"{system_prompt}\n\n{self._form.instructions}".strip())
        self._retries = settings.retries
        self._context_characters = settings.context_tokens * CHARACTERS_PER_TOKEN
        self._tools_checked = False
        self._breaks = _Breaks()
        self.model = self._endpoint.model

    def ask(self, request: Request) -> Reply:
        *earlier, current = request.conversation.turns
        if self._breaks.turn is not current:
            self._breaks = _Breaks(current)
        self._breaks.asked = len(current.exchanges)
        turns = [*earlier, frozen_copy(current)]  # the tree writes only to the current turn
        expected, parameters = ReplyExpectation.of(request), self._form.parameters(request)
        attempt = partial(self._attempt, partial(self._send, parameters, expected), self._breaks)
        return self._endpoint.start(partial(self._reply, attempt, turns, expected))

    def warm_up(self, tools: Sequence[dict[str, Any]]) -> None:
        """Have the server read what all requests begin with now. Waits; raises LamiError."""
        form = self._form
        *examples, _ = history(
            form.messages, [DialogueTurn(0, ())], math.inf, form.examples
        ).messages
        self._endpoint.warm_up([self._system, *examples], tools=form.tools(tools))

    def close(self) -> None:
        self._endpoint.close()

    async def _reply(
        self,
        attempt: Callable[[Sequence[DialogueTurn], Emit], Awaitable[_Answer]],
        turns: Sequence[DialogueTurn],
        expected: ReplyExpectation,
        emit: Emit,
    ) -> End:
        """A reply that should have had a call is followed by one reminder."""
        first = await attempt(turns, emit)
        self.model = self._endpoint.model
        checked, self._tools_checked = self._tools_checked, True
        if first.called:
            return first.end
        key = expected.missed_by(first.end.text)
        missed = first.refusal or (key and self._say(f"replies.{key}"))
        if not missed:
            if expected.tools and not checked:
                emit(Notice(f"{self._say('replies.only_text')} {WITHOUT_TOOLS}"))
            return first.end
        emit(Notice(self._say("replies.reminded", missed=missed)))
        turns[-1].exchanges.append(ReplyRound(first.end.text, attached=first.end.attached))
        second = await attempt(turns, emit)
        end = _with_tokens_of(first.end, second.end)
        if second.called:
            return end
        wrote = " ".join((end.text or first.end.text).split())[:_QUOTED_CHARACTERS]
        error = self._say("replies.in_vain", missed=second.refusal or missed)
        error += f" {self._say('replies.wrote', text=wrote)}" * bool(wrote)
        return replace(end, text="", error=f"{error} {self._form.remedy}")

    async def _attempt(
        self,
        send: Callable[[Sequence[DialogueTurn], Callable[[Call], None], Emit], Awaitable[Assembly]],
        breaks: _Breaks,
        turns: Sequence[DialogueTurn],
        emit: Emit,
    ) -> _Answer:
        done = _done_before_breaks(turns[-1], breaks)
        passed_on: list[Call] = []
        repeats: list[Call] = []

        def on_call(call: Call) -> None:
            problem = call.problem and self._say(f"model.problems.{call.problem}")
            call = replace(call, arguments=self._endpoint.reveal(call.arguments), problem=problem)
            if (call.name, call.arguments) in done:
                repeats.append(call)
                return
            if repeats and not passed_on:  # a server signs only the first call of a reply
                call = replace(call, attached={**repeats[0].attached, **call.attached})
            passed_on.append(call)
            emit(call)

        try:
            end = (await send(turns, on_call, emit)).finish()
        except (TransientError, BadCall) as fault:
            if isinstance(fault, BadCall) and not (passed_on or repeats):
                return _Answer(End(), False, f"{self._say('replies.unreadable')} ({fault})")
            if not (passed_on or repeats) or len(breaks.exchanges) >= self._retries:
                raise
            # The tree asks again, and the model then sees what its calls have already done.
            breaks.exchanges.append(breaks.asked)
            emit(Notice(self._say("replies.broke_off", fault=fault)))
            end = End()
        if repeats and not passed_on:  # a reply without a call would end the turn
            emit(replace(repeats[0], problem=self._say("model.problems.repeated")))
        end = replace(end, text=self._endpoint.reveal(end.text))
        return _Answer(end, bool(passed_on or repeats))

    async def _send(
        self,
        parameters: Message,
        expected: ReplyExpectation,
        turns: Sequence[DialogueTurn],
        on_call: Callable[[Call], None],
        emit: Emit,
    ) -> Assembly:
        """Drops old turns until the server takes the request."""
        form = self._form
        fixed = len(self._system["content"]) + len(json.dumps(parameters.get("tools")))

        def assembly() -> Assembly:
            odds = Odds()
            return Assembly(on_call, form.reader(expected, turns[-1], odds), odds)

        while True:
            sent = history(form.messages, turns, self._context_characters - fixed, form.examples)
            body = {"messages": [self._system, *sent.messages], **parameters}
            try:
                return await self._endpoint.complete(body, assembly, emit)
            except Overflow as fault:
                if sent.turns == 1:
                    raise Fault(self._say("replies.too_long", fault=fault)) from None
                self._context_characters = (
                    fixed + sent.example_characters + sent.characters * _SHRINK
                )
                emit(Notice(self._say("replies.dropped")))


def _with_tokens_of(first: End, second: End) -> End:
    return replace(
        second,
        prompt_tokens=(first.prompt_tokens or 0) + (second.prompt_tokens or 0) or None,
        completion_tokens=(first.completion_tokens or 0) + (second.completion_tokens or 0) or None,
    )


def _done_before_breaks(turn: DialogueTurn, breaks: _Breaks) -> list[tuple[str, Any]]:
    return [
        (call.name, call.arguments)
        for number, exchange in enumerate(turn.exchanges)
        for call in exchange.calls
        if number in breaks.exchanges
        and call.id in exchange.results
        and exchange.results[call.id].ok
    ]
