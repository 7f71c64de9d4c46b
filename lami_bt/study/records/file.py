"""Writes the stream to a JSON Lines file, as things happen."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from lami_bt.errors import BadFile
from lami_bt.stream import Line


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
