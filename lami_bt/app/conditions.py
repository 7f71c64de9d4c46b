"""The `study` section of lami.yaml: conditions, participants, pseudonyms and records."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from lami_bt.files.models import Section, any_case

NO_REFLEXES = "no_reflexes"


def _one_word(code: str) -> str:
    if not re.fullmatch(r"[^\W_][\w-]*", code):
        raise ValueError(f'Write a code of letters, digits and hyphens, not "{code}".')
    return code


PlannerName = Annotated[Literal["llm", "rules", "hybrid", "wizard"], BeforeValidator(any_case)]
Label = Annotated[
    str,
    StringConstraints(min_length=1, max_length=60),
    BeforeValidator(str, json_schema_input_type=str | int),
]
Code = Annotated[Label, AfterValidator(_one_word)]


class Condition(Section):
    """What is left out stays as the rest of lami.yaml has it."""

    planner: PlannerName | None = None
    model: str | None = None
    guidance: str | None = None
    guard: bool | None = None
    tree: str | None = None
    reflexes: bool = True
    expressions: bool = True  # those that the planner chooses
    screen: bool = True

    @model_validator(mode="after")
    def _one_tree(self) -> "Condition":
        if self.tree and not self.reflexes:
            raise ValueError(f"reflexes: false chooses the tree {NO_REFLEXES}. Leave `tree` out.")
        return self

    @property
    def planner_settings(self) -> dict[str, Any]:
        given = self.model_dump(include={"model", "guidance", "guard"}) | {"name": self.planner}
        return {key: value for key, value in given.items() if value is not None}


class StudySettings(Section):
    conditions: dict[Label, Condition | None] = Field(default={}, max_length=100)
    condition: Label | None = None
    trial: Label | None = None
    participants: dict[str, Code] = Field(default={}, max_length=100)  # by the seat's name
    pseudonyms: bool = False
    names: tuple[Label, ...] = Field(default=(), max_length=100)  # further ones to replace
    records: Path | None = Path("records")  # None: only with --record

    @property
    def chosen(self) -> Condition:
        return self.conditions.get(self.condition or "") or Condition()
