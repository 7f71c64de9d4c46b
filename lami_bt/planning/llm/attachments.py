"""What a server attaches to a reply or to a call, and wants back with it."""

from collections.abc import Mapping
from typing import Any

from lami_bt.planning.llm.arguments import whole_characters

ATTACHED = ("reasoning_content", "extra_content")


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
