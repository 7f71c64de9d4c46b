"""Gestures and sentences as users write them in a scenario file."""

import pytest

from lami_bt.errors import LamiError
from lami_bt.scenario.player import Player
from lami_bt.scenario.scenario import load_scenario

TABLE = """\
format: 1
scene:
  persons: {Felix: {at: [0.0, -0.8]}, Daniel: {at: [0.65, 0.15]}}
  objects:
    the_salt: {kind: shaker, at: [-0.1, 0.2]}
    the_pepper: {kind: shaker, at: [-0.25, 0.2]}
    the_glass: {kind: glass, at: [0.25, -0.3]}
    the_cola: {kind: bottle, at: [-0.15, 0.45], contains: cola}
script:
"""
SALT, SPOT = "points: {Felix: salt}", "points: {Felix: [0.0, -0.3]}"
SAY = 'say: "Felix -> Robot: Put that over there."'


@pytest.fixture
def load(tmp_path):
    def from_steps(*steps):
        (tmp_path / "cues.yaml").write_text(TABLE + "".join(f"  - {{{s}}}\n" for s in steps))
        return load_scenario(tmp_path / "cues.yaml")

    return from_steps


@pytest.fixture
def play(load, make_rig):
    def steps(*steps, **settings):
        scenario = load(*steps)
        rig = make_rig(scenario.scene, **settings)
        player = Player(scenario, rig.session)
        rig.tick_until(lambda: player.step() or player.done)
        assert player.passed, player.verdicts
        return rig

    return steps


@pytest.mark.parametrize(
    "steps",
    [
        (SALT, SPOT, SAY),
        (SALT, SPOT, f"{SAY}, after: 0"),
        (f"{SALT}, for: 1", f"{SPOT}, after: 1, for: 30", f"{SAY}, after: 0.5"),
        (SALT, SAY, f"{SPOT}, after: 1"),
        (SAY, f"{SALT}, after: 0", f"{SPOT}, after: 1.5"),
    ],
)
def test_two_gestures_go_with_a_sentence_however_the_steps_are_timed(play, steps):
    [said] = play(*steps).recorded("event", kind="says")
    that, there = said["pointed"]
    assert list(that["names"]) == ["the_salt"]
    assert not there["names"] and there["spot"] == pytest.approx((0.0, -0.3), abs=0.02)


def test_a_gesture_after_the_answer_is_not_the_sentences(play):
    [said] = play(SAY, SALT).recorded("event", kind="says")
    assert "pointed" not in said


def test_pointing_and_looking_alone_stay_out_of_the_conversation(play):
    rig = play(f"{SALT}, expect: {{silent: true}}", "looks_at: {Felix: Daniel}")
    assert [line["object"] for line in rig.recorded("event")] == ["the_salt", "Daniel"]
    assert not rig.robot.inbox and not rig.recorded("turn")


def test_a_halt_word_does_not_wait_for_the_gesture(play):
    ask = 'say: "Felix -> Robot: Hand me the salt."'
    stop = 'say: "Daniel -> Robot: Stop!", after: 0'
    rig = play(ask, "points: {Daniel: glass}, during: reach", stop, planner="rules")
    [pointing], [halt] = rig.recorded("action"), rig.recorded("halt", state="on")
    assert halt["t"] - pointing["t"] < 0.1


@pytest.mark.parametrize(
    "cue", ["strains: {Felix: salt}", "searches: Felix", "holds_up: {Felix: glass}"]
)
def test_a_cues_expectation_waits_for_the_offer(play, cue):
    play(f"{cue}, for: 1.2, expect: {{speaks: true}}", planner="rules", initiative="proactive")


@pytest.mark.parametrize(
    ("step", "fix"),
    [
        ("points: {Felix: [salt, pepper]}", "its own step"),
        ("points: {Felix: [0.1, 0.2, 0.3]}", r"\[x, y\]"),
        ("points: {Felix: [2, 0]}", "off the table"),
        ("looks_at: {Felix: Felix}", "their own target"),
        ("points: {Felix: mustard}", "the_salt"),
        ("strains: {Felix: glass}", "more than 0.7 m"),
        ("searches: Ada", "Felix"),
    ],
)
def test_a_bad_cue_is_refused_at_its_line_with_the_fix(load, step, fix):
    with pytest.raises(LamiError, match=rf"cues.yaml:10: .*{fix}"):
        load(step)
