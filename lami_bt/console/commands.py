"""What a browser may ask of the tree's process, besides halt, go on and put down."""

from typing import Any, TypeVar

from pydantic import Field, ValidationError

from lami_bt.errors import LamiError
from lami_bt.files.models import Section, explain

MAX_CALLS = 12
MAX_KEYFRAMES = 200  # per joint

Fields = TypeVar("Fields", bound=Section)


class Say(Section):
    speaker: str
    addressee: str | None = None
    words: str


class Decide(Section):
    call: str
    accept: bool


class Approve(Section):
    required: bool


class PickedCall(Section):
    name: str
    arguments: dict[str, Any] = Field(default_factory=dict)


class Act(Section):
    """The wizard's answer. Without calls it ends the turn."""

    calls: tuple[PickedCall, ...] = Field((), max_length=MAX_CALLS)
    end_turn: bool = True
    reason: str = Field("", max_length=500)


class SaveClip(Section):
    name: str
    description: str
    keyframes: dict[str, tuple[tuple[float, float], ...]]
    replace: bool = False


def fields_of(command: dict[str, Any], model: type[Fields]) -> Fields:
    """Raises LamiError with the first mistake."""
    try:
        return model.model_validate(
            {k: v for k, v in command.items() if k not in ("command", "id")}
        )
    except ValidationError as error:
        details = error.errors()[0]
    place = ".".join(str(part)[:40] for part in details["loc"])
    raise LamiError(f"{place}: {explain(details)}" if place else explain(details))
