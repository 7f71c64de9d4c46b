"""The command in a real terminal, and what it leaves behind."""

import os
import select
import signal
import subprocess
import sys

import psutil
import pytest

pty = pytest.importorskip("pty")
LAMI = [sys.executable, "-m", "lami_bt"]


def read_until(descriptor, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([descriptor], [], [], 60)[0], seen[-500:]
        chunk = os.read(descriptor, 4096)
        assert chunk, seen[-500:]
        seen += chunk


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(number):
    command = [*LAMI, "run", "occluded_bottle"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as lami:
        read_until(lami.stdout.fileno(), "says")
        children = psutil.Process(lami.pid).children(recursive=True)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if number == signal.SIGINT else os.kill)(lami.pid, number)
        _, errors = lami.communicate(timeout=60)
    assert children
    assert errors == b""
    assert lami.returncode == (1 if number == signal.SIGINT else -number)
    _, alive = psutil.wait_procs(children, timeout=2)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def test_in_a_terminal_the_escape_key_halts_the_arms():
    ours, theirs = pty.openpty()
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "COLUMNS": "120"}
    lami = subprocess.Popen([*LAMI, "chat", "small_talk"], env=environment, **ends)
    try:
        read_until(ours, "Ctrl-D leaves")
        os.write(ours, b"Felix -> Robot: Hand me the cola.\r")
        read_until(ours, "focus at the cola")
        os.write(ours, b"\x1b")
        read_until(ours, "Halted.")
        os.write(ours, b"/quit\r")
        assert lami.wait(60) == 0
    finally:
        lami.kill()
        os.close(ours)
        os.close(theirs)
