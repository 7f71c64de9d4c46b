"""A skill is a typed function with a docstring. Its tool schema is derived from that."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from lami_bt.errors import LamiError
from lami_bt.robot.roles import VALUES, Role


class Uses(Enum):
    """What a skill occupies, which decides when its call runs."""

    NOTHING = "query"
    VOICE = "speech"
    ARMS = "arms"
    FACE = "expression"
    TURN = "stop"


VOICE, ARMS, FACE, TURN = Uses.VOICE, Uses.ARMS, Uses.FACE, Uses.TURN


class Named(Enum):
    """What a text argument must be the name of. The phrases describe each to the model."""

    OBJECT = "object"
    PERSON = "person"
    LISTENER = "listener"
    PLACE = "place"
    TARGET = "target"
    HEAD_CLIPS = "head_clips"
    FACE_CLIPS = "face_clips"


ObjectName = Annotated[str, Named.OBJECT]
PersonName = Annotated[str, Named.PERSON]
ListenerName = Annotated[str, Named.LISTENER]
PlaceName = Annotated[str, Named.PLACE]
TargetName = Annotated[str, Named.TARGET]
HeadClips = Annotated[str, Named.HEAD_CLIPS]
FaceClips = Annotated[str, Named.FACE_CLIPS]


@dataclass(frozen=True)
class Finding:
    """A query's answer that the face reacts to: a nod, or for a hindrance a shake of the head."""

    text: str
    hindered: bool


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    uses: Uses
    function: Callable[..., Any]
    parameters: type[BaseModel]
    named: dict[str, Named]  # the parameters that are checked against the scene or the catalogue
    notes: dict[str, str]  # from the docstring's `Args:`
    in_brief: bool
    role: Role | None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


def skill(
    *bare: Any, uses: Uses = Uses.NOTHING, in_brief: bool = False, role: Role | None = None
) -> Callable[[Callable[..., Any]], Skill]:
    """Offer a function to the planner as a tool. Its first parameter is the Robot.

    A query, which uses nothing, returns text or a Finding. An action returns a behaviour.
    `in_brief` marks a query that the brief answers: a briefed model is not told of it.
    `role` says for what the policy, the guard and the failure reports are to choose it.
    """
    if bare:
        raise LamiError("Write @skill() for a query, or as in @skill(uses=ARMS) for an action.")
    if role not in (None, *get_args(Role)):
        raise LamiError(f'No role "{role}". Choose from: {", ".join(get_args(Role))}.')

    def define(function: Callable[..., Any]) -> Skill:
        name = function.__name__
        description, _, args = (inspect.getdoc(function) or "").partition("\nArgs:\n")
        if not description:
            raise LamiError(f"The skill {name} needs a docstring: the model reads it.")
        hints = get_type_hints(function, include_extras=True)
        fields: dict[str, Any] = {}
        for parameter in list(inspect.signature(function).parameters.values())[1:]:
            if parameter.name not in hints:
                raise LamiError(f"The skill {name} needs a type for {parameter.name}.")
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[parameter.name] = (hints[parameter.name], default)
        config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)
        model = create_model(name, __config__=config, **fields)
        model.model_json_schema()  # A type that has none fails here, at the skill's own line.
        required = sum(field.is_required() for field in model.model_fields.values())
        if role and not required <= (given := VALUES.get(role, 2)) <= len(fields):
            raise LamiError(
                f'The role "{role}" fills {given} of the parameters of {name}. '
                "It needs that many, and a default for any other."
            )
        named = {field: kind for field in fields if (kind := _named(hints[field]))}
        notes = re.findall(r"^ {1,4}(\w+): (.*(?:\n {5,}.*)*)", args, re.MULTILINE)
        notes_by_name = {field: " ".join(note.split()) for field, note in notes}
        return Skill(
            name,
            " ".join(description.split()),
            uses,
            function,
            model,
            named,
            notes_by_name,
            in_brief,
            role,
        )

    return define


def _named(hint: Any) -> Named | None:
    """Also finds the marker inside `ObjectName | None`."""
    for marker in getattr(hint, "__metadata__", ()):
        if isinstance(marker, Named):
            return marker
    parts = get_args(hint)
    inner = next(filter(None, map(_named, parts)), None)
    if inner and type(None) not in parts:
        raise LamiError("A parameter takes one name, not a collection. Use one for each.")
    return inner
