"""A profile's planner in its own process: what it remembers, and the ways in which it can fail."""

import psutil
import pytest

from lami_bt import LamiError
from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.testing import Rig

COUNTER = """\
import os, re, sys, time
from lami_bt import Call, planner
from _words import TURN

heard = []
log = open(__file__ + ".log", "a")

def stubborn():
    while True:
        try:
            time.sleep(600)
        except BaseException:
            pass

@planner
def counter(request):
    heard.append(words := request.events[-1].words)
    log.write("asked ")
    if words == "raise": 1 / 0
    if words == "exit": sys.exit(3)
    if words == "read": input()
    if words == "sleep": time.sleep(600)
    while words == "spin": pass
    if words == "resist": stubborn()
    if words == "compute": sum(range(10**15))
    if words == "die": os._exit(3)
    yield Call("stop", {"reason": f"{TURN} {len(heard)} {os.getpid()} {os.getenv('OPENAI_KEY')}"})
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    planners = tmp_path_factory.mktemp("profile") / "planners"
    planners.mkdir()
    (planners / "counter.py").write_text(COUNTER)
    (planners / "_words.py").write_text("TURN = 'turn'")
    return planners.parent


@pytest.fixture(scope="module")
def profile(folder):
    return Profile(folder, name="Counter", deadline_s=1.0)


@pytest.fixture(scope="module")
def make_planner(profile):
    with planner_source(profile) as make:
        yield make


@pytest.fixture
def rig(make_rig, profile, make_planner):
    return make_rig(planner=make_planner(), profile=profile)


def error_of(rig, words):
    rig.hears(f"Felix -> Daniel: {words}")
    rig.settle()
    return rig.recorded("turn", state="end")[-1]["error"]


def count(rig):
    """How many requests it remembers, and its process."""
    assert error_of(rig, "hello") is None
    return [int(word) for word in rig.recorded("summary")[-1]["text"].split()[1:3]]


@pytest.mark.parametrize(
    ("words", "error", "remembers"),
    [
        ("raise", ":19: ZeroDivisionError: division by zero", True),
        ("exit", ":20: SystemExit: 3", True),
        ("read", ":21: EOFError", True),
        ("sleep", ":22: It gave no whole reply within 1 s (planner.deadline_s).", True),
        ("spin", ":23: It gave no whole reply within 1 s", True),
        ("compute", ":16: It gave no whole reply within 1 s (planner.deadline_s). It did", False),
        ("die", ":16: Its process has ended.", False),
    ],
)
def test_a_fault_costs_one_turn(rig, words, error, remembers):
    assert f"counter.py{error}" in error_of(rig, words)
    assert count(rig)[0] == (2 if remembers else 1)


def test_an_interrupted_turn_ends_the_function_and_keeps_its_memory(rig):
    count(rig)
    rig.hears("Felix -> Daniel: sleep")
    rig.tick(seconds=0.3)
    rig.robot.interrupt("Enough.")
    rig.settle()
    assert rig.recorded("reply")[-1]["cancelled"]
    assert count(rig)[0] > 1


def test_neither_two_robots_nor_two_runs_share_a_variable(rig, profile, make_planner, folder):
    with Rig(planner=make_planner(), profile=profile) as other:
        _, process = count(other)
        assert [count(other)[0], count(rig)[0]] == [2, 1]
        (log := folder / "planners/counter.py.log").write_text("")
    assert log.read_text() == "asked asked "  # though it never closed the file
    with Rig(planner=make_planner(), profile=profile) as later:
        assert count(later) == [1, process]


def test_it_has_the_keys_and_ends_with_the_run_even_if_it_resists(folder, monkeypatch):
    monkeypatch.setenv("OPENAI_KEY", "mine")
    with Rig(planner="counter", profile=folder) as rig:
        _, process = count(rig)
        assert rig.recorded("summary")[-1]["text"].endswith("mine")
        rig.hears("Felix -> Daniel: resist")
        rig.tick(seconds=0.2)
    assert not psutil.pid_exists(process)


def test_a_file_that_does_not_load_stops_only_its_own_planner(tmp_path):
    (tmp_path / "planners").mkdir()
    (tmp_path / "planners/counter.py").write_text(COUNTER)
    with Rig(planner="wizard", profile=tmp_path) as rig:
        assert rig.recorded("start", planner="wizard")
    with pytest.raises(LamiError, match=r"counter.py:3: ModuleNotFoundError.*_words"):
        Rig(planner="counter", profile=tmp_path)
