"""Writes the reference of commands, settings, API and skills: `python -m docs.make_reference`."""

import inspect
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from typer.main import get_group

import lami_bt
from lami_bt import testing
from lami_bt.app.profile import Profile
from lami_bt.app.settings import Settings
from lami_bt.cli.main import create_app

FOLDER = Path(__file__).parent / "reference"
NOTE = "<!-- Generated from the code by `python -m docs.make_reference`. -->"
# What is public of a class besides its name. A class that is not here has its constructor.
MEMBERS = {
    "Robot": "scene clock phrases arms recent remarks note",
    "Scene": "of objects persons",
    "Object": "of_kind name at size kind color contains level held_by text",
    "Person": "name at reach",
    "Outcome": "ok text",
    "Reflex": "title expression",
    "Rig": "hears sees tick tick_until finish settle call next_request recorded",
    "PlannerRequest": "events results scene tools messages invited initiative settings",
    "Call": "name arguments",
}
_INTERNAL = ("details", "excerpt")
_FACTS = """These take exact names, and give sentences. `busy`, `sight`, `reach` and `robot_reach`
give them as a `Finding`.
"""
WITHOUT_CONSTRUCTOR = ("Robot", "Scene", "Object", "Behaviour", "LamiError", "PlannerRequest")


def commands() -> Iterator[str]:
    yield """# Commands

```sh
lami run pouring --fast
```

That plays a built-in scenario as fast as it can, and judges each step. The exit status is 0 if all
held, 1 if an expectation or a device's check failed or the run broke off, and 2 for bad usage or a
bad file. Every command takes `--verbose`, which [writes the log](../how-to/debugging.md) to stderr.
"""
    found = get_group(create_app()).commands
    rows = {name: dict(map(_row, command.params)) for name, command in found.items()}
    uses = Counter(row for own in rows.values() for row in own.items())
    shared = [row for row, count in uses.items() if count > 1 and row[0].startswith("--")]
    for name, own in rows.items():
        yield f"## `lami {name}`\n\n{found[name].help}\n"
        yield from _table([row for row in own.items() if row not in shared])
        if flags := [
            f"`{form.split()[0]}`" for form, text in own.items() if (form, text) in shared
        ]:
            yield f"It takes these [shared options](#shared-options): {', '.join(flags)}.\n"
    yield "## Shared options\n"
    yield from _table(shared)


def _row(parameter: Any) -> tuple[str, str]:
    if parameter.param_type_name == "argument":
        form = (parameter.metavar or parameter.name.upper()).strip("[]")
        return form if parameter.required else f"[{form}]", parameter.help
    return f"{', '.join(parameter.opts)} {parameter.metavar or ''}".strip(), parameter.help or ""


def _table(rows: list[tuple[str, str]]) -> Iterator[str]:
    if rows:
        yield "| | |\n|---|---|"
        yield from (f"| `{form}` | {text} |" for form, text in rows if text)
        yield ""


def settings() -> Iterator[str]:
    yield """# Settings

A profile's `lami.yaml` names only what it changes:

```yaml
format: 1
planner: {name: rules, patience_s: 1.5}
safety: {max_speed_m_s: 0.3}
```

An unknown key is an error, and an option on the command line wins. An API key is never a setting.
Lengths are in metres and angles in degrees. `NAME` stands for a name of your choice.
"""
    yield from _section("", Settings)


def _section(path: str, model: type[BaseModel]) -> Iterator[str]:
    yield f"## `{path}`\n" if path else "## The top level\n"
    if text := (model.__dict__.get("__doc__") or "").strip():
        yield inspect.cleandoc(text) + "\n"
    inner = []
    yield "| Key | Default | Values | Meaning |\n|---|---|---|---|"
    schemas = model.model_json_schema()["properties"]
    for key, field in model.model_fields.items():
        default = (
            "required" if field.is_required() else json.dumps(to_jsonable_python(field.default))
        )
        if section := _section_in(field.annotation):
            named = ".NAME" * (get_origin(field.annotation) is dict)
            inner.append((f"{path}.{key}{named}".lstrip("."), section))
            default = default if field.default is None or field.is_required() else "see below"
        yield f"| `{key}` | {default} | {_values(schemas[key])} | {_comment(model, key)} |"
    yield ""
    for pair in inner:
        yield from _section(*pair)


def _section_in(hint: Any) -> type[BaseModel] | None:
    if get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, BaseModel):
        return hint
    return next(filter(None, map(_section_in, get_args(hint))), None)


