"""What a planner's function is given: a copy of all that the tree tells any planner."""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.llm.messages import (
    CHARACTERS_PER_TOKEN,
    Message,
    frozen_copy,
    history,
    message,
)
from lami_bt.planning.protocol import Request
from lami_bt.robot.outcome import Outcome
from lami_bt.scene.events import Event
from lami_bt.scene.pseudonyms import Pseudonyms

if TYPE_CHECKING:
    from lami_bt.app.profile import Profile


@dataclass(frozen=True, kw_only=True)
class CallResult(Outcome):
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class PlannerRequest(Request):
    """What a planner is asked with. It is the planner's own copy, and does not change."""

    events: Sequence[Event]  # of this turn; the sentence or cue to be answered is the last
    results: Sequence[CallResult]  # of this turn's calls so far: `name`, `arguments`, `ok`, `text`
    messages: list[Message]  # as a chat model would get them, from the guidance to the last result
    settings: Mapping[str, Any]  # the section `planner`, with the options applied


def held_still(request: Request) -> Request:
    """A copy that the tree does not write to. It is quick enough for a tick."""
    talk = request.conversation
    *earlier, current = talk.turns
    turns = deque([*earlier, replace(frozen_copy(current), said=[*current.said])])
    offers = [*map(copy, talk.offers)]
    talk = replace(talk, turns=turns, offers=offers, resumed=deque(), call_numbers=iter(()))
    return replace(request, conversation=talk)


def in_full(request: Request, profile: "Profile") -> PlannerRequest:
    turn = request.conversation.current
    return PlannerRequest(
        **vars(request),
        events=_events(turn),
        results=[
            CallResult(**vars(exchange.results[call.id]), name=call.name, arguments=call.arguments)
            for exchange in turn.exchanges
            for call in exchange.calls
            if call.id in exchange.results
        ],
        messages=_messages(request, profile),
        settings=profile.settings.planner.model_dump(),
    )


def _events(turn: DialogueTurn) -> list[Event]:
    """Something may have been seen between the sentence and the turn's start."""
    last = turn.causes[-1:]
    return [event for event in turn.events if not (last and event is last[0])] + last


def _messages(request: Request, profile: "Profile") -> list[Message]:
    form, turns = profile.form, [*request.conversation.turns]
    system = message("system", f"{profile.system_prompt}\n\n{form.instructions}".strip())
    room = profile.settings.planner.context_tokens * CHARACTERS_PER_TOKEN
    room -= len(system["content"]) + len(json.dumps(form.tools(request.tools)))
    messages = [system, *history(form.messages, turns, room, form.examples).messages]
    return [_hidden(m, profile.pseudonyms) for m in messages] if profile.pseudonyms else messages


def _hidden(written: Message, pseudonyms: Pseudonyms) -> Message:
    """Roles and ids stay as they are."""
    hidden = {k: pseudonyms.hide(v) for k, v in written.items() if k in ("content", "function")}
    if "tool_calls" in written:
        hidden["tool_calls"] = [_hidden(call, pseudonyms) for call in written["tool_calls"]]
    return written | hidden
