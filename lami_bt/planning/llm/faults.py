"""Sorts what can go wrong with a request into kinds, and words each for the operator."""

import json
import re
import time
from collections.abc import Collection, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from lami_bt.planning.llm.settings import EndpointAddress
from lami_bt.planning.llm.tool_calls import ATTACHED

# A request works without these. The longer of two similar names comes first.
OPTIONAL = (
    *("temperature", "seed", "stream_options", "reasoning_effort", "top_logprobs", "logprobs"),
    *("max_tokens", "max_completion_tokens", "response_format"),
)
WITHOUT_TOOLS = (
    "Turn on tool calls in the server, set `planner.reply: schema`, or use --planner hybrid."
)
_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|maximum (context|model length)|(prompt|input) is too long"
    r"|n_keep.{0,40}n_ctx",
    re.IGNORECASE,
)
_NO_MODEL = re.compile(
    r"model_not_found|DeploymentNotFound|(invalid|unknown) model"
    r"|model\b.{0,200}(not found|not exist)",
    re.IGNORECASE,
)
_NO_TOOLS = re.compile(r"not support tools|tool.call.parser|--jinja", re.IGNORECASE)
_NO_STREAM = re.compile(
    r"not (\w+ )?support stream(ing)?\b|\bstream(ing)?\W+is not supported", re.IGNORECASE
)
_DEMAND = re.compile(r"""\bset \W?(\w+)\W? to \\?['"`](\w+)""", re.IGNORECASE)
_MISSING = re.compile(r"missing|must be passed|is required", re.IGNORECASE)
_QUOTED_CHARACTERS = 300


class Fault(Exception):
    """A request has failed, and sending it again would not help."""


class TransientError(Fault):
    """It may work a moment later."""

    def __init__(self, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.wait_s = wait_s


class Loading(TransientError):
    """The server is still loading its model."""


class BadCall(Fault):
    """The model wrote a call that cannot be read."""


class NoTools(Fault):
    """The server takes no tools."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} {WITHOUT_TOOLS}")
        self.cause = cause


class Overflow(Fault):
    """The messages do not fit the model's context."""


class OutOfTokens(Fault):
    """The model was still thinking when it reached the limit for a reply."""


class Rejected(Fault):
    """The server wants another `value` for a parameter or an attachment. None leaves it out."""

    def __init__(self, message: str, parameter: str, value: str | None = None) -> None:
        super().__init__(message)
        self.parameter, self.value = parameter, value


def from_error(
    status: int,
    error: Any,
    headers: Mapping[str, str],
    sent: Mapping[str, Any],
    address: EndpointAddress,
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
    if "tool_use_failed" in labelled:
        return BadCall(said)
    if status == 413 or (status != 429 and _OVERFLOW.search(labelled)):
        return Overflow(said)
    if _NO_TOOLS.search(words):
        return NoTools(said)
    if status in (400, 403, 422, 500, 501) and (
        change := _change(fields.get("param"), words, sent)
    ):
        return Rejected(said, *change)
    if status == 503 and re.search(r"\bloading\b", words, re.IGNORECASE):
        return Loading(said, _retry_after_s(headers))
    if status in (408, 409, 425, 429) or status >= 500:
        return TransientError(said, _retry_after_s(headers))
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


def _change(parameter: Any, words: str, sent: Mapping[str, Any]) -> tuple[str, str | None] | None:
    """What the server's complaint asks for, as the fields of `Rejected`."""
    if (demand := _DEMAND.search(words)) and demand[1] == "reasoning_effort":
        return demand[1], demand[2]
    if name := next((name for name in ATTACHED if name in words), None):
        if not _MISSING.search(words):
            return name, None
        # An empty text will do for the messages that the model did not write. A signature won't.
        return (name, "") if name == "reasoning_content" else None
    if "stream" in sent and (parameter == "stream" or _NO_STREAM.search(words)):
        return "stream", None
    name = _blamed(parameter, words, sent)
    return (name, None) if name else None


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