def _values(schema: dict[str, Any]) -> str:
    schema = schema.get("anyOf", [schema])[0]
    low, high = schema.get("minimum", schema.get("exclusiveMinimum")), schema.get("maximum")
    if low is not None:
        return f"from {low:g}" if high is None else f"{low:g} to {high:g}"
    return ", ".join(f"`{value}`" for value in schema.get("enum", ()))


def _comment(owner: type, name: str) -> str:
    """The comment above a field, or behind it."""
    source = "".join(inspect.getsource(c) for c in owner.__mro__ if name in _declared(c))
    found = re.search(rf"((?:^    # .*\n)*)^    {name}\b[^#\n]*(?:# (.*))?", source, re.MULTILINE)
    text = " ".join([*found[1].replace("    # ", "").split(), found[2] or ""]) if found else ""
    text = text.strip().rstrip(".").replace("None", "`null`")
    return text and f"{text[0].upper()}{text[1:]}."


def _declared(owner: type) -> set[str]:
    own = owner.__module__.startswith("lami_bt")
    return {*inspect.get_annotations(owner), *vars(owner)} if own else set()


def api() -> Iterator[str]:
    yield '''# Public API

```python
from lami_bt import Robot, skill


@skill()
def count_objects(robot: Robot) -> str:
    """Count the objects on the table."""
    return f"There are {len(robot.scene.objects)}."
```

What this page lists is public, and so is what the pages on [skills](../how-to/skills.md) and
[planners](../how-to/planners.md) show of it. That keeps working in later releases. Anything else
may change.
'''
    for module in (lami_bt, testing, lami_bt.reflexes, lami_bt.facts):
        title = module.__name__ if hasattr(module, "__all__") else f"lami_bt.{_last(module)}"
        own = (
            n
            for n, v in vars(module).items()
            if inspect.getmodule(v) is module and n[0] != "_" and n not in _INTERNAL
        )
        values = {name: getattr(module, name) for name in getattr(module, "__all__", own)}
        yield f"## `{title}`\n"
        if module is lami_bt.facts:
            yield _FACTS
        plain = [n for n, v in values.items() if not (inspect.isclass(v) or inspect.isfunction(v))]
        if plain:
            yield f"Constants, types and modules: {', '.join(f'`{name}`' for name in plain)}.\n"
        for name in (name for name in values if name not in plain):
            yield from _entry(name, values[name])


def _entry(name: str, value: Any) -> Iterator[str]:
    yield f"### `{name if name in WITHOUT_CONSTRUCTOR else _call(name, value)}`\n"
    if name == "Behaviour":
        yield "The base class of py_trees.\n"
    elif (text := value.__doc__) and not (is_dataclass(value) and text.startswith(f"{name}(")):
        yield inspect.cleandoc(text) + "\n"
    for member in (members := MEMBERS.get(name, "").split()):
        if inspect.isroutine(method := getattr(value, member, None)):
            text = " ".join((inspect.getdoc(method) or "").split())
            yield f"- `{_call(member, method)}`: {text}".rstrip(": ")
        else:
            yield f"- `{member}`: {_comment(value, member)}".rstrip(": ")
    yield from [""] * bool(members)


def _call(name: str, function: Any) -> str:
    given = inspect.signature(function).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in given if p.name != "self"])
    return re.sub(r"=<[^>]*>", "=…", f"{name}{bare}")


def _last(module: Any) -> str:
    return str(module.__name__.rpartition(".")[2])


def tools() -> Iterator[str]:
    yield """# Built-in skills

These are the tools that a planner is offered. `planner.tools` picks among them, and a test or an
example calls one by these names:

```python
rig.call("point_at", target_name="the_glass")
```

| Skill | Uses | [Role](../how-to/skills.md#roles) | What the model is told |
|---|---|---|---|"""
    for skill in Profile().skills.values():
        call = f"{skill.name}({', '.join(skill.parameters.model_fields)})"
        yield f"| `{call}` | {skill.uses.value} | {skill.role or ''} | {skill.description} |"
    yield ""


def pages() -> dict[Path, str]:
    texts = {
        FOLDER / f"{page.__name__}.md": "\n".join(page())
        for page in (commands, settings, api, tools)
    }
    return {path: f"{text}\n{NOTE}\n" for path, text in texts.items()}


if __name__ == "__main__":
    for page, content in pages().items():
        page.write_text(content, encoding="utf-8")
