"""How sure a model was of what it wrote, where its server says so."""

import math
import re
from collections.abc import Mapping
from typing import Any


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
