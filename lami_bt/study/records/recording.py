"""Records a run: where it goes, and what is written besides the stream."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from lami_bt.app.controller import Controller
from lami_bt.app.profile import Profile
from lami_bt.errors import BadFile
from lami_bt.stream import Line
from lami_bt.study.records.changes import changes
from lami_bt.study.records.context import context_line
from lami_bt.study.records.file import RecordFile


class Recording:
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
