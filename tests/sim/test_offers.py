import pytest

from lami_bt.scene.narrator import touches
from lami_bt.scene.scene import ROBOT
from tests.sim.gantry import Bench


@pytest.fixture
def bench():
    bench = Bench()
    bench.pick("cola")
    return bench


def felix(bench):
    return bench.room.scene.persons["Felix"]


def test_the_person_reaches_waits_and_takes_it_once_the_fingers_open(bench):
    bench.offer("cola", "Felix")
    bench.run(2.0)
    assert touches(felix(bench), bench.thing("cola"))
    assert bench.thing("cola").held_by == ROBOT
    assert bench.room.settled
    bench.grip(0.085)
    assert bench.settle() == ["Felix took cola from the_robot."]
    assert bench.effects()[-1] == ("hands_over", "cola", "Felix")
    assert bench.thing("cola").at[2] == pytest.approx(0.12)


def test_letting_go_before_the_hand_is_there_is_a_drop(bench):
    bench.offer("cola", "Felix")
    bench.grip(0.085)
    bench.settle()
    assert bench.effects()[-1][0] == "drops"
    assert felix(bench).tracked_hands is None


def test_the_hand_withdraws_when_the_offer_ends(bench):
    bench.offer("cola", "Felix")
    bench.run(2.0)
    bench.stream.emit("offer", state="end", object="cola", person="Felix")
    assert bench.settle() == []
    assert felix(bench).tracked_hands is None


def test_somebody_who_ignores_offers_keeps_their_hands_down(bench):
    bench.room.ignores_offers("Felix")
    bench.offer("cola", "Felix")
    bench.run(2.0)
    assert felix(bench).tracked_hands is None


def test_full_hands_take_nothing(bench):
    bench.room.holds("Felix", "glass")
    bench.room.holds("Felix", "can")
    bench.settle()
    bench.offer("cola", "Felix")
    hands = felix(bench).hands
    bench.run(2.0)
    assert felix(bench).hands == hands


def test_a_person_can_leave_in_the_middle_of_an_offer(bench):
    bench.offer("cola", "Felix")
    bench.run(2.0)
    bench.room.leaves("Felix")
    assert bench.settle() == ["Felix left."]
    assert bench.thing("cola").held_by == ROBOT
