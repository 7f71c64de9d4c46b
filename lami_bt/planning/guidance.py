"""The system prompt: the guidance, followed by examples of expressions."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lami_bt.errors import BadFile
from lami_bt.files.document import read_document
from lami_bt.files.folders import builtin
from lami_bt.files.models import Format, Section, validate
from lami_bt.files.text import read_text
from lami_bt.planning.skills import Skill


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
        calls = [
            (name, arguments or {}) for call in example.calls for name, arguments in call.items()
        ]
        mistakes = [_mistake(name, arguments, skills) for name, arguments in calls]
        # A built-in example just steps back when a profile has changed its skill.
        if any(mistakes) and examples.parent != builtin("prompts"):
            index, mistake = next((i, m) for i, m in enumerate(mistakes) if m)
            raise document.error(("examples", number, "calls", index), mistake)
        if not any(mistakes) and all(name in offered for name, _ in calls):
            lines = [f"  {name} {json.dumps(args, ensure_ascii=False)}" for name, args in calls]
            shown.append("\n".join([f"{example.when}:", *lines]))
    return "\n\n".join([text, file.heading, *shown] if shown else [text])


def _mistake(name: str, arguments: dict[str, Any], skills: Mapping[str, Skill]) -> str | None:
    if name not in skills:
        return f'No tool "{name}". Choose from: {", ".join(skills)}.'
    fields = skills[name].parameters.model_fields
    required = {field for field, info in fields.items() if info.is_required()}
    if not required <= set(arguments) <= set(fields):
        return f"{name} takes {', '.join(fields) or 'no arguments'}."
    return None
