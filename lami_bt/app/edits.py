"""Notices edits to a profile's prompts and clips."""

from contextlib import suppress
from pathlib import Path

from lami_bt.app.layers import CONTENTS, Layers
from lami_bt.errors import LamiError

FOLDERS = [folder for folder in CONTENTS if folder.startswith(("prompts", "animations"))]


class Edits:
    """Also to the built-in files, which a checkout's owner may edit in place."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._stamps = self._look()

    def new(self) -> list[Path]:
        """The files that were changed, added or removed since the last call."""
        before, self._stamps = self._stamps, self._look()
        return sorted(p for p in before | self._stamps if before.get(p) != self._stamps.get(p))

    def _look(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for folder in FOLDERS:
            with suppress(LamiError):
                for path in self._layers.all(folder, *CONTENTS[folder]).values():
                    with suppress(OSError):  # An editor is just replacing it.
                        stamps[path] = (status := path.stat()).st_mtime_ns, status.st_size
        return stamps
