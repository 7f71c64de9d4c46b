"""Joins streamed `tool_calls` fragments into calls, whatever the server does with index and id."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lami_bt.planning.conversation import Call
from lami_bt.planning.llm.arguments import make_call
from lami_bt.planning.llm.attachments import collect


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
