"""A scenario: a scene, and a script of what people do and what the robot should do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lami_bt.errors import LamiError, Mistakes
from lami_bt.files.document import Document, read_document
from lami_bt.files.models import MAX_MISTAKES, validate
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.study.layout import settled, with_object, with_person
from lami_bt.study.scenario_file import ScenarioFile, SceneEntry, StepEntry
from lami_bt.study.script import Rehearsal, ScriptStep


@dataclass(frozen=True)
class Scenario:
    name: str
    about: str
    scene: Scene
    script: tuple[ScriptStep, ...] = ()


def load_scenario(path: Path | str) -> Scenario:
    """Raises BadFile, with the line and the cure, for the first mistake and the others."""
    document = read_document(Path(path))
    file = validate(document, ScenarioFile)
    scene = _scene(document, file.scene)
    script = tuple(_script(document, scene, file.script))
    return Scenario(document.path.stem, " ".join(file.about.split()), scene, script)


def _scene(document: Document, entry: SceneEntry) -> Scene:
    scene, mistakes = Scene(), Mistakes()
    for name, person in entry.persons.items():
        with _at(document, mistakes, "scene", "persons", name):
            scene = with_person(scene, Person(name, (person.at[0], person.at[1]), person.reach))
    for name, thing in entry.objects.items():
        with _at(document, mistakes, "scene", "objects", name):
            scene = with_object(scene, name, thing)
    for name in reversed([*scene.objects]):  # of two that overlap, the later one is the mistake
        with _at(document, mistakes, "scene", "objects", name):
            scene = settled(scene, name)
    mistakes.raise_any()
    return scene


def _script(document: Document, scene: Scene, entries: list[StepEntry]) -> Iterator[ScriptStep]:
    rehearsal, mistakes = Rehearsal(scene, entries), Mistakes()
    for index, entry in enumerate(entries):
        if entry.during and index == 0:
            message = "The robot does nothing before the first step. Remove `during`."
            mistakes.append(document.error(("script", index, "during"), message))
        with _at(document, mistakes, "script", index, entry.verb):
            actions = rehearsal.actions(entry)
        with _at(document, mistakes, "script", index, "expect"):
            expect = entry.expect and rehearsal.expectation(entry.expect)
        if not mistakes:
            yield ScriptStep(
                index + 1, actions, entry.wait or 0.0, entry.during, entry.after, expect
            )
    mistakes.raise_any()


@contextmanager
def _at(document: Document, mistakes: Mistakes, *place: str | int) -> Iterator[None]:
    try:
        yield
    except LamiError as error:
        mistakes.append(document.error(place, str(error)))
        if len(mistakes) >= MAX_MISTAKES:
            raise mistakes.as_one() from None
