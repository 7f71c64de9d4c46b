"""The keys of a step's `expect`."""

from typing import Annotated

from pydantic import Field, model_validator

from lami_bt.files.models import Section
from lami_bt.files.values import OneOrMore, Words, list_of, metres

MAX_DISTANCE_M = 4.0

Length = Annotated[float, metres(MAX_DISTANCE_M)]


class Expectation(Section):
    """`false` expects the opposite."""

    silent: bool | None = None
    speaks: bool | None = None
    arms_rest: bool | None = None
    explains_first: bool | None = None
    mentions: OneOrMore[Words] = Field([])
    hands_over: dict[str, str] = Field({})
    sets_down: dict[str, str] = Field({})
    delivers: dict[str, str] = Field({})
    fills: dict[str, Words] = Field({})
    puts: dict[str, str] = Field({})
    puts_beside: dict[str, str] = Field({})
    puts_at: dict[str, Annotated[list[Length], list_of("[x, y]", 2)]] = Field({})
    holds_for: dict[str, str] = Field({})

    @model_validator(mode="after")
    def _expects_something(self) -> "Expectation":
        if not self.model_dump(exclude_defaults=True):
            raise ValueError("Nothing is expected. Write, say, {silent: true}, or remove it.")
        return self
