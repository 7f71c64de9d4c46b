"""Makes calls of what servers send: arguments in any form, attachments, streamed fragments."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lami_bt.planning.conversation import Call

_MAX_DEPTH = 8

ATTACHED = ("reasoning_content", "extra_content")


def make_call(name: str, arguments: Any, call_id: str = "", *, cut_off: bool = False) -> Call:
    """With `cut_off`, the reply ended early: missing arguments may just not have come."""
    name = name.partition("<|")[0].strip().removeprefix("functions.")  # a chat format's marks
    name, call_id = whole_characters(name).strip() or "unnamed", whole_characters(call_id)
    try:
        for _ in range(2):  # some models encode the JSON twice
            if isinstance(arguments, str):
                arguments = json.loads(arguments, strict=False) if arguments.strip() else None
        if isinstance(arguments, dict):
            return Call(name, _clean(arguments, _MAX_DEPTH), call_id)
        if arguments in (None, []) and not cut_off:
            return Call(name, {}, call_id)
    except (ValueError, RecursionError):
        text = arguments.strip() if isinstance(arguments, str) else ""
        cut_off = cut_off or (text.startswith("{") and not text.endswith("}"))
    return Call(name, {}, call_id, "cut_off" if cut_off else "not_json")  # The planner words it.


def whole_characters(text: str) -> str:
    """Joins the halves of a character that was split across chunks, and replaces a lone half."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _clean(value: Any, depth: int) -> Any:
    """Python reads more than JSON allows, and such a value could not be sent back."""
    if depth < 0 or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError
    if isinstance(value, dict):
        return {whole_characters(key): _clean(inner, depth - 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_clean(inner, depth - 1) for inner in value]
    return whole_characters(value) if isinstance(value, str) else value


def collect(attached: dict[str, Any], delta: Mapping[str, Any]) -> None:
    """Text comes in pieces; anything else comes whole."""
    for key in ATTACHED:
        value, begun = delta.get(key), attached.get(key, "")
        if isinstance(value, str) and isinstance(begun, str):
            attached[key] = begun + value
        elif value:
            attached[key] = value


def sendable(attached: Mapping[str, Any]) -> dict[str, Any]:
    return {k: whole_characters(v) if isinstance(v, str) else v for k, v in attached.items()}


@dataclass
class _Draft:
    index: Any
    id: str
    name: str
    arguments: str = ""
    whole: bool = False  # the arguments are a complete object
    # The call shares it, since a signature may come after the call has been passed on.
    attached: dict[str, Any] = field(default_factory=dict)

    @property
    def empty(self) -> bool:
        """Some servers open every call with `{}`, and send the real arguments afterwards."""
        return self.arguments.strip() in ("", "{}", "null")


class Fragments:
    """Joins streamed `tool_calls` fragments into calls, whatever their index and id."""

    def __init__(self) -> None:
        self._drafts: list[_Draft] = []
        self._released = 0

    def __len__(self) -> int:
        return len(self._drafts)

    def add(self, fragment: Mapping[str, Any]) -> list[Call]:
        """The calls that this fragment completes, in the order in which they were opened."""
        function = fragment.get("function")
        function = function if isinstance(function, dict) else {}
        index, call_id = fragment.get("index"), str(fragment.get("id") or "")
        name, text = str(function.get("name") or ""), function.get("arguments")
        text = "" if text is None else text if isinstance(text, str) else json.dumps(text)
        draft = self._continued(index, call_id, name)
        if draft is None:
            if not (name or text or call_id):
                return []
            draft = self._open(index, call_id, name)
        draft.id, draft.name = draft.id or call_id, draft.name or name
        collect(draft.attached, fragment)
        self._extend(draft, text)
        ready = self._released
        for position, later in enumerate(self._drafts[ready:], ready):
            if later.whole and later.name:
                ready = position + 1
            elif not later.empty:
                break
        return self._release(ready)

    def finish(self, *, cut_off: bool) -> list[Call]:
        return self._release(len(self._drafts) - 1) + self._release(len(self._drafts), cut_off)

    def _continued(self, index: Any, call_id: str, name: str) -> _Draft | None:
        drafts = [draft for draft in self._drafts if index is None or draft.index == index]
        if not drafts:
            # An index that counts fragments, not calls.
            return self._drafts[-1] if self._drafts and not name and not call_id else None
        draft = next((d for d in reversed(drafts) if call_id and d.id == call_id), drafts[-1])
        if name and draft.name and (name != draft.name or call_id not in ("", draft.id)):
            return None
        return draft

    def _open(self, index: Any, call_id: str, name: str) -> _Draft:
        self._drafts.append(_Draft(index, call_id, name))
        return self._drafts[-1]

    def _extend(self, draft: _Draft, text: str) -> None:
        if draft.whole:
            # A second object under one header is a second call, unless it is a mere echo.
            if not text.lstrip().startswith("{") or text.strip() in ("{}", draft.arguments):
                return
            draft = self._open(draft.index, "", draft.name)
        draft.arguments = text if draft.empty and text.strip() else draft.arguments + text
        if "}" not in text or draft.empty:
            return
        arguments = draft.arguments.lstrip()
        try:
            _, end = json.JSONDecoder(strict=False).raw_decode(arguments)
        except (ValueError, RecursionError):
            return
        draft.arguments = arguments[:end]
        draft.whole = not draft.empty
        if arguments[end:].strip():
            self._extend(draft, arguments[end:])

    def _release(self, count: int, cut_off: bool = False) -> list[Call]:
        drafts = self._drafts[self._released : max(count, 0)]
        self._released += len(drafts)
        return [
            replace(make_call(d.name, d.arguments, d.id, cut_off=cut_off), attached=d.attached)
            for d in drafts
        ]
