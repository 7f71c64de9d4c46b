"""The model's reply: a sentence put into plain words, and how sure the model was of them."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from lami_bt.planning.hybrid.prompt import FIELD
from lami_bt.planning.llm.arguments import whole_characters
from lami_bt.planning.llm.odds import Odds


@dataclass(frozen=True)
class Rewrite:
    """The first token of the plain words tells the forms apart, so its odds measure the doubt."""

    plain: str  # empty if the reply was not what the schema asks for
    confidence: float | None = None  # None if the server gives no probabilities
    small_talk: float = 0.0  # the probability that it would have begun a label in their place


def read_rewrite(text: str, odds: Odds, labels: Collection[str]) -> Rewrite:
    try:
        # Without a schema, a model may put a fence or a remark around its JSON.
        plain = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0][FIELD]
        plain = " ".join(whole_characters(plain).split())
    except (ValueError, LookupError, AttributeError, RecursionError):
        return Rewrite("")
    confidence, likeliest = odds.at_start_of(FIELD)
    labelled = [
        probability
        for token, probability in likeliest.items()
        if len(start := token.strip('": ')) > 1 and any(label.startswith(start) for label in labels)
    ]
    return Rewrite(plain, confidence, sum(labelled))
