"""A profile's planner through the commands."""

import json

import pytest

GREETER = """\
from lami_bt import Call, planner

@planner
def greeter(request):
    print("Its own output.")
    assert "fail" not in request.events[-1].words
    yield Call("speak", {"person_name": request.events[-1].speaker, "text": "Hello."})
    yield Call("stop", {"reason": "Greeted."})
"""
OWN = "--profile", "p", "--planner", "greeter"


@pytest.fixture(autouse=True)
def folder(tmp_path):
    (planners := tmp_path / "p/planners").mkdir(parents=True)
    (planners / "greeter.py").write_text(GREETER)
    return planners


def test_a_chat_goes_on_after_a_failed_turn_and_reruns_without_the_profile(lami, record, folder):
    (folder.parent / "lami.yaml").write_text("study: {conditions: {mine: {planner: greeter}}}")
    lines = "Felix -> Robot: You will fail.\nFelix -> Robot: Good morning.\n"
    options = "--profile", "p", "--condition", "mine", "--record", "run.jsonl"
    done = lami("chat", "--fast", *options, stdin=lines)
    assert done.returncode == 1 and "Its own output." in done.stderr
    assert "p/planners/greeter.py:6: AssertionError" in done.stdout
    by_type = {line["type"]: line for line in record()}
    assert (by_type["start"]["planner"], by_type["speech"]["text"]) == ("greeter", "Hello.")
    assert by_type["context"]["files"] == {"planners/greeter.py": GREETER}
    assert "2 of 2 turns have the same outcome" in lami("replay", "run.jsonl", "--rerun").stdout


def test_the_bench_scores_it_and_starts_over_once_it_is_edited(lami, folder, tmp_path):
    for source in (GREETER, GREETER.replace("Hello", "Hi")):
        (folder / "greeter.py").write_text(source)
        assert lami("bench", *OWN, "-n", "2").returncode == 0
    journals = [*tmp_path.glob("bench-results/progress/greeter-*")]
    trials = [json.loads(row) for path in journals for row in path.read_text().splitlines()]
    assert len(journals) == 2 and len(trials) == 4
    assert all(trial["requests"] and not trial["notices"] for trial in trials)


def test_check_loads_every_file(lami, folder):
    (folder / "other.py").write_text(GREETER.replace("greeter(request)", "other()"))
    done = lami("check", *OWN)
    assert done.returncode == 2
    assert "other.py:3: A planner takes one argument: def other(request)." in done.stderr
