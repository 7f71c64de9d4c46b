"""What a checkout and the command line need on Windows and macOS."""

import os
import re
import subprocess
import sys
from pathlib import Path
from runpy import run_path

import pytest

from lami_bt import system

ROOT = Path(__file__).parents[1]
FORBIDDEN = re.compile(r'[<>:"|?*\\]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


@pytest.fixture
def windows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        return run_path(system.__file__)


def test_every_shipped_file_can_be_checked_out_on_windows_and_macos():
    folders = [
        "lami_bt",
        "prompts",
        "skills",
        "animations",
        "trees",
        "scenarios",
        "profiles",
        "schemas",
    ]
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    assert not [path for path in paths if path.is_symlink() or FORBIDDEN.search(path.name)]
    assert len({str(path).lower() for path in paths}) == len(paths)


def test_the_starters_guidance_is_a_copy_of_the_briefed_one():
    copy = ROOT / "profiles/starter/prompts/guidance/host.md"
    assert copy.read_bytes() == (ROOT / "prompts/guidance/briefed.md").read_bytes()


def test_a_path_can_be_pasted_into_a_windows_shell(windows):
    assert windows["quoted"](r".\.venv\Scripts\lami") == r".\.venv\Scripts\lami"
    assert windows["quoted"](r"C:\My study") == r'"C:\My study"'


def test_wildcards_are_expanded_on_windows(windows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.yaml", "a.yaml"):
        Path(name).touch()
    assert windows["expanded"](["run", "*.yaml", "Who?"]) == ["run", "a.yaml", "b.yaml", "Who?"]


def test_a_pipe_gets_utf_8_whatever_the_systems_encoding_is():
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    command = [sys.executable, "-m", "lami_bt", "chat", "--fast", "--no-record", "asked_directly"]
    said = "Felix -> Daniel: Grüße!".encode()
    done = subprocess.run(command, input=said, capture_output=True, env=os.environ | legacy)
    assert "Felix → Daniel: Grüße!" in done.stdout.decode()
