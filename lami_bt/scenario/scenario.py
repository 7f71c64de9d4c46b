"""A scenario: a scene, and a script of what people and the robot do. Loads and saves it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from lami_bt.errors import BadFile, LamiError, Mistakes
from lami_bt.files.document import Document, read_document
from lami_bt.files.models import MAX_MISTAKES, validate
from lami_bt.scenario.file import ScenarioFile, SceneEntry, StepEntry
from lami_bt.scenario.layout import settled, with_held, with_object, with_person
from lami_bt.scenario.script import Rehearsal, ScriptStep
from lami_bt.scene.kinds import KINDS, Kinds, declare
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import REACH_M, Person
from lami_bt.scene.scene import ROBOT, Scene

DECIMALS = 5


@dataclass(frozen=True)
class Scenario:
    """A scenario: a scene, and a script of what people do and what the robot should do."""

    name: str
    about: str
    scene: Scene
    script: tuple[ScriptStep, ...] = ()


def load_scenario(path: Path | str, kinds: Kinds = KINDS) -> Scenario:
    """`kinds` are the profile's. Raises BadFile, with the line and the fix, for each mistake."""
    document = read_document(Path(path))
    file = validate(document, ScenarioFile)
    scene = _scene(
        document, file.scene, declare(file.scene.kinds, document, ("scene", "kinds"), kinds)
    )
    script = tuple(_script(document, scene, file.script))
    return Scenario(document.path.stem, " ".join(file.about.split()), scene, script)


def _scene(document: Document, entry: SceneEntry, kinds: Kinds) -> Scene:
    scene, mistakes = Scene(), Mistakes()
    for name, person in entry.persons.items():
        with _at(document, mistakes, "scene", "persons", name):
            scene = with_person(scene, Person(name, (person.at[0], person.at[1]), person.reach))
    held = {name: thing for name, thing in entry.objects.items() if thing.held_by}
    for name, thing in entry.objects.items():
        if name not in held:
            with _at(document, mistakes, "scene", "objects", name):
                scene = with_object(scene, name, thing.among(kinds))
    for name in reversed([*scene.objects]):  # of two that overlap, the later one is the mistake
        with _at(document, mistakes, "scene", "objects", name):
            scene = settled(scene, name)
    for name, thing in held.items():
        with _at(document, mistakes, "scene", "objects", name):
            scene = with_held(scene, name, thing.among(kinds))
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


def save_scene(scene: Scene, path: Path) -> None:
    """Never overwrites, and leaves no file that would not load. Raises LamiError."""
    text = scenario_text(scene)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise BadFile(path, "A scenario is never overwritten. Choose another name.")
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise BadFile(path, f"Cannot write the scenario here: {error.strerror}.") from None
    try:
        load_scenario(path)
    except BadFile as error:
        path.unlink()
        raise LamiError(f"The scene cannot be saved as it is. {error.message}") from None


def scenario_text(scene: Scene) -> str:
    """It declares the kinds that are not built in, so that it loads under any profile."""
    for thing in scene.held_by(ROBOT):
        raise LamiError(f"The robot holds {thing.name}. Save the scene once it has let go.")
    kinds = {o.kind: o.declared.declaration() for o in scene.objects.values() if o.declared}
    lines = [
        "format: 1",
        "scene:",
        *(_section("kinds", kinds) if kinds else []),
        *_section("persons", {name: _person(p) for name, p in scene.persons.items()}),
        *_section("objects", {name: _object(o) for name, o in scene.objects.items()}),
        "script: []",
    ]
    return "\n".join(lines) + "\n"


def _person(person: Person) -> dict[str, Any]:
    return {"at": _numbers(person.at)} | (
        {} if person.reach == REACH_M else {"reach": person.reach}
    )


def _object(thing: Object) -> dict[str, Any]:
    """Only what differs from the kind's defaults."""
    usual = Object.of_kind(
        thing.name, thing.kind, thing.at, contains=thing.contains, declared=thing.declared
    )
    usual_level = usual.level if thing.traits.container else 0.0
    at = _numbers(thing.at)
    details = {
        "size": thing.size != usual.size and _numbers(thing.size),
        "yaw": round(math.degrees(thing.yaw), DECIMALS),
        "color": thing.color,
        "aliases": list(thing.aliases),
        "contains": thing.contains,
        "activity": thing.activity != usual.activity and thing.activity,
        "fixed": thing.fixed,
        "text": thing.text,
    }
    place = {"held_by": thing.held_by} if thing.held_by else {"at": at if at[2] else at[:2]}
    entry: dict[str, Any] = {"kind": thing.kind, **place}
    entry |= {key: value for key, value in details.items() if value}
    if thing.contains and thing.level != usual_level:
        entry["level"] = round(float(thing.level), DECIMALS)
    return entry


def _numbers(values: Iterable[float]) -> list[float]:
    return [round(float(value), DECIMALS) + 0.0 for value in values]  # adding 0.0 drops a -0.0


def _section(title: str, entries: Mapping[str, Any]) -> list[str]:
    rows = [f"    {_line(name, entry)}" for name, entry in entries.items()]
    return [f"  {title}:", *rows] if rows else [f"  {title}: {{}}"]


def _line(key: str, value: Any) -> str:
    text: str = yaml.safe_dump(
        {key: value}, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
    )
    return text.strip()[1:-1]
