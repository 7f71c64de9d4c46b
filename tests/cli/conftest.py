import json
import subprocess
import sys

import pytest

LAMI = [sys.executable, "-m", "lami_bt"]


@pytest.fixture
def lami(tmp_path):
    """Runs the real command in an empty folder."""

    def run(*arguments, stdin=""):
        command = [*LAMI, *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, cwd=tmp_path, timeout=300
        )
        assert "Traceback" not in done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def record(tmp_path):
    return lambda: [json.loads(row) for row in (tmp_path / "run.jsonl").read_text().splitlines()]
