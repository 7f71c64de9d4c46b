import logging
import os
import subprocess
import sys
from logging.handlers import QueueHandler
from queue import SimpleQueue

from lami_bt.child import Child
from lami_bt.testing import Answer, ScriptedModel

SKILL = '''from lami_bt import Robot, skill


@skill()
def count(robot: Robot) -> str:
    """Count."""
    return {}["x\\x1b[2J" + __import__("os").environ["OPENAI_API_KEY"]]
'''


def test_a_skills_author_gets_file_line_and_traceback_but_no_key(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "very-secret-key")
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills" / "counting.py").write_text(SKILL)
    with ScriptedModel([Answer([("count", {})]), Answer([("stop", {})])]) as model:
        options = ["--fast", "--profile", ".", "--base-url", model.url, "--no-record", "--verbose"]
        command, line = [sys.executable, "-m", "lami_bt", "chat", *options], "Felix -> Robot: Go."
        done = subprocess.run(command, input=line, capture_output=True, text=True, cwd=tmp_path)
    assert "in counting.py, line 7" in model.requests[1]["messages"][-1]["content"]
    assert "Traceback" in done.stderr and 'counting.py", line 7, in count' in done.stderr
    assert "DEBUG" in done.stderr
    assert "very-secret-key" not in done.stderr and "\x1b" not in done.stderr


def die(parent):
    os.write(2, b"The driver is gone.\n")
    os._exit(3)


def test_the_last_words_of_a_process_that_dies_are_logged():
    logged, logger = SimpleQueue(), logging.getLogger("lami_bt.child")
    logger.addHandler(handler := QueueHandler(logged))
    handler.setLevel(logging.WARNING)
    try:
        child = Child(f"{__name__}:die", receive=print)
        assert "status 3.\nThe driver is gone." in logged.get(timeout=60).getMessage()
        child.close()
    finally:
        logger.removeHandler(handler)
