import pytest

from lami_bt.clock import TICK_S
from lami_bt.scene.events import Utterance


def begins(rig, *partials):
    rig.room.senses.unfinished = [Utterance(*partial.split(": ")) for partial in partials]


@pytest.fixture
def halted(rig):
    rig.ask("hand_over")
    rig.until_phase("carry", then_s=0.6)
    speed = rig.speed()
    begins(rig, "Daniel: stop")
    rig.tick(seconds=2 * TICK_S)
    assert rig.recorded("motion", cause="halt") and rig.speed() < speed
    rig.tick(seconds=1)
    assert rig.speed() == 0
    return rig


def test_a_final_stop_keeps_the_halt_without_a_gap(halted):
    begins(halted)
    halted.hears("Daniel: stop")
    halted.tick(seconds=2)
    assert halted.states("halt") == ["on"] and halted.speed() == 0
    halted.hears("Daniel -> Robot: Go on.")
    halted.settle()
    assert ("hands_over", "the_cola_bottle", "Felix") in halted.effects()


@pytest.mark.parametrize("speaker", ["Daniel", "Felix"])
def test_a_final_that_is_no_command_lifts_it_even_under_another_name(halted, speaker):
    begins(halted, "Daniel: stop by")
    halted.tick(seconds=0.5)
    assert halted.robot.arms.halted
    begins(halted)
    halted.hears(f"{speaker} -> Robot: stop by the shop later")
    halted.settle()
    assert halted.states("halt") == ["on", "off"]
    assert ("hands_over", "the_cola_bottle", "Felix") in halted.effects()


def test_somebody_elses_sentence_does_not_lift_it(halted):
    halted.hears("Felix -> Daniel: Nice weather.")
    halted.tick(seconds=1)
    assert halted.robot.arms.halted and halted.speed() == 0


def test_a_sentence_that_is_lost_leaves_it_halted_until_go_on(halted):
    begins(halted)
    halted.tick(seconds=3)
    assert halted.speed() == 0 and "go on" in halted.recorded("notice")[0]["text"]
    halted.hears("Felix -> Robot: Go on.")
    halted.settle()
    assert halted.recorded("result", ok=True)


def test_other_partials_and_a_stop_to_resting_arms_halt_nothing(rig):
    begins(rig, "Daniel: stop")
    rig.tick(seconds=0.2)
    begins(rig)
    rig.tick()
    rig.ask("point")
    begins(rig, "Daniel: the bus stop", "Felix: ")
    rig.settle()
    assert not rig.recorded("halt") and not rig.recorded("notice")
    assert rig.recorded("result", ok=True)


def test_a_delivery_stands_when_the_remark_about_it_cannot_be_spoken(rig):
    rig.room.ignores_offers("Felix")
    rig.room.voice.failed = "No loudspeaker."
    rig.ask("hand_over")
    rig.settle()
    assert rig.recorded("speech") and rig.recorded("result", ok=True)
