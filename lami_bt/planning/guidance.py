"""What a chat model is told first: the guidance, examples, and the cases to tell apart."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from lami_bt.errors import BadFile, Mistakes
from lami_bt.files.document import Document, Place, read_document
from lami_bt.files.folders import builtin
from lami_bt.files.models import Format, Section, validate
from lami_bt.files.text import read_text
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, DialogueTurn, ReplyRound
from lami_bt.planning.skills import Skill, Uses
from lami_bt.robot.outcome import Outcome
from lami_bt.scene.events import Event
from lami_bt.scene.scene import ROBOT

Shape = Annotated[tuple[str, ...], Field(max_length=4)]


class _Heard(Section):
    speaker: str
    to: str
    words: str


class _Example(Section):
    when: str
    heard: _Heard | None = None
    sees: str = ""  # a cue, in place of what is heard
    facts: str = ""
    arms: bool | None = None  # shown only to a robot with arms, or only to one without
    calls: list[dict[str, dict[str, Any] | None]]


class ExamplesFile(Section):
    format: Format
    heading: str = ""
    examples: tuple[_Example, ...] = ()


class CasesFile(ExamplesFile):
    """For each case that a model may name, the tools or kinds of call that its reply then has."""

    instructions: str
    least_confidence: float = Field(0.0, ge=0, le=1)
    only_if_briefed: tuple[str, ...] = ()
    overheard: dict[str, Shape] = Field(default_factory=dict)
    addressed: dict[str, Shape] = Field(default_factory=dict)
    without_words: dict[str, Shape] = Field(default_factory=dict)
    after_query: dict[str, Shape] = Field(default_factory=dict)
    after_suggestion: dict[str, Shape] = Field(default_factory=dict)
    after_failure: dict[str, Shape] = Field(default_factory=dict)
    after_refusal: dict[str, Shape] = Field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    given: _Example
    calls: dict[Place, Call]  # by their places in the file

    def as_turn(self, phrases: Phrases) -> DialogueTurn:
        """Its `when` is the turn's summary."""
        seen = self.given.sees or phrases("examples.situation", when=self.given.when)
        event = Event("note", seen)
        if heard := self.given.heard:
            to = ROBOT if heard.to.lower() == "robot" else heard.to
            text = phrases("events.says", person=heard.speaker, addressee=to, words=heard.words)
            event = Event("says", text, heard.speaker, to, heard.words)
        calls = list(self.calls.values())
        done = {call.id: Outcome(True, phrases("results.done")) for call in calls}
        exchange = ReplyRound(calls=calls, results=done)
        return DialogueTurn(
            0, (event,), self.given.facts.strip(), [exchange], summary=self.given.when
        )


def read_guidance(path: Path, withheld: Collection[str] = ()) -> str:
    """Without the lines that name a withheld tool."""
    if not (text := read_text(path).strip()):
        raise BadFile(path, "The guidance is empty. Write down how the robot should behave.")
    return "\n".join(row for row in text.split("\n") if not any(n in row for n in withheld)).strip()


def read_cases(path: Path, tools: Collection[str]) -> CasesFile:
    """A built-in case just steps back if a profile has dropped its tool."""
    document = read_document(path)
    file = validate(document, CasesFile)
    known = [*(uses.value for uses in Uses if uses is not Uses.TURN), *tools]
    for group, cases in file if path.parent != builtin("prompts") else ():
        for case, shape in cases.items() if isinstance(cases, dict) else ():
            if unknown := [name for name in shape if name not in known]:
                problem = (
                    f'No tool or kind of call "{unknown[0]}". Choose from: {", ".join(known)}.'
                )
                raise document.error((group, case), problem)
    return file


def read_examples(path: Path) -> tuple[Document, str, list[Example]]:
    document = read_document(path)
    has_cases = path.stem.lower() == "cases" and path.parent.name.lower() == "prompts"
    file = validate(document, CasesFile if has_cases else ExamplesFile)
    examples = [Example(e, dict(_calls(e, number))) for number, e in enumerate(file.examples)]
    return document, file.heading, examples


def usable_examples(
    files: Sequence[Path], skills: Mapping[str, Skill], offered: set[str], hidden: set[str]
) -> tuple[list[str], list[Example]]:
    """The files' headings, and those examples whose skills are on offer.

    A built-in example also steps back for a `hidden` skill, or one that a profile has changed.
    """
    examples: list[Example] = []
    headings, mistakes = [], Mistakes()
    for path in files:
        with mistakes.noted():
            document, heading, found = read_examples(path)
            built_in, count = path.parent == builtin("prompts"), len(examples)
            for example in found:
                calls = example.calls
                bad = [document.error(p, m) for p in calls if (m := _mistake(calls[p], skills))]
                mistakes += [] if built_in else bad
                usable = offered - hidden if built_in else offered
                if not bad and all(call.name in usable for call in calls.values()):
                    examples.append(example)
            headings += [heading] if heading and len(examples) > count else []
    mistakes.raise_any()
    return headings, examples


def _calls(example: _Example, number: int) -> Iterator[tuple[Place, Call]]:
    for index, entry in enumerate(example.calls):
        for name, arguments in entry.items():
            call = Call(name, arguments or {}, f"{index}{name}")
            yield ("examples", number, "calls", index, name), call


def _mistake(call: Call, skills: Mapping[str, Skill]) -> str | None:
    if call.name not in skills:
        return f'No tool "{call.name}". Choose from: {", ".join(skills)}.'
    fields = skills[call.name].parameters.model_fields
    required = {field for field, info in fields.items() if info.is_required()}
    if not required <= set(call.arguments) <= set(fields):
        return f"{call.name} takes {', '.join(fields) or 'no arguments'}."
    return None
