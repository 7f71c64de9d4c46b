"""Writes the stream to a JSON Lines file, as things happen."""

import json
from collections.abc import Callable
from pathlib import Path

from lami_bt.errors import BadFile
from lami_bt.stream import Line


class RecordFile:
    """Each line goes out in one write, so a kill costs at most the last one."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        try:
            if path.is_file() and path.stat().st_size:
                raise BadFile(path, "A record is never overwritten. Choose another name.")
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise BadFile(path, f"Cannot write the record here: {error.strerror}.") from None

    def write(self, line: Line) -> None:
        """A full disk ends the record, not the run."""
        if self._file.closed:
            return
        text = json.dumps(line, ensure_ascii=False, default=str) + "\n"
        try:
            self._file.write(text.encode("utf-8", "replace"))
        except OSError as error:
            self.close()
            self._warn(f"{self._path}: The record ends here: {error.strerror}. The run goes on.")

    def close(self) -> None:
        self._file.close()
