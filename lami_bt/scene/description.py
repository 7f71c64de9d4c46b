"""The keys that describe an object, in a scenario as in a profile."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lami_bt.errors import UnknownName
from lami_bt.files.models import Section
from lami_bt.scene.kinds import KINDS
from lami_bt.scene.names import plain_words, resolve
from lami_bt.scene.objects import Object, vec3

MAX_SIZE_M, MIN_SIZE_M = 2.0, 0.001
MAX_TEXT_CHARACTERS = 2000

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
        if not isinstance(value, list) or len(value) not in counts:
            commas = "x" in form and isinstance(value, list) and len(value) > max(counts)
            raise ValueError(f"Expected {form}." + " Write decimals with a point." * commas)
        return value

    return BeforeValidator(check)


def _kind(given: str) -> str:
    try:
        return resolve(given, KINDS, "kind")
    except UnknownName as error:
        raise ValueError(str(error)) from None


def _words(text: str) -> str:
    if not all(plain_words(choice) for choice in text.split("|")):
        raise ValueError(f'Expected a word, not "{text}".')
    return " ".join(text.split())


Extent = Annotated[float, Field(ge=MIN_SIZE_M), metres(MAX_SIZE_M)]
Size = Annotated[list[Extent], list_of("[x, y, z]", 3)]
Words = Annotated[str, Field(max_length=200), AfterValidator(_words)]
OneOrMore = Annotated[
    list[Item],
    BeforeValidator(
        lambda v: [v] if isinstance(v, str) else v, json_schema_input_type=str | list[str]
    ),
]


class ObjectSection(Section):
    kind: Annotated[str, AfterValidator(_kind), Field(examples=[*KINDS])]
    size: Size | None = None
    color: Words | None = None
    aliases: OneOrMore[Words] = Field([])
    contains: Words | None = None
    level: float | None = Field(None, ge=0, le=1)
    activity: Words | None = None
    fixed: bool = False
    text: str | None = Field(None, max_length=MAX_TEXT_CHARACTERS)

    @model_validator(mode="after")
    def _level_of_something(self) -> "ObjectSection":
        if self.level and not (self.contains and KINDS[self.kind].container):
            raise ValueError("A level needs a bottle, can or glass that `contains` a liquid.")
        return self

    def described(self, name: str, at: tuple[float, ...] = (0.0, 0.0), **details: Any) -> Object:
        details |= self.model_dump(
            include={"color", "contains", "level", "activity", "fixed", "text"}, exclude_none=True
        )
        if self.size:
            details["size"] = vec3(self.size)
        if not KINDS[self.kind].container:
            details["level"] = 0.0
        elif self.level == 0:
            details["contains"] = None
        return Object.of_kind(name, self.kind, at, aliases=tuple(self.aliases), **details)
