"""Records a run: the stream as a JSON Lines file, and the context that is needed to repeat it."""

import json
import os
import platform
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib import metadata
from itertools import count
from pathlib import Path

from lami_bt.app.controller import Controller
from lami_bt.app.layers import CONTENTS
from lami_bt.app.profile import Profile
from lami_bt.diagnostics import tolerated
from lami_bt.errors import BadFile, LamiError
from lami_bt.files.text import read_text
from lami_bt.planning.registry import kind_of
from lami_bt.records.reading import changes
from lami_bt.scene.snapshot import object_entry, person_entry
from lami_bt.stream import Line
from lami_bt.version import VERSION

LIBRARIES = (
    "py_trees", "openai", "mujoco", "mink", "ompl", "numpy", "pydantic", "xllamacpp", "rclpy",
    "onnxruntime", "pyrealsense2", "vosk", "faster-whisper", "piper-tts", "dynamixel-sdk",
)  # fmt: skip


class RecordFile:
    """Each line goes out in one write, so a kill costs at most the last one."""

    def __init__(self, path: Path, warn: Callable[[str], None], *, numbered: bool = False) -> None:
        """With `numbered`, a name that is taken gets a number."""
        self.path, self._warn = path, warn
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if numbered:
                self.path = _claimed(path)
            elif path.is_file() and path.stat().st_size:
                raise BadFile(path, "A record is never overwritten. Choose another name.")
            self._file = self.path.open("ab", buffering=0)
        except OSError as error:
            raise BadFile(path, f"Cannot write the record here: {error.strerror}.") from None

    def write(self, line: Line) -> None:
        """A full disk ends the record, not the run."""
        if self._file.closed:
            return
        text = json.dumps(line, ensure_ascii=False, default=str) + "\n"
        data = text.encode("utf-8", "replace")
        try:
            while data:  # A disk that fills up takes a part, and refuses the rest.
                data = data[self._file.write(data) :]
        except OSError as error:
            self.close()
            self._warn(f"{self.path}: The record ends here: {error.strerror}. The run goes on.")

    def close(self) -> None:
        self._file.close()


def _claimed(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}_{n}") if n > 1 else path for n in count(1))
    while True:
        with suppress(FileExistsError):
            (name := next(names)).touch(exist_ok=False)
            return name


def context_line(profile: Profile, session: Controller) -> Line:
    """The endpoint's URL is left out, since it may hold a password."""
    scene, files = session.scene, kind_of(session.context.planner, profile.planners).prompts
    private = {"planner": {"base_url"}}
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
            with tolerated(LamiError):
                files[f"{folder}/{path.name}"] = _without_keys(read_text(path))
    return files


def _without_keys(text: str) -> str:
    """Somebody may have pasted one into a skill."""
    for name, value in os.environ.items():
        if name.endswith(("_KEY", "_TOKEN")) and len(value) >= 8:
            text = text.replace(value, "[key]")
    return re.sub(r"\b(sk-|hf_)[\w-]{16,}", "[key]", text)


class Recording:
    """Records a run: where it goes, and what is written besides the stream."""

    def __init__(self, file: RecordFile, profile: Profile) -> None:
        self.path, self._file, self._profile = file.path, file, profile
        self._poses: Line = {}

    def describe(self, session: Controller) -> None:
        """Before a session's first tick, and again after the profile has been edited."""
        session.report_poses()
        self.read(context_line(self._profile, session))

    def read(self, line: Line) -> None:
        if line["type"] == "start":
            self._poses = {}
        elif line["type"] == "poses":
            self._poses, line = line, changes(self._poses, line)
        pseudonyms = self._profile.pseudonyms
        self._file.write(pseudonyms.hide(line) if pseudonyms else line)

    def close(self) -> None:
        self._file.close()


def open_recording(
    profile: Profile, path: Path | None, warn: Callable[[str], None], *, by_default: bool
) -> Recording | None:
    """Only a `path` that cannot be written is an error. Nothing else may stop the robot."""
    if path:
        return Recording(RecordFile(path, warn), profile)
    study = profile.settings.study
    if not (by_default and study.records):
        return None
    labels = [f"{datetime.now():%Y-%m-%d_%H%M%S}", study.trial, study.condition]
    name = re.sub(r"[^\w-]+", "-", "_".join(filter(None, labels)))
    name = profile.pseudonyms.hide(name) if profile.pseudonyms else name
    try:
        path = profile.layers.folder / study.records / f"{name}.jsonl"
        return Recording(RecordFile(path, warn, numbered=True), profile)
    except BadFile as error:
        warn(f"{error} This run is not recorded. Give --record FILE, or set study.records.")
        return None
