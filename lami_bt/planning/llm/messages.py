"""Writes a conversation as chat messages. An earlier turn is always written the same way."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from lami_bt.planning.conversation import REMEMBERED_TURNS, Exchange, Turn
from lami_bt.planning.llm.arguments import whole_characters

Message = dict[str, Any]

CHARACTERS_PER_TOKEN = 3.5
_NO_REPLY = "(No reply was given.)"
_NO_RESULT = "RESULT: The call was interrupted. SUGGESTION: Check the scene before you go on."
_FRAME_CHARACTERS = 30  # what a chat template puts around a message or a call


@dataclass(frozen=True)
class History:
    messages: list[Message]
    turns: int
    characters: int


def frozen_copy(turn: Turn) -> Turn:
    """A copy that the tree does not write to."""
    exchanges = [Exchange(e.text, list(e.calls), dict(e.results)) for e in turn.exchanges]
    return replace(turn, exchanges=exchanges)


def history(turns: Sequence[Turn], room_characters: float) -> History:
    """The latest turns that fit, each of them whole. The current turn is always among them."""
    kept = [_messages(turns[-1], ended=False)]
    sizes = [_size(kept[0])]
    for turn in reversed(turns[:-1]):
        messages = _messages(turn, ended=True)
        if sum(sizes) + (size := _size(messages)) > room_characters:
            break
        kept.append(messages)
        sizes.append(size)
    count = len(kept)
    if count < len(turns) or count == REMEMBERED_TURNS:
        # Cut at a round turn number, so that the server's cached prefix lasts for several turns.
        step = 1 << max(0, count.bit_length() - 2)
        count -= -turns[-count].number % step
    messages = [m for turn_messages in reversed(kept[:count]) for m in turn_messages]
    return History(messages, count, sum(sizes[:count]))


def _messages(turn: Turn, *, ended: bool) -> list[Message]:
    heard = "\n".join(event.text for event in turn.events)
    messages = [message("user", f"{heard}\n\n{turn.brief}" if turn.brief else heard)]
    for exchange in turn.exchanges:
        if exchange.calls:
            calls = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {
                        # OpenAI refuses other names, even in a call that the model made up.
                        "name": re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64],
                        "arguments": json.dumps(dict(call.arguments), ensure_ascii=False),
                    },
                }
                for call in exchange.calls
            ]
            messages.append(message("assistant", exchange.text) | {"tool_calls": calls})
            for call in exchange.calls:
                result = exchange.results.get(call.id)
                text = result.text if result else _NO_RESULT
                messages.append(message("tool", text) | {"tool_call_id": call.id})
        elif exchange.text:
            messages.append(message("assistant", exchange.text))
    if ended and len(messages) == 1:
        # Many chat templates refuse two user messages in a row.
        messages.append(message("assistant", _NO_REPLY))
    return messages


def message(role: str, text: str) -> Message:
    return {"role": role, "content": whole_characters(text)}


def _size(messages: list[Message]) -> int:
    calls = [call["function"] for m in messages for call in m.get("tool_calls", ())]
    texts = [m["content"] for m in messages] + [c["name"] + c["arguments"] for c in calls]
    return sum(len(text) + _FRAME_CHARACTERS for text in texts)
