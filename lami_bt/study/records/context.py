"""The `context` line: what is needed to repeat a run, besides what happens in it."""

import os
import platform
import re
from contextlib import suppress
from importlib import metadata

from lami_bt.app.controller import Controller
from lami_bt.app.layers import CONTENTS
from lami_bt.app.profile import Profile
from lami_bt.errors import LamiError
from lami_bt.files.text import read_text
from lami_bt.scene.snapshot import object_entry, person_entry
from lami_bt.stream import Line
from lami_bt.version import VERSION

LIBRARIES = (
    "py_trees", "openai", "mujoco", "mink", "ompl", "numpy", "pydantic", "xllamacpp", "rclpy",
    "onnxruntime", "pyrealsense2", "vosk", "faster-whisper", "piper-tts", "dynamixel-sdk",
)  # fmt: skip


def context_line(profile: Profile, session: Controller) -> Line:
    """The endpoint's URL is left out, since it may hold a password."""
    scene, planner = session.scene, session.context.planner.name
    private = {"planner": {"base_url"}}
    files = {"hybrid": ["hybrid"], "llm": ["examples", "cases"]}.get(planner, [])
    prompts = {name: read_text(profile.layers.prompt(f"{name}.yaml")) for name in files}
    return {
        "t": round(session.clock.now, 3),
        "type": "context",
        "settings": profile.settings.model_dump(mode="json", exclude=private),
        "versions": _versions(),
        "prompts": {"system": profile.system_prompt, **prompts},
        "tools": profile.toolbox.schemas,
        "clips": {name: dict(clip.keyframes) for name, clip in profile.catalogue.clips.items()},
        "files": _own_files(profile),
        "simulated": session.staged,
        "objects": {name: object_entry(name, thing, 9) for name, thing in scene.objects.items()},
        "persons": {name: person_entry(name, person, 9) for name, person in scene.persons.items()},
    }


def _versions() -> dict[str, str]:
    versions = {"lami_bt": VERSION, "python": platform.python_version(), "os": platform.platform()}
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


def _own_files(profile: Profile) -> dict[str, str]:
    """Not the scenarios, which name people who may not be in this run."""
    files = {}
    for folder in sorted(CONTENTS.keys() - {"scenarios"}):
        for path in profile.layers.own(folder, *CONTENTS[folder]).values():
            with suppress(LamiError):
                files[f"{folder}/{path.name}"] = _without_keys(read_text(path))
    return files


def _without_keys(text: str) -> str:
    """Somebody may have pasted one into a skill."""
    for name, value in os.environ.items():
        if name.endswith(("_KEY", "_TOKEN")) and len(value) >= 8:
            text = text.replace(value, "[key]")
    return re.sub(r"\b(sk-|hf_)[\w-]{16,}", "[key]", text)
