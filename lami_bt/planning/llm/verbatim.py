"""Keeps a completion as the model sent it, for the record."""

from collections.abc import Mapping
from typing import Any

from lami_bt.planning.llm.assembly import first_choice

_TEXTS = ("content", "reasoning", "reasoning_content", "refusal")
SCORED_TOKENS = 8  # Only the beginning of a reply is ever judged by its probabilities.


def add_chunk(completion: dict[str, Any], chunk: Mapping[str, Any]) -> None:
    """Joins what was streamed in pieces, and mends nothing."""
    choice = first_choice(chunk)
    delta = choice.get("delta") or choice.get("message")
    about = {key: chunk.get(key) for key in ("model", "system_fingerprint")}
    about["finish_reason"] = choice.get("finish_reason")
    completion |= {key: value for key, value in about.items() if value}
    match choice.get("logprobs"):
        case {"content": list(tokens)}:
            completion["logprobs"] = [*completion.get("logprobs", ()), *tokens][:SCORED_TOKENS]
    if not isinstance(delta, dict):
        return
    for key in _TEXTS:
        if delta.get(key):
            completion[key] = completion.get(key, "") + str(delta[key])
    fragments = delta.get("tool_calls") or []
    for fragment in fragments if isinstance(fragments, list) else [fragments]:
        calls = completion.setdefault("tool_calls", [])
        if calls and (more := _continuation(calls[-1], fragment)) is not None:
            function = calls[-1]["function"]
            joined = function | {"arguments": (function.get("arguments") or "") + more}
            calls[-1] = calls[-1] | {"function": joined}
        else:
            calls.append(fragment)


def _continuation(call: Any, fragment: Any) -> str | None:
    match call, fragment:
        case {"function": dict(begun)}, {"function": {"arguments": str(more)} as function}:
            same = call.get("index") == fragment.get("index") and not function.get("name")
            same &= fragment.get("id") in (None, "", call.get("id"))
            return more if same and isinstance(begun.get("arguments") or "", str) else None
    return None
