"""The real client against a real llama.cpp server with a real model."""

import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from lami_bt.errors import LamiError
from lami_bt.planning.conversation import Call, DialogueTurn, ReplyRound
from lami_bt.planning.llm import LlmPlanner
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.local import LocalServer
from lami_bt.robot.outcome import Outcome
from lami_bt.scene.events import Event
from lami_bt.testing import Rig

PROMPT = "You are a robot. Answer only with a tool call."


def example(number, person, words):
    """A model of this size follows earlier turns, not instructions."""
    call = Call("speak", {"person_name": person, "text": words}, f"example_{number}")
    heard = Event("says", f"{person} said to the_robot: Say {words.lower()}", person)
    return DialogueTurn(
        number, (heard,), "", [ReplyRound("", [call], {call.id: Outcome(True, "Said.")})]
    )


def test_a_real_models_call_runs_as_a_leaf(small_model, cache):
    with LocalServer(str(small_model), threads=1) as local:
        assert local.url.startswith("http://127.0.0.1:")
        planner = LlmPlanner(local.settings(EndpointSettings(seed=1, max_reply_tokens=45)), PROMPT)
        with closing(planner), Rig(planner=planner, tools=["speak"], brief=False) as rig:
            turns = rig.session.context.conversation.turns
            turns += [example(-1, "Felix", "Hello."), example(0, "Daniel", "Good night.")]
            rig.hears("Felix -> Robot: Say good morning.")
            rig.tick_until(lambda: rig.recorded("result") and rig.recorded("reply"), seconds=300)
            assert rig.recorded("result", name="speak", ok=True)
            assert "morning" in rig.recorded("speech", state="end")[0]["text"]
            assert rig.recorded("reply")[0]["prompt_tokens"] > 300  # the tools are in the prompt
    assert not psutil.pid_exists(local.pid)


def test_what_the_model_has_read_is_kept_for_the_next_start(small_model, cache):
    for _ in range(2):
        with LocalServer(str(small_model), threads=1) as local:
            assert local.model == small_model.stem
            with closing(LlmPlanner(local.settings(EndpointSettings()), PROMPT)) as planner:
                local.warm(lambda planner=planner: planner.warm_up([]))
    (kept,) = cache.iterdir()
    assert kept.stat().st_size > 100_000


def test_the_server_does_not_outlive_a_parent_that_is_killed(small_model, cache):
    code = (
        "import sys; from lami_bt.planning.local import LocalServer\n"
        "with LocalServer(sys.argv[1], threads=1) as s: print(s.pid, flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, small_model], **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(200):
        _, alive = psutil.wait_procs([child], timeout=0.1)
        if not alive or child.status() == psutil.STATUS_ZOMBIE:
            return
    child.kill()
    pytest.fail("The server was still running.")


def test_a_damaged_file_is_named(extra, cache, tmp_path):
    (tmp_path / "bad.gguf").write_bytes(b"GGUF and then nonsense")
    with pytest.raises(LamiError, match=r"could not load .*bad\.gguf"):
        LocalServer(str(tmp_path / "bad.gguf")).__enter__()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("lami_bt.errors.find_spec", lambda _: None)
    with pytest.raises(LamiError, match=r"\.\[local\]"):
        LocalServer("any.gguf")
