"""Makes a `Call` of a name and of arguments in any of the forms that servers send."""

import json
import math
from typing import Any

from lami_bt.planning.conversation import Call

CUT_OFF = "The arguments were cut off."
_NOT_JSON = "The arguments are not a valid JSON object."
_MAX_DEPTH = 8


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
    return Call(name, {}, call_id, CUT_OFF if cut_off else _NOT_JSON)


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
