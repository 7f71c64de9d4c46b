"""Values that several files have: lengths, sizes and words."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

MAX_SIZE_M, MIN_SIZE_M = 2.0, 0.0001

Item = TypeVar("Item")


def metres(limit_m: float) -> AfterValidator:
    def check(value: float) -> float:
        if abs(value) > limit_m:
            raise ValueError(
                f"{value:g} is more than {limit_m:g} m. Lengths are in metres: "
                f"for {value:g} cm, write {value / 100:g}."
            )
        return value

    return AfterValidator(check)


def list_of(form: str, *counts: int) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) not in counts:
            commas = "x" in form and isinstance(value, list) and len(value) > max(counts)
            raise ValueError(f"Expected {form}." + " Write decimals with a point." * commas)
        return value

    return BeforeValidator(check)


def _words(text: str) -> str:
    if not all(re.search(r"[^\W_]", choice) for choice in text.split("|")):
        raise ValueError(f'Expected a word, not "{text}".')
    return " ".join(text.split())


Extent = Annotated[float, Field(ge=MIN_SIZE_M), metres(MAX_SIZE_M)]
Size = Annotated[tuple[Extent, Extent, Extent], list_of("[x, y, z]", 3)]
Words = Annotated[str, Field(max_length=200), AfterValidator(_words)]
ONE_OR_MORE = BeforeValidator(
    lambda v: [v] if isinstance(v, str) else v, json_schema_input_type=str | list[str]
)
OneOrMore = Annotated[list[Item], ONE_OR_MORE]
