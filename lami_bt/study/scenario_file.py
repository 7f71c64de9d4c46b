"""The keys and values of a scenario file, format 1."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lami_bt.errors import UnknownName
from lami_bt.files.models import Format, Section
from lami_bt.scene.kinds import KINDS
from lami_bt.scene.names import plain_words, resolve
from lami_bt.scene.persons import REACH_M

MAX_PERSONS, MAX_OBJECTS, MAX_STEPS = 20, 200, 2000
MAX_DISTANCE_M, MAX_SIZE_M, MIN_SIZE_M = 4.0, 2.0, 0.001
MAX_SECONDS = 3600
VERBS = (
    "say", "holds", "puts_down", "gives", "moves", "pours", "reaches", "arrives", "leaves", "wait",
)  # fmt: skip

Item = TypeVar("Item")
Phase = Literal["thinking", "speech", "reach", "carry", "pour"]


def _metres(limit_m: float) -> AfterValidator:
    def check(value: float) -> float:
        if abs(value) > limit_m:
            raise ValueError(
                f"{value:g} is more than {limit_m:g} m. Lengths are in metres: "
                f"for {value:g} cm, write {value / 100:g}."
            )
        return value

    return AfterValidator(check)


def _list_of(form: str, *counts: int) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list) or len(value) not in counts:
            commas = "x" in form and isinstance(value, list) and len(value) > max(counts)
            raise ValueError(f"Expected {form}." + " Write decimals with a point." * commas)
        return value

    return BeforeValidator(check)


def _at_most(limit: int, what: str) -> BeforeValidator:
    def check(value: Any) -> Any:
        if isinstance(value, list | dict) and len(value) > limit:
            raise ValueError(f"There are {len(value)} {what}, and the limit is {limit}.")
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


Length = Annotated[float, _metres(MAX_DISTANCE_M)]
Extent = Annotated[float, Field(ge=MIN_SIZE_M), _metres(MAX_SIZE_M)]
Position = Annotated[list[Length], _list_of("[x, y] or [x, y, z]", 2, 3)]
Point = Annotated[list[Length], _list_of("[x, y, z]", 3)]
Size = Annotated[list[Extent], _list_of("[x, y, z]", 3)]
Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]
Words = Annotated[str, Field(max_length=200), AfterValidator(_words)]
OneOrMore = Annotated[list[Item], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Named = Annotated[dict[str, Item], Field(min_length=1)]


class PersonEntry(Section):
    at: Position
    reach: Annotated[Length, Field(ge=0)] = REACH_M


class ObjectEntry(Section):
    kind: Annotated[str, AfterValidator(_kind)]
    at: Position
    size: Size | None = None
    yaw: float = Field(0.0, ge=-360, le=360)
    color: Words | None = None
    aliases: OneOrMore[Words] = Field([])
    contains: Words | None = None
    level: float | None = Field(None, ge=0, le=1)
    activity: Words | None = None
    fixed: bool = False

    @model_validator(mode="after")
    def _level_of_something(self) -> "ObjectEntry":
        if self.level and not (self.contains and KINDS[self.kind].container):
            raise ValueError("A level needs a bottle, can or glass that `contains` a liquid.")
        return self


class SceneEntry(Section):
    persons: Annotated[dict[str, PersonEntry], _at_most(MAX_PERSONS, "persons")] = Field({})
    objects: Annotated[dict[str, ObjectEntry], _at_most(MAX_OBJECTS, "objects")] = Field({})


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

    @model_validator(mode="after")
    def _expects_something(self) -> "Expectation":
        if not self.model_dump(exclude_defaults=True):
            raise ValueError("Nothing is expected. Write, say, {silent: true}, or remove it.")
        return self


class StepEntry(Section):
    say: str | None = None
    holds: Named[OneOrMore[str]] | None = None
    puts_down: Named[OneOrMore[str]] | None = None
    gives: Named[Annotated[list[str], _list_of("[object, person]", 2)]] | None = None
    moves: Named[Position] | None = None
    pours: Named[Annotated[list[str], _list_of("[source, target]", 2)]] | None = None
    reaches: Named[Point] | None = None
    arrives: Named[Position] | None = None
    leaves: OneOrMore[str] | None = None
    wait: Seconds | None = None

    during: Annotated[Phase, BeforeValidator(lambda v: str(v).lower())] | None = None
    after: Seconds | None = None
    for_: Seconds | None = Field(None, alias="for")
    expect: Expectation | None = None

    @property
    def verb(self) -> str:
        return next(verb for verb in VERBS if getattr(self, verb) is not None)

    @model_validator(mode="after")
    def _one_thing_happens(self) -> "StepEntry":
        verbs = [verb for verb in VERBS if getattr(self, verb) is not None]
        if not verbs:
            raise ValueError(
                f"A step needs one of: {', '.join(VERBS)}. If this belongs to the step before, "
                "remove its dash."
            )
        if len(verbs) > 1:
            raise ValueError(f"One step has {' and '.join(verbs)}. Begin each with its own dash.")
        if self.during and self.after is not None:
            raise ValueError("A step starts either `during` or `after`. Remove one.")
        if self.for_ is not None and not self.reaches:
            raise ValueError("`for` goes only with `reaches`. To let time pass, use `wait`.")
        return self


class ScenarioFile(Section):
    format: Format
    about: str = ""
    scene: SceneEntry
    script: Annotated[list[StepEntry], _at_most(MAX_STEPS, "steps")] = Field([])
