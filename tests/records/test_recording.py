import json
import resource
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from lami_bt.records.reading import PARTS, applied, changes, read_runs
from lami_bt.testing import Answer, ScriptedModel

LAMI = [sys.executable, "-m", "lami_bt"]
REQUEST = "Felix -> Robot: Hand me the water bottle.\n"


def test_each_chat_gets_a_record_of_its_own_and_says_where(lami, tmp_path):
    outputs = [lami("chat", "--fast", "--trial", "a/b").stdout for _ in range(2)]
    lami("chat", "--fast", "--no-record")
    lami("run", "small_talk", "--fast")
    paths = sorted((tmp_path / "records").iterdir())
    assert len(paths) == 2
    assert all(f"Record: records/{p.name}" in out for p, out in zip(paths, outputs, strict=True))


def test_a_folder_that_cannot_be_written_does_not_stop_the_robot(lami, tmp_path):
    (tmp_path / "records").touch()
    done = lami("chat", "--fast", stdin=REQUEST)
    assert done.returncode == 0 and "not recorded" in done.stdout and "You handed" in done.stdout


def test_it_holds_the_exact_reply_the_prompt_and_the_versions_but_no_key(
    lami, record, tmp_path, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", key := "very-secret-key")
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills" / "own.py").write_text(f"KEY = '{key}'")
    text, arguments = "<think>Hm.</think>", '{ "reason" : "None." }'
    with ScriptedModel([Answer([("stop", arguments)], text)]) as model:
        url = model.url.replace("//", "//user:password@")
        lami(
            "chat",
            "--fast",
            "--base-url",
            url,
            "--profile",
            ".",
            "--record",
            "run.jsonl",
            stdin=REQUEST,
        )
    context, reply = (next(x for x in record() if x["type"] == t) for t in ("context", "reply"))
    assert context["prompts"]["system"] == model.requests[0]["messages"][0]["content"]
    assert all(tool in context["tools"] for tool in model.requests[0]["tools"])
    assert "py_trees" in context["versions"]
    (raw,) = reply["raw"]
    assert (raw["content"], raw["tool_calls"][0]["function"]["arguments"]) == (text, arguments)
    assert "skills/own.py" in context["files"]
    assert key not in json.dumps(record()) and "password" not in json.dumps(record())


def test_a_disk_that_fills_up_costs_the_last_line_and_the_robot_goes_on(tmp_path):
    done = subprocess.run(
        [*LAMI, "chat", "--fast", "--record", tmp_path / "run.jsonl"],
        input=REQUEST,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
    )
    assert done.returncode == 0 and "ends here" in done.stdout and "You handed" in done.stdout
    (run,) = read_runs(tmp_path / "run.jsonl", (warnings := []).append)
    assert run.of("call") and len(warnings) == 1 and "more" not in warnings[0]


def test_after_a_kill_the_record_has_all_that_was_shown(lami, tmp_path):
    command = [*LAMI, "run", "pouring", "--record", tmp_path / "run.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        next(row for row in process.stdout if " acts " in row)
        process.kill()
    assert '"unfinished"' in lami("export", "run.jsonl").stdout
    assert "breaks off" in lami("replay", "run.jsonl").stdout
    assert lami("replay", "run.jsonl", "--rerun").returncode == 0


POSES = st.fixed_dictionaries(
    dict.fromkeys(PARTS, st.dictionaries(st.sampled_from("abc"), st.integers(0, 2)))
)


@given(st.lists(POSES))
def test_the_changes_add_up_to_the_poses(sequence):
    before = rebuilt = {}
    for poses in sequence:
        before, rebuilt = poses, applied(rebuilt, changes(before, poses))
        assert rebuilt == poses
