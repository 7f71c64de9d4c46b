"""Writes a conversation as chat messages. An earlier turn is always written the same way.

Whatever the turns hold, the messages suit the strictest servers: none is empty, user and assistant
alternate, a user never follows a tool, and a call's id is nine letters or digits of its own.
"""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import REMEMBERED_TURNS, DialogueTurn, ReplyRound
from lami_bt.planning.llm.tool_calls import sendable, whole_characters

Message = dict[str, Any]

CHARACTERS_PER_TOKEN = 3.5
_NO_TEXT = "(Nothing.)"  # Some servers refuse an empty message.
_FRAME_CHARACTERS = 30  # what a chat template puts around a message or a call


@dataclass(frozen=True)
class History:
    messages: list[Message]
    turns: int
    characters: int
    example_characters: int


def frozen_copy(turn: DialogueTurn) -> DialogueTurn:
    """A copy that the tree does not write to."""
    exchanges = [replace(e, calls=list(e.calls), results=dict(e.results)) for e in turn.exchanges]
    return replace(turn, exchanges=exchanges)


def history(
    write: Callable[..., list[Message]],
    turns: Sequence[DialogueTurn],
    room_characters: float,
    examples: Sequence[DialogueTurn] = (),
) -> History:
    """The examples, then the latest turns that fit, each whole. The current turn is always sent.

    The examples count against the room, but not in `turns` and `characters`.
    """
    shown = [write(example, ended=True) for example in examples]
    room_characters -= sum(map(_size, shown))
    kept = [write(turns[-1], ended=False)]
    sizes = [_size(kept[0])]
    for turn in reversed(turns[:-1]):
        messages = write(turn, ended=True)
        if sum(sizes) + (size := _size(messages)) > room_characters:
            break
        kept.append(messages)
        sizes.append(size)
    count = len(kept)
    if count < len(turns) or count == REMEMBERED_TURNS:
        # Cut at a round turn number, so that the server's cached prefix lasts for several turns.
        step = 1 << max(0, count.bit_length() - 2)
        count -= -turns[-count].number % step
    messages = [m for turn_messages in (*shown, *reversed(kept[:count])) for m in turn_messages]
    _give_valid_ids(messages)
    return History(messages, count, sum(sizes[:count]), sum(map(_size, shown)))


def message(role: str, text: str) -> Message:
    return {"role": role, "content": whole_characters(text) if text.strip() else _NO_TEXT}


def as_messages(phrases: Phrases, turn: DialogueTurn, *, ended: bool) -> list[Message]:
    """With the calls as the chat API's tool calls."""
    heard = "\n".join(event.text for event in turn.events)
    messages = [message("user", f"{heard}\n\n{turn.brief}" if turn.brief else heard)]
    for number, exchange in enumerate(turn.exchanges, 1):
        if exchange.calls:
            messages += _with_calls(phrases, exchange)
            continue
        goes_on = not ended or number < len(turn.exchanges)
        if goes_on or exchange.text.strip():
            text = exchange.text.strip() or phrases("model.no_reply")
            messages.append(message("assistant", text) | sendable(exchange.attached))
        if goes_on:
            messages.append(message("user", phrases("model.reminder")))
    if ended and (role := messages[-1]["role"]) != "assistant":
        messages.append(
            message(
                "assistant",
                phrases("model.end_of_turn") if role == "tool" else phrases("model.no_reply"),
            )
        )
    return messages


def _with_calls(phrases: Phrases, exchange: ReplyRound) -> list[Message]:
    calls = [
        {
            "id": call.id,
            "type": "function",
            "function": {
                # OpenAI refuses other names, even in a call that the model made up.
                "name": re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed",
                "arguments": json.dumps(dict(call.arguments), ensure_ascii=False),
            },
            **sendable(call.attached),
        }
        for call in exchange.calls
    ]
    # Some servers refuse "" as the content, and others null.
    reply = message("assistant", exchange.text) if exchange.text.strip() else {"role": "assistant"}
    results = [exchange.results.get(call.id) for call in exchange.calls]
    return [
        reply | {"tool_calls": calls} | sendable(exchange.attached),
        *(
            message("tool", result.text if result else phrases("model.no_result"))
            for result in results
        ),
    ]


def _give_valid_ids(messages: list[Message]) -> None:
    """Each call keeps its id if it can, and its result gets the same."""
    taken: set[str] = set()
    for index, reply in enumerate(messages):
        for result_index, call in enumerate(reply.get("tool_calls", ()), index + 1):
            while call["id"] in taken or not re.fullmatch(r"[A-Za-z0-9]{9}", call["id"]):
                call["id"] = hashlib.sha256(ascii(call["id"]).encode()).hexdigest()[:9]
            taken.add(call["id"])
            messages[result_index]["tool_call_id"] = call["id"]


def _size(messages: list[Message]) -> int:
    calls = [call["function"] for m in messages for call in m.get("tool_calls", ())]
    texts = [f"{m.get('content', '')}{m.get('reasoning_content', '')}" for m in messages]
    texts += [call["name"] + call["arguments"] for call in calls]
    return sum(len(text) + _FRAME_CHARACTERS for text in texts)
