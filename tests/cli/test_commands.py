import shlex
import shutil
import socket
import subprocess

import pytest

from lami_bt.testing import Answer, ScriptedModel

SCENE = """format: 1
scene:
  persons: {Ada: {at: [0, -0.8]}, Ben: {at: [0.65, 0.15]}}
  objects: {the_salt: {kind: shaker, at: [0.2, 0.2]}}
"""
FIELDS = {
    "start": "format version utc planner model guidance seed scenario",
    "event": "text",
    "request": "turn",
    "reply": "seconds prompt_tokens completion_tokens",
    "call": "id name arguments",
    "result": "id name ok text",
    "speech": "state to text",
    "motion": "state arm",
    "expression": "source clips gaze",
    "summary": "text",
    "scene": "objects persons",
    "verdict": "step passed reason",
    "end": "ticks tick_ms late_ms",
}


def test_the_demo_pours_records_and_ends_with_commands_that_work(lami, record, tmp_path):
    done = lami("demo", "--fast", "--planner", "rules", "--record", "run.jsonl")
    assert done.returncode == 0
    assert done.stdout.startswith("Planner: rules")
    lines = record()
    for type_, fields in FIELDS.items():
        found = [line for line in lines if line["type"] == type_]
        assert found, type_
        assert all({"t", *fields.split()} <= line.keys() for line in found), type_
    assert (lines[0]["type"], lines[-1]["type"]) == ("start", "end")
    assert [line["t"] for line in lines] == sorted(line["t"] for line in lines)
    glass = [line for line in lines if line["type"] == "scene"][-1]["objects"]["the_red_glass"]
    assert (glass["contains"], glass["held_by"]) == ("cola", "Felix")
    pasted = shlex.split(done.stdout.splitlines()[-1])
    assert "Ask planner" in subprocess.check_output(pasted, cwd=tmp_path, text=True)


def test_a_wrong_expectation_fails_with_status_1(lami, record, tmp_path):
    script = 'script: [{say: "Ada -> Ben: Pass the salt.", expect: {speaks: true}}]'
    (tmp_path / "wrong.yaml").write_text(SCENE + script)
    done = lami("run", "wrong.yaml", "correction", "--fast", "--record", "run.jsonl")
    assert done.returncode == 1
    assert "1 of 2 scenarios held" in done.stdout
    assert [r["scenario"] for r in record() if r["type"] == "start"] == ["wrong", "correction"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run bad.yaml", "bad.yaml:4: "),
        ("run nowhere", "There is no such file"),
        ("run pouring --planner oracle", "--planner: "),
        ("run pouring --guidance none", '--guidance: No guidance "none"'),
        ("run pouring --seed x", "--seed"),
        ("run pouring --sloow", "--sloow"),
        ("run pouring --planner llm", "OPENAI_API_KEY"),
        ("run pouring --record bad.yaml", "never overwritten"),
        ("run pouring --profile nowhere", "not a folder"),
        ("run pouring --profile .", "wink.yaml:1: "),
        ("tree -o tree.bmp", ".svg"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(lami, tmp_path, arguments, message):
    (tmp_path / "bad.yaml").write_text(SCENE.replace("shaker", "rocket"))
    (tmp_path / "animations").mkdir()
    (tmp_path / "animations" / "wink.yaml").write_text("format: 1\n")
    done = lami(*arguments.split())
    assert done.returncode == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_chat_takes_piped_lines_one_by_one_and_goes_on_after_a_bad_one(lami, record, tmp_path):
    (tmp_path / "table.yaml").write_text(SCENE)
    lines = "Ada -> Ben: Pass the salt.\nnonsense\n/moves salt -0.2 0.3\nada -> ben: Pass the salt."
    done = lami("chat", "table.yaml", "--fast", "--record", "run.jsonl", stdin=lines)
    assert "Line 2: Write who says what" in done.stdout
    assert [line["turn"] for line in record() if line["type"] == "motion"] == [2, 2]
    scene = [line for line in record() if line["type"] == "scene"][-1]
    assert scene["objects"]["the_salt"]["held_by"] == "Ada"


def test_a_dead_endpoint_is_named_and_the_tree_keeps_running(lami, record):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/v1"
        lines = "Felix -> Daniel: Hello.\nFelix -> Robot: Hello.\n"
        options = ("--base-url", url, "--model", "m", "--fast", "--record", "run.jsonl")
        done = lami("chat", *options, stdin=lines)
    assert done.returncode == 1
    assert done.stdout.startswith("Planner: llm")
    assert url in done.stdout
    assert [line["turn"] for line in record() if line["type"] == "speech"] == [2, 2]


def test_what_a_model_says_stays_text_and_the_key_stays_secret(lami, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-real-key")
    speech = ("speak", {"person_name": "All", "text": "[bold]x[/nope] \x1b[2J\x07 :smile:"})
    with ScriptedModel([Answer([speech, ("stop", {})])]) as server:
        options = ("--base-url", server.url, "--fast", "--record", "run.jsonl")
        done = lami("chat", *options, stdin="Felix -> Robot: Hello.\n")
    assert "[bold]x[/nope] [2J :smile:" in done.stdout
    assert "\x1b" not in done.stdout
    assert "sk-not" not in done.stdout + done.stderr + (tmp_path / "run.jsonl").read_text()


def test_the_tree_is_drawn(lami, tmp_path, needs):
    needs(shutil.which("dot"), "Graphviz")
    assert lami("tree", "-o", "tree.svg").returncode == 0
    assert "Ask planner" in (tmp_path / "tree.svg").read_text()
