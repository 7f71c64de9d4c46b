"""The model's reply: a sentence put into plain words, and how sure the model was of them."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lami_bt.planning.hybrid.prompt import FIELD
from lami_bt.planning.llm.arguments import whole_characters
from lami_bt.planning.llm.assembly import Assembly, first_choice

_VALUE = re.compile(rf'"{FIELD}"\s*:\s*"')


@dataclass(frozen=True)
class Rewrite:
    """The first token of the plain words tells the forms apart, so its odds measure the doubt."""

    plain: str  # empty if the reply was not what the schema asks for
    confidence: float | None = None  # None if the server gives no probabilities
    small_talk: float = 0.0  # the probability that it would have begun a label in their place


class Rewriting(Assembly):
    """Keeps the tokens' probabilities beside the text."""

    def __init__(self) -> None:
        super().__init__()
        self._tokens: list[Any] = []

    def feed(self, chunk: Mapping[str, Any]) -> None:
        super().feed(chunk)
        odds = first_choice(chunk).get("logprobs")
        if isinstance(odds, dict) and isinstance(odds.get("content"), list):
            self._tokens += odds["content"]

    def rewrite(self, text: str, labels: Iterable[str]) -> Rewrite:
        try:
            # Without a schema, a model may put a fence or a remark around its JSON.
            plain = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0][FIELD]
            plain = " ".join(whole_characters(plain).split())
        except (ValueError, LookupError, AttributeError, RecursionError):
            return Rewrite("")
        try:
            return Rewrite(plain, *self._odds(tuple(labels)))
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            return Rewrite(plain)

    def _odds(self, labels: tuple[str, ...]) -> tuple[float, float]:
        text = ""
        for token in self._tokens:
            text += token["token"]
            if (value := _VALUE.search(text)) and value.end() < len(text):
                labelled = [
                    math.exp(other["logprob"])
                    for other in token.get("top_logprobs") or ()
                    if len(start := other["token"].strip('": ')) > 1
                    and any(label.startswith(start) for label in labels)
                ]
                return math.exp(token["logprob"]), sum(labelled)
        raise LookupError
