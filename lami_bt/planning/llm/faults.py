"""Sorts what can go wrong with a request into kinds, and words each for the operator."""

import json
import re
import time
from collections.abc import Collection, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from lami_bt.planning.llm.address import Address

# A request works without these. The longer of two similar names comes first.
OPTIONAL = (
    *("temperature", "seed", "stream_options", "reasoning_effort", "top_logprobs", "logprobs"),
    *("max_tokens", "max_completion_tokens", "response_format"),
)
_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|maximum (context|model length)|(prompt|input) is too long",
    re.IGNORECASE,
)
_NO_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|(invalid|unknown) model"
    r"|model\b.{0,200}(not found|not exist)",
    re.IGNORECASE,
)
_NO_TOOLS = re.compile(r"not support tools|tool.call.parser|--jinja", re.IGNORECASE)
_QUOTED_CHARACTERS = 300


class Fault(Exception):
    """A request has failed, and sending it again would not help."""


class Passing(Fault):
    """It may work a moment later."""

    def __init__(self, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.wait_s = wait_s


class Overflow(Fault):
    """The messages do not fit the model's context."""


class OutOfTokens(Fault):
    """The model was still thinking when it reached the limit for a reply."""


class Rejected(Fault):
    """The server does not take one of the optional parameters."""

    def __init__(self, message: str, parameter: str) -> None:
        super().__init__(message)
        self.parameter = parameter


def from_error(
    status: int, error: Any, headers: Mapping[str, str], sent: Mapping[str, Any], address: Address
) -> Fault:
    """The fault behind an HTTP error, or behind an error within a stream."""
    words = address.redact(_words(error)[:4000])
    quoted = " ".join(words.split())[:_QUOTED_CHARACTERS].rstrip(".")
    said = f"{address.url} answered {status}" + (f": {quoted}." if quoted else ".")
    fields = error if isinstance(error, dict) else {}
    labelled = f"{fields.get('code')} {fields.get('type')} {words}"
    if status == 401:
        verb = "Check" if address.key else "Set"
        return Fault(f"{said} The server wants a valid key. {verb} {address.key_variable}.")
    if "insufficient_quota" in labelled:
        return Fault(said)
    if status == 413 or (status != 429 and _OVERFLOW.search(labelled)):
        return Overflow(said)
    if _NO_TOOLS.search(words):
        return Fault(f"{said} Turn on tool calls in the server, or use --planner hybrid.")
    if status in (400, 422, 500, 501) and (name := _blamed(fields.get("param"), words, sent)):
        return Rejected(said, name)
    if status in (408, 409, 425, 429) or status >= 500:
        return Passing(said, _retry_after_s(headers))
    if _NO_MODEL.search(labelled):
        return Fault(f'{said} It has no model "{sent.get("model")}". Name one with --model.')
    if status in (404, 405):
        return Fault(f"{said} Check --model, and the base URL: most end in /v1.")
    return Fault(said)


def _words(error: Any) -> str:
    if isinstance(error, dict):
        for key in ("message", "error", "detail"):
            if error.get(key):
                return _words(error[key])
    if isinstance(error, list):
        # FastAPI's findings echo the whole request as `input`, with every parameter's name.
        error = [{**e, "input": None} if isinstance(e, dict) else e for e in error]
    if error is None or isinstance(error, str):
        return re.sub(r"<[^<>]{1,200}>", " ", error or "")
    return json.dumps(error)


def _blamed(parameter: Any, words: str, sent: Collection[str]) -> str | None:
    """The optional parameter that the server's complaint names first."""
    text = f"{parameter} {words}".replace("include_usage", "stream_options")
    text = text.replace("json_schema", "response_format")
    names = "|".join(name for name in OPTIONAL if name in sent)
    found = re.search(rf"\b({names})\b", text, re.IGNORECASE) if names else None
    return found[1].lower() if found else None


def _retry_after_s(headers: Mapping[str, str]) -> float | None:
    for name, unit_s in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit_s
    try:
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    except (KeyError, ValueError):
        return None
