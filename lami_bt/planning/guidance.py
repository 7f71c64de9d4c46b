"""The system prompt: the guidance, followed by examples of expressions."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lami_bt.errors import BadFile, LamiError
from lami_bt.files.document import read_document
from lami_bt.files.models import Format, Section, validate
from lami_bt.files.text import read_text
from lami_bt.planning.skills import Skill
from lami_bt.scene.names import resolve


class _Example(Section):
    when: str
    calls: list[dict[str, dict[str, Any] | None]]


class _Examples(Section):
    format: Format
    heading: str
    examples: tuple[_Example, ...] = ()


def system_prompt(
    guidance: Path, examples: Path, skills: Mapping[str, Skill], offered: set[str]
) -> str:
    """An example is left out if it calls a skill that is not on offer."""
    text = read_text(guidance).strip()
    if not text:
        raise BadFile(guidance, "The guidance is empty. Write down how the robot should behave.")
    document = read_document(examples)
    file = validate(document, _Examples)
    shown = []
    for number, example in enumerate(file.examples):
        lines, names = [f"{example.when}:"], set()
        for index, call in enumerate(example.calls):
            for name, arguments in call.items():
                try:
                    names.add(_checked(name, arguments or {}, skills))
                except LamiError as error:
                    raise document.error(("examples", number, "calls", index), str(error)) from None
                lines.append(f"  {name} {json.dumps(arguments or {}, ensure_ascii=False)}")
        if names <= offered:
            shown.append("\n".join(lines))
    return "\n\n".join([text, file.heading, *shown] if shown else [text])


def _checked(name: str, arguments: dict[str, Any], skills: Mapping[str, Skill]) -> str:
    skill = skills[resolve(name, skills, "tool")]
    fields = skill.parameters.model_fields
    required = {field for field, info in fields.items() if info.is_required()}
    if not required <= set(arguments) <= set(fields):
        raise LamiError(f"{name} takes {', '.join(fields) or 'no arguments'}.")
    return skill.name
