"""Turns the chunks of one reply into calls, text and token counts, and keeps it for the record."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from lami_bt.planning.conversation import Call
from lami_bt.planning.llm.faults import Fault, OutOfTokens
from lami_bt.planning.llm.markup import Markup, TextReader
from lami_bt.planning.llm.tool_calls import Fragments, collect
from lami_bt.planning.protocol import End

MAX_CALLS = 64
MAX_CHARACTERS = 64_000

_TEXTS = ("content", "reasoning", "reasoning_content", "refusal")
SCORED_TOKENS = 8  # Only the beginning of a reply is ever judged by its probabilities.


class Odds:
    """The probabilities of one reply's tokens."""

    def __init__(self) -> None:
        self._tokens: list[Any] = []

    def feed(self, choice: Mapping[str, Any]) -> None:
        odds = choice.get("logprobs")
        if isinstance(odds, dict) and isinstance(odds.get("content"), list):
            self._tokens += odds["content"]

    def at_start_of(self, field: str) -> tuple[float | None, dict[str, float]]:
        """For a JSON string's first token: its probability, and those of the likeliest there."""
        opening, text = re.compile(rf'"{field}"\s*:\s*"[^"]'), ""
        try:
            for token in self._tokens:
                text += token["token"]
                if opening.search(text):
                    others = token.get("top_logprobs") or ()
                    likeliest = {str(o["token"]): math.exp(o["logprob"]) for o in others}
                    return math.exp(token["logprob"]), likeliest
        except (LookupError, TypeError, AttributeError, OverflowError):
            return None, {}
        return None, {}


class Assembly:
    """Passes each call on as soon as it is complete. Raises a Fault for a reply past the limits."""

    def __init__(
        self,
        on_call: Callable[[Call], None] = lambda _: None,
        reader: TextReader | None = None,
        odds: Odds | None = None,
    ) -> None:
        self.calls: list[Call] = []
        self.attached: dict[str, Any] = {}
        self.odds = odds or Odds()
        self.streamed = False
        self._on_call = on_call
        self._fragments, self._markup = Fragments(), reader or Markup()
        self._written: list[Call] = []  # those of the calls that came in the text
        self._characters = 0
        self._usage: Mapping[str, Any] = {}
        self._finish_reason = ""

    @property
    def acted(self) -> bool:
        return bool(self.calls)

    def feed(self, chunk: Mapping[str, Any]) -> None:
        self._usage = _mapping(chunk.get("usage")) or self._usage
        choice = first_choice(chunk)
        delta = _mapping(choice.get("delta") or choice.get("message"))
        self.streamed |= "delta" in choice
        collect(self.attached, delta)
        self.odds.feed(choice)
        text = delta.get("content") or delta.get("refusal") or ""
        if isinstance(text, list):
            text = "".join(str(_mapping(part).get("text", "")) for part in text)
        self._count(str(text))
        self._pass_on(self._markup.add(str(text)), written=True)
        fragments = delta.get("tool_calls") or []
        for fragment in map(_mapping, fragments if isinstance(fragments, list) else [fragments]):
            self._count(str(_mapping(fragment.get("function")).get("arguments")))
            self._pass_on(self._fragments.add(fragment), written=False)
        self._finish_reason = str(choice.get("finish_reason") or self._finish_reason)

    def finish(self) -> End:
        """Call this once the reply has ended in good order."""
        if self._finish_reason == "content_filter":
            raise Fault("The server's content filter withheld the reply.")
        cut_off = self._finish_reason == "length"
        self._pass_on(self._markup.finish(cut_off=cut_off), written=True)
        self._pass_on(self._fragments.finish(cut_off=cut_off), written=False)
        if cut_off and not self.calls and not self._markup.text:
            raise OutOfTokens(
                "The model ran out of tokens before it answered. Raise planner.max_reply_tokens "
                "or the server's context size."
            )
        counts = [self._usage.get(name) for name in ("prompt_tokens", "completion_tokens")]
        prompt, completion = (count if isinstance(count, int) else None for count in counts)
        return End(self._markup.text, prompt, completion, attached=self.attached)

    def _count(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise Fault(f"The model's reply went on past {MAX_CHARACTERS:,} characters.")

    def _pass_on(self, calls: list[Call], *, written: bool) -> None:
        for call in calls:
            # A server may send a call both ways: parsed, and still in the text.
            others = [c for c in self.calls if any(c is w for w in self._written) != written]
            if any((c.name, c.arguments) == (call.name, call.arguments) for c in others):
                continue
            if len(self.calls) == MAX_CALLS:
                raise Fault(f"The model's reply went on past {MAX_CALLS} calls.")
            self.calls.append(call)
            self._written += [call] * written
            self._on_call(call)
        if len(self._fragments) > 2 * MAX_CALLS:
            raise Fault(f"The model's reply went on past {MAX_CALLS} calls.")


def first_choice(chunk: Mapping[str, Any]) -> Mapping[str, Any]:
    """Empty for the chunks that carry only token counts, or Azure's filter results."""
    choices = chunk.get("choices")
    return _mapping(choices[0]) if isinstance(choices, list) and choices else {}


def _mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def add_chunk(completion: dict[str, Any], chunk: Mapping[str, Any]) -> None:
    """Keeps a completion as the model sent it, for the record.

    Joins what was streamed in pieces, and mends nothing.
    """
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
