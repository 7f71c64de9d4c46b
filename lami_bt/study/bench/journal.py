"""Keeps each trial on disk as it ends, so that a run can be resumed."""

import json
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from lami_bt.errors import BadFile
from lami_bt.study.bench.trial import Trial


class Journal:
    """One JSON line per trial. A later line wins, and one that a kill has torn is ignored."""

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self._path = path
        self.trials: dict[str, Trial] = {}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w+b" if fresh else "a+b") as file:
                file.seek(0)
                kept = file.read()
                if kept and not kept.endswith(b"\n"):
                    file.write(b"\n")
        except OSError as error:
            raise cannot_write(path, error) from None
        for line in kept.splitlines():
            with suppress(ValidationError):
                trial = Trial.model_validate_json(line)
                self.trials[trial.situation] = trial

    def add(self, trial: Trial) -> None:
        self.trials[trial.situation] = trial
        try:
            with self._path.open("a", encoding="ascii") as file:
                file.write(_as_json(trial) + "\n")
        except OSError as error:
            raise cannot_write(self._path, error) from None


def cannot_write(path: Path, error: OSError) -> BadFile:
    return BadFile(path, f"Cannot write here: {error.strerror}. Choose another --output.")


def _as_json(trial: Trial) -> str:
    """A model may send half of a surrogate pair, which no JSON reader takes back."""
    text = json.dumps(trial.model_dump(), ensure_ascii=False)
    return json.dumps(json.loads(text.encode("utf-8", "replace")))
