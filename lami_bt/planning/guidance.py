"""The system prompt: the guidance, followed by examples."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lami_bt.errors import BadFile, Mistakes
from lami_bt.files.document import Document, Place, read_document
from lami_bt.files.folders import builtin
from lami_bt.files.models import Format, Section, validate
from lami_bt.files.text import read_text
from lami_bt.planning.conversation import Call
from lami_bt.planning.skills import Skill


class _Example(Section):
    when: str
    calls: list[dict[str, dict[str, Any] | None]]


class ExamplesFile(Section):
    format: Format
    heading: str = ""
    examples: tuple[_Example, ...] = ()


@dataclass(frozen=True)
class Example:
    when: str
    calls: dict[Place, Call]  # by their places in the file


def read_guidance(path: Path, withheld: Collection[str] = ()) -> str:
    """Without the lines that name a withheld tool."""
    if not (text := read_text(path).strip()):
        raise BadFile(path, "The guidance is empty. Write down how the robot should behave.")
    return "\n".join(row for row in text.split("\n") if not any(n in row for n in withheld)).strip()


def read_examples(path: Path) -> tuple[Document, str, list[Example]]:
    document = read_document(path)
    file = validate(document, ExamplesFile)
    examples = [Example(e.when, dict(_calls(e, number))) for number, e in enumerate(file.examples)]
    return document, file.heading, examples


def system_prompt(
    guidance: str, files: Sequence[Path], skills: Mapping[str, Skill], offered: set[str]
) -> str:
    """An example is left out if it calls a skill that is not on offer."""
    parts, mistakes = [guidance], Mistakes()
    for path in files:
        with mistakes.noted():
            document, heading, examples = read_examples(path)
            shown = []
            for example in examples:
                calls = example.calls
                bad = [document.error(p, m) for p in calls if (m := _mistake(calls[p], skills))]
                # A built-in example just steps back when a profile has changed its skill.
                mistakes += bad if path.parent != builtin("prompts") else []
                if not bad and all(call.name in offered for call in calls.values()):
                    shown.append("\n".join([f"{example.when}:", *map(_written, calls.values())]))
            parts += [heading, *shown] if shown else []
    mistakes.raise_any()
    return "\n\n".join(filter(None, parts))


def _calls(example: _Example, number: int) -> Iterator[tuple[Place, Call]]:
    for index, entry in enumerate(example.calls):
        for name, arguments in entry.items():
            yield ("examples", number, "calls", index, name), Call(name, arguments or {})


def _written(call: Call) -> str:
    return f"  {call.name} {json.dumps(call.arguments, ensure_ascii=False)}"


def _mistake(call: Call, skills: Mapping[str, Skill]) -> str | None:
    if call.name not in skills:
        return f'No tool "{call.name}". Choose from: {", ".join(skills)}.'
    fields = skills[call.name].parameters.model_fields
    required = {field for field, info in fields.items() if info.is_required()}
    if not required <= set(call.arguments) <= set(fields):
        return f"{call.name} takes {', '.join(fields) or 'no arguments'}."
    return None
