"""`prompts/hybrid.yaml`, the requests that are made of it, and the replies to them."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from lami_bt.files.models import Format, Section
from lami_bt.planning.llm.assembly import Odds
from lami_bt.planning.llm.messages import Message, message
from lami_bt.planning.llm.tool_calls import whole_characters
from lami_bt.planning.rules import Act

FIELD = "plain"
SCHEMA = {
    "type": "object",
    "properties": {FIELD: {"type": "string"}},
    "required": [FIELD],
    "additionalProperties": False,
}
_READING_TOKENS = 48
_ANSWER_TOKENS = 60


def _has_a_blank(template: str) -> str:
    if "{said}" not in template:
        raise ValueError("Write {said} where the sentence goes.")
    return template


Template = Annotated[str, AfterValidator(_has_a_blank)]


class RewriteExample(Section):
    said: str
    plain: str
    before: str = ""  # the question that it answers


class Prompt(Section):
    format: Format = 1
    guidance: str
    asking: Template
    asking_in_context: Template
    labels: dict[Act, Annotated[str, Field(min_length=1)]]
    answering: str
    second_opinion: bool = True
    examples: tuple[RewriteExample, ...] = ()

    def prefix(self) -> list[Message]:
        """What every reading begins with."""
        messages = [message("system", self.guidance.strip())]
        for example in self.examples:
            reply = json.dumps({FIELD: example.plain}, ensure_ascii=False)
            messages += [self._asking(example.said, example.before), message("assistant", reply)]
        return messages

    def reading(self, said: str, before: str) -> dict[str, Any]:
        schema = {"name": "request", "strict": True, "schema": SCHEMA}
        return {
            "messages": [*self.prefix(), self._asking(said, before)],
            "response_format": {"type": "json_schema", "json_schema": schema},
            "logprobs": True,
            "top_logprobs": 5,
            "max_tokens": _READING_TOKENS,
        }

    def answer(self, question: str) -> dict[str, Any]:
        messages = [message("system", self.answering), message("user", question)]
        return {"messages": messages, "max_tokens": _ANSWER_TOKENS}

    def _asking(self, said: str, before: str) -> Message:
        template = self.asking_in_context if before else self.asking
        return message("user", template.replace("{before}", before).replace("{said}", said))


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
