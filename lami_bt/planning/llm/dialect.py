"""Writes the body of a request, with the changes that this server has asked for."""

from collections.abc import Mapping
from typing import Any

from lami_bt.planning.llm.faults import Rejected
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.llm.tool_calls import ATTACHED
from lami_bt.scene.pseudonyms import Pseudonyms

_DEPENDENTS = {"logprobs": "top_logprobs", "stream": "stream_options"}


class Dialect:
    def __init__(
        self, settings: EndpointSettings, pseudonyms: Pseudonyms | None, *, is_openai: bool
    ) -> None:
        self._settings, self._pseudonyms = settings, pseudonyms
        # OpenAI's reasoning models know only the new name, and Ollama only the old one.
        self._changes: dict[str, str | None] = {"max_tokens": None} if is_openai else {}

    def learn(self, fault: Rejected) -> str | None:
        """The warning for the operator, unless the change has been made already."""
        name, value = fault.parameter, fault.value
        if (name, value) in self._changes.items():
            return None
        self._changes[name] = value
        if value is None:
            return f'{fault} "{name}" is no longer sent.'
        return f'{fault} "{name}" is now sent' + (f' as "{value}".' if value else ".")

    def write(self, body: Mapping[str, Any]) -> dict[str, Any]:
        settings, changes = self._settings, self._changes
        whole = {
            "stream": True,
            "stream_options": {"include_usage": True},
            "seed": settings.seed,
            "temperature": settings.temperature,
            "reasoning_effort": settings.reasoning_effort,
            "max_tokens": settings.max_reply_tokens,
            **body,
            "messages": [self._message(message) for message in body["messages"]],
            **{key: self._hide(body.get(key)) for key in ("tools", "response_format")},
        }
        if "max_tokens" in changes:
            whole["max_completion_tokens"] = whole["max_tokens"]
        whole |= {name: value for name, value in changes.items() if name not in ATTACHED}
        whole |= {dependent: None for name, dependent in _DEPENDENTS.items() if name in changes}
        return {name: value for name, value in whole.items() if value is not None}

    def _message(self, message: Mapping[str, Any]) -> dict[str, Any]:
        """Or one of its calls. What the server attached may be signed, and has only pseudonyms."""
        written = {}
        for key, value in message.items():
            if key == "tool_calls":
                written[key] = [self._message(call) for call in value]
            elif key not in ATTACHED:
                written[key] = self._hide(value) if key in ("content", "function") else value
            elif self._changes.get(key, "") is not None:
                written[key] = value
        if message.get("role") == "assistant":
            return {key: "" for key in ATTACHED if self._changes.get(key) == ""} | written
        return written

    def _hide(self, value: Any) -> Any:
        return self._pseudonyms.hide(value) if self._pseudonyms else value
