"""The JSON schema of one reply, from the skills, the cases and the live scene."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lami_bt.planning.skills import Named, Skill, Uses
from lami_bt.planning.toolbox import Toolbox
from lami_bt.scene.scene import Scene

Schema = dict[str, Any]

NONE_OF_THESE = "none of these"  # a list of names would otherwise force a wrong one
OTHER_CASE = "other"
SPEAKER = "speaker"  # a small model mixes up two names, but not two roles
PEOPLE = (Named.PERSON, Named.LISTENER)
MAX_ARM_CALLS = 3  # in a case that names one
MAX_CALLS = 8  # besides one for each object


def reply_schema(
    toolbox: Toolbox,
    skills: Iterable[Skill],
    cases: Mapping[str, Sequence[str] | None],
    scene: Scene,
    speaker: str,
    *,
    silence: bool,
) -> Schema:
    """A case has the tools or kinds of call that it lists, in that order; None allows any.

    `silence` says whether such a free case may have no call at all.
    """
    definitions: Schema = {}
    kinds: dict[str, str] = {}  # of each tool, and of each kind itself
    for skill in skills:
        arguments, kind = _arguments(toolbox, skill, scene, speaker), skill.uses.value
        definitions |= arguments.pop("$defs", {}) | {skill.name: _object({skill.name: arguments})}
        definitions.setdefault(kind, {"anyOf": []})["anyOf"].append(_reference(skill.name))
        kinds |= {skill.name: kind, kind: kind}
    any_call = {"anyOf": [_reference(kind) for kind in dict.fromkeys(kinds.values())]}
    most = MAX_CALLS + len(scene.objects)
    free = {"type": "array", "items": any_call, "minItems": int(not silence), "maxItems": most}
    replies = [
        _object(
            {
                "case": {"const": case},
                "calls": free if shape is None else _calls(shape, kinds, most),
            }
        )
        for case, shape in {**cases, OTHER_CASE: None}.items()
        if kinds.keys() >= set(shape or ())
    ]
    return {"$defs": definitions, "anyOf": replies}


def _calls(shape: Sequence[str], kinds: Mapping[str, str], most: int) -> Schema:
    """An arm call at the end may be followed by more, and `[arms, arms]` is up to `most`."""
    if not shape:
        return {"const": []}
    if [*shape] == [Uses.ARMS.value] * 2:
        return {"type": "array", "items": _reference(shape[0]), "minItems": 2, "maxItems": most}
    more = range(MAX_ARM_CALLS if kinds[shape[-1]] == Uses.ARMS.value else 1)
    rows = [[*shape, *[Uses.ARMS.value] * count] for count in more]
    return {
        "anyOf": [
            {"type": "array", "prefixItems": [_reference(name) for name in row]}
            | {"minItems": len(row), "maxItems": len(row)}
            for row in rows
        ]
    }


def _arguments(toolbox: Toolbox, skill: Skill, scene: Scene, speaker: str) -> Schema:
    schema = toolbox.parameters(skill)
    for field, entry in schema["properties"].items():
        # A server spells a limit out as so many rules. The toolbox checks it anyway.
        for key in ("description", "maxLength", "minLength"):
            entry.pop(key, None)
        if kind := skill.named.get(field):
            names = toolbox.choices(kind, scene)
            names = [SPEAKER if name == speaker and kind in PEOPLE else name for name in names]
            required = field in schema.get("required", ()) and kind is not Named.LISTENER
            entry["enum"] = [*names, *[NONE_OF_THESE] * (required or not names)]
    return schema


def _object(properties: Schema) -> Schema:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
