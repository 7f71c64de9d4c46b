import json
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from lami_bt.bench import report
from lami_bt.bench.entrant import profiles
from lami_bt.cli.bench import bench
from lami_bt.errors import LamiError
from lami_bt.testing import Answer, HttpFault, ScriptedModel

STOP = Answer([("stop", {})])


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "draw", lambda *_: None)
    quiet = {"situations": 4, "kinds": ["unhindered"], "wordings": "tuning", "jobs": 1}
    return lambda **options: bench(output=tmp_path, **(quiet | options))


def entrants(folder):
    return json.loads((folder / "results.json").read_text())["entrants"]


def test_rules_beat_silence_and_the_plot_is_drawn(tmp_path, capsys):
    assert bench(situations=2, wordings="tuning", output=tmp_path) == 0
    rules, silent = entrants(tmp_path)
    assert (rules["right"]["all"]["count"], silent["right"]["all"]["count"]) == (2, 1)
    assert "always silent" in capsys.readouterr().out
    assert "<svg" in (tmp_path / "results.svg").read_text()


def test_a_lost_situation_is_reported_and_retried_alone(run, tmp_path, capsys):
    with ScriptedModel([STOP, HttpFault(400, "Bad luck."), STOP, STOP, STOP]) as server:
        assert run(base_url=server.url) == 1
        assert entrants(tmp_path)[0]["lost"] == 1
        shown = capsys.readouterr().out
        assert "Bad luck" in shown and "results.svg" in shown
        (journal,) = (tmp_path / "progress").iterdir()
        with journal.open("a") as file:
            file.write('{"situation": "unhind')  # as a kill leaves it
        assert run(base_url=server.url) == run(base_url=server.url) == 0
    assert len(server.requests) == 5
    assert entrants(tmp_path)[0]["right"]["all"]["count"] == 4


def test_a_model_that_only_makes_promises_is_scored_and_not_lost(run, tmp_path):
    with ScriptedModel(lambda body: Answer(text="I'll pass it to you.")) as server:
        assert run(base_url=server.url, situations=1) == 0
    model, _ = entrants(tmp_path)
    assert (model["lost"], model["right"]["all"]["count"]) == (0, 0)


def test_other_settings_are_never_mixed_in(run):
    with ScriptedModel(lambda body: STOP) as server:
        changes = [
            {},
            {"seed": 1},
            {"models": ["other"]},
            {"guidances": ["paper"]},
            {"fresh": True},
        ]
        for number, change in enumerate(changes, 1):
            assert run(base_url=server.url, situations=1, **change) == 0
            assert len(server.requests) == number


def test_a_wrong_key_ends_it_early(run, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-verysecret")
    with ScriptedModel(lambda body: HttpFault(401, "Bad key sk-verysecret")) as server:
        assert run(base_url=server.url, situations=50) == 1
    assert len(server.requests) <= 4
    shown = capsys.readouterr()
    assert "Ended early" in shown.err and "OPENAI_API_KEY" in shown.err
    kept = "".join(path.read_text() for path in tmp_path.rglob("*.json*"))
    assert "verysecret" not in shown.out + shown.err + kept


def test_only_llm_is_entered_once_for_each_guidance():
    url = "http://127.0.0.1:9/v1"  # nothing is sent yet
    entered = profiles(None, ["rules", "llm"], ["a", "b"], ["briefed", "paper"], base_url=url)
    assert [p.settings.planner.name for p in entered] == ["rules"] + ["llm"] * 4


def test_a_bad_output_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LamiError, match="--output"):
        bench(situations=1, output=tmp_path / "file")


def test_ctrl_c_keeps_the_trials_and_leaves_no_process(tmp_path):
    answers, stalled = [STOP], threading.Event()

    def answer(body):
        if answers:
            return answers.pop()
        stalled.set()
        return Answer(then="stall")

    with ScriptedModel(answer) as server:
        command = [sys.executable, "-m", "lami_bt", "bench", "--base-url", server.url]
        command += ["--wordings", "tuning", "--jobs", "1", "-o", str(tmp_path)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert stalled.wait(120)
                children = psutil.Process(process.pid).children(recursive=True)
                process.send_signal(signal.SIGINT)
                assert process.wait(60) == 1
            finally:
                process.kill()
            assert "Interrupted" in process.stderr.read()
    assert children and not any(child.is_running() for child in children)
    (journal,) = (tmp_path / "progress").iterdir()
    assert len(journal.read_text().splitlines()) == 1


OFFERING = """
from lami_bt import Call, planner


@planner
def offering(request):
    yield Call("speak", {"person_name": "All", "text": "Shall I help?"})
    yield Call("stop")
"""


@pytest.mark.parametrize(("level", "right"), [("reactive", 2), ("proactive", 0)])
def test_a_profiles_own_planner_is_scored_by_the_level(run, tmp_path, level, right):
    """It offers at everything: at the talk, and again at the yes."""
    (tmp_path / "study/planners").mkdir(parents=True)
    (tmp_path / "study/planners/offering.py").write_text(OFFERING)
    (tmp_path / "study/lami.yaml").write_text("format: 1")
    own = {"profile": tmp_path / "study", "planners": ["offering"], "initiative": level}
    assert run(**own, kinds=["unhindered", "need"], situations=2) == 0
    offering, _ = entrants(tmp_path)
    assert (offering["planner"], offering["right"]["all"]["count"]) == ("offering", right)
    assert sum(trial["requests"] for trial in offering["trials"]) == (0 if right else 3)
