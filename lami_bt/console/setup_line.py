"""The `setup` line: what the wizard's forms and the clip editor are generated from."""

from typing import Any

from lami_bt.app.profile import Profile
from lami_bt.expression.head import NECK, HeadJoint
from lami_bt.planning.skills import Skill
from lami_bt.stream import Line


def setup_line(profile: Profile) -> Line:
    toolbox = profile.toolbox
    schemas = {tool["function"]["name"]: tool["function"] for tool in toolbox.schemas}
    return {
        "type": "setup",
        "skills": [_form(skill, schemas[name]) for name, skill in toolbox.skills.items()],
        "joints": {name: _range(name, j) for name, j in profile.settings.robot.head.joints.items()},
        "clips": {
            name: {
                "description": clip.description,
                "keyframes": dict(clip.keyframes),
                "neck": clip.moves_neck,
            }
            for name, clip in profile.catalogue.clips.items()
        },
        "can_save": profile.layers.profile is not None,
    }


def _form(skill: Skill, schema: dict[str, Any]) -> dict[str, Any]:
    parameters = schema["parameters"]
    fields = []
    for name, entry in parameters["properties"].items():
        shared = parameters.get("$defs", {}).get(entry.get("$ref", "").rpartition("/")[2], {})
        named = skill.named.get(name)
        fields.append(
            {
                "name": name,
                "schema": shared | entry,
                "required": name in parameters.get("required", ()),
                "named": named and named.name.lower(),
            }
        )
    return {
        "name": skill.name,
        "description": skill.description,
        "uses": skill.uses.value,
        "fields": fields,
    }


def _range(name: str, joint: HeadJoint) -> dict[str, float]:
    """In a clip's terms. The neck's angles there are offsets, from `centre` in a preview."""
    centre = joint.rest if name in NECK else 0.0
    return {
        "min": joint.min - centre,
        "max": joint.max - centre,
        "rest": joint.rest - centre,
        "centre": centre,
        "speed": joint.speed,
    }
