"""The player against a stand-in for the tree, which plays a list of timed acts per sentence."""

from types import SimpleNamespace

import pytest

from lami_bt.scenario.player import Player
from lami_bt.scenario.scenario import load_scenario
from tests.sim.gantry import Bench

HEAD = """\
format: 1
scene:
  persons: {Felix: {at: [0.0, -0.8]}}
  objects: {can: {kind: can, at: [0.2, 0.3]}}
script:
"""


class StandIn(Bench):
    """An act is seconds to wait, a sentence to say, or a line to emit."""

    def __init__(self, scene, replies):
        super().__init__(scene)
        self.replies, self.heard, self.acts, self.until = replies, {}, [], 0.0
        self.halted = False

    @property
    def idle(self):
        return not self.acts and self.clock.now >= self.until and not self.room.voice.is_speaking()

    @property
    def waits_for_people(self):
        return self.room.settled and (self.idle or self.halted)

    def tick(self):
        for utterance in self.room.senses.heard():
            self.heard[utterance.words] = self.clock.now
            self.acts += self.replies.get(utterance.words, [])
            if utterance.words in ("stop", "go on"):
                self.halted = utterance.words == "stop"
                self.stream.emit("halt", state="on" if self.halted else "off")
        while self.acts and self.clock.now >= self.until and not self.halted:
            act = self.acts.pop(0)
            if isinstance(act, str):
                self.room.voice.say(act)
            elif isinstance(act, dict):
                self.stream.emit(act["type"], **act)
            else:
                self.until = self.clock.now + act
        super().tick()


@pytest.fixture
def play(tmp_path):
    def play(*steps, **replies):
        path = tmp_path / "play.yaml"
        path.write_text(HEAD + "".join(f"  - {{{step}}}\n" for step in steps))
        scenario = load_scenario(path)
        session, lines = StandIn(scenario.scene, replies), []
        session.stream.subscribe(lines.append)
        player = Player(scenario, session, timeout_s=10)
        while not player.done:
            assert session.clock.now < 100
            player.step()
            session.tick()
        emitted = [(v["step"], v["passed"]) for v in lines if v["type"] == "verdict"]
        assert emitted == [(verdict.step, verdict.passed) for verdict in player.verdicts]
        return SimpleNamespace(player=player, heard=session.heard, verdicts=emitted)

    return play


def say(words, more=""):
    return f"say: 'Felix: {words}', {more}"


CARRY = {"type": "phase", "name": "carry"}


def test_each_step_waits_for_the_one_before_and_is_judged_on_its_own(play):
    run = play(
        say("a", "expect: {mentions: [one]}"),
        "wait: 2",
        say("b", "expect: {silent: true}"),
        a=[3.0, "one"],
    )
    assert run.verdicts == [(1, True), (3, True)]
    assert run.player.passed
    assert 5.4 < run.heard["b"] < 6.5


def test_the_script_goes_on_after_a_failed_step(play):
    run = play(say("a", "expect: {speaks: true}"), say("b", "expect: {silent: true}"))
    assert run.verdicts == [(1, False), (2, True)]
    assert not run.player.passed


def test_an_empty_script_is_done_at_once(play):
    assert play().player.passed


def test_a_step_waits_for_people_to_finish(play):
    assert play("reaches: {Felix: [0, -0.4, 0.1]}, for: 20", say("a")).heard["a"] > 21


@pytest.mark.parametrize(
    ("phase", "lines"),
    [
        ("thinking", [{"type": "request"}, {"type": "reply"}]),
        ("speech", [{"type": "speech", "state": "start"}, {"type": "speech", "state": "end"}]),
        ("carry", [CARRY, {"type": "phase", "name": "release"}]),
    ],
)
def test_during_catches_a_phase_that_is_over_within_a_tick(play, phase, lines):
    run = play(say("a"), say("b", f"during: {phase}"), a=[1.0, *lines, 2.0])
    assert run.heard["b"] - run.heard["a"] == pytest.approx(1.0, abs=0.05)


def test_a_phase_of_an_earlier_step_does_not_count(play):
    run = play(
        say("a"),
        say("b", "expect: {silent: true}"),
        say("c", "during: carry"),
        "wait: 1, expect: {silent: true}",
        a=[CARRY, 1.0, {"type": "motion", "state": "end"}],
    )
    assert run.verdicts == [(2, True), (3, False), (4, False)]
    assert 'during "carry", but that phase never came' in run.player.verdicts[1].reason
    assert "broke off at step 3" in run.player.verdicts[2].reason


def test_overlapping_steps_are_each_judged_since_they_began(play):
    run = play(
        say("a", "expect: {mentions: [one, two]}"),
        say("b", "after: 1.5, expect: {mentions: [one]}"),
        a=["one", 3.0],
        b=["two"],
    )
    assert run.heard["b"] - run.heard["a"] == pytest.approx(1.5)
    assert run.verdicts == [(1, True), (2, False)]


def test_a_halt_lets_the_script_go_on_and_the_halted_step_is_judged_at_the_end(play):
    run = play(
        say("a", "expect: {mentions: [done]}"),
        say("stop", "during: carry"),
        "wait: 15, expect: {silent: true}",
        say("go on"),
        a=[CARRY, 1.0, "done"],
    )
    assert run.verdicts == [(3, True), (1, True)]


def test_a_script_may_end_with_the_robot_halted(play):
    run = play(say("a", "expect: {silent: true}"), say("stop", "after: 0.5"), a=[1.0, "done"])
    assert run.verdicts == [(1, True)]


def test_a_planner_error_fails_the_step(play):
    failure = {"type": "turn", "state": "end", "failed": True, "error": "Nobody answers."}
    run = play(say("a", "expect: {silent: true}"), say("b", "expect: {silent: true}"), a=[failure])
    assert run.verdicts == [(1, False), (2, True)]


def test_a_stuck_robot_ends_the_run(play):
    run = play(say("a"), say("b", "expect: {silent: true}"), a=[1000.0])
    assert run.verdicts == [(1, False), (2, False)]
    assert "had not finished after 10 s" in run.player.verdicts[0].reason


def test_a_slow_model_is_not_a_stuck_robot(play):
    slow = [{"type": "request"}, 30.0, {"type": "reply"}, "Yes."]
    assert play(say("a", "expect: {speaks: true}"), a=slow).player.passed


def test_an_impossible_step_ends_the_run_with_the_cause(play):
    run = play("puts_down: {Felix: can}", say("a"))
    assert "Felix does not hold can" in run.player.verdicts[0].reason
    assert not run.heard
