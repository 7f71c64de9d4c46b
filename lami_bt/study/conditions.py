"""The `study` section of lami.yaml: conditions, participants, pseudonyms and records."""

import re
from os.path import expanduser
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from lami_bt.files.models import Section, any_case
from lami_bt.planning.protocol import Initiative
from lami_bt.planning.registry import PLANNERS
from lami_bt.scene.names import plain_words

NO_REFLEXES = "no_reflexes"


def _as_text(value: Any) -> Any:
    """A ROS parameter such as trial:=3 is a number."""
    return str(value) if isinstance(value, int) else value


def _folder_or_none(value: Any) -> Any:
    if str(value).lower() in ("false", "none", "no", "off"):
        return None
    return expanduser(value) if isinstance(value, str) else value  # noqa: PTH111  # Path's raises


def _one_word(code: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]*", code):
        raise ValueError(f'Write a code of letters, digits and hyphens, not "{code}".')
    return code


PlannerName = Annotated[str, Field(min_length=1, max_length=100, examples=[*PLANNERS])]
InitiativeLevel = Annotated[Initiative, BeforeValidator(any_case)]
Label = Annotated[
    str,
    StringConstraints(min_length=1, max_length=60),
    BeforeValidator(_as_text, json_schema_input_type=str | int),
]
Code = Annotated[Label, AfterValidator(_one_word)]


class Condition(Section):
    """What is left out stays as the rest of lami.yaml has it."""

    planner: PlannerName | None = None
    model: str | None = None
    guidance: str | None = None
    guard: bool | None = None
    initiative: InitiativeLevel | None = None
    tree: str | None = None
    reflexes: bool = True  # false chooses the tree no_reflexes
    expressions: bool = True  # those that the planner chooses
    screen: bool = True  # false keeps the thought screen black

    @model_validator(mode="after")
    def _one_tree(self) -> "Condition":
        if self.tree and not self.reflexes:
            raise ValueError(f"reflexes: false chooses the tree {NO_REFLEXES}. Leave `tree` out.")
        return self

    @property
    def planner_settings(self) -> dict[str, Any]:
        given = self.model_dump(include={"model", "guidance", "guard", "initiative"})
        given["name"] = self.planner
        return {key: value for key, value in given.items() if value is not None}


class StudySettings(Section):
    conditions: dict[Label, Condition | None] = Field(default={}, max_length=100)
    condition: Label | None = None  # unless --condition is given
    trial: Label | None = None
    participants: dict[str, Code] = Field(default={}, max_length=100)  # by the seat's name
    pseudonyms: bool = False  # in requests and records
    names: tuple[Label, ...] = Field(default=(), max_length=100)  # further ones to replace
    # A folder. With None, a run is recorded only with --record.
    records: Annotated[Path | None, BeforeValidator(_folder_or_none)] = Path("records")

    @field_validator("participants")
    @classmethod
    def _each_their_own(cls, codes: dict[str, str]) -> dict[str, str]:
        if len({*map(plain_words, codes.values())}) < len(codes):
            raise ValueError("Two seats have the same code. Give each its own.")
        return codes

    @property
    def chosen(self) -> Condition:
        return self.conditions.get(self.condition or "") or Condition()
