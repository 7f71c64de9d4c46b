"""What holds whatever a reader makes of the words."""

import pytest

from lami_bt.planning.rules import Description, Intent
from lami_bt.scene.events import Referent

APPLE = Description(("apple",), text="apple")


class Misreads:
    def __init__(self, intent):
        self.read = lambda words, persons: [intent]


@pytest.mark.parametrize(
    ("words", "intent", "speech"),
    [
        ("Wedge the apple in there.", Intent("put", APPLE), "Where shall I put the apple?"),
        ("Don't bruise the apple.", Intent("hint", APPLE), "All right, I won't."),
        ("The apple is owed to Ben.", Intent("bring", APPLE), "Who is it for: Ben, Zoë or you?"),
        ("I need something to sit on.", Intent("remark"), "Sorry, I can't help with that."),
    ],
)
def test_a_misreading_moves_nothing_and_promises_nothing(table, words, intent, speech):
    table.planner._reader = Misreads(intent)
    assert table.hears(f"Ada>Robot: {words}") == "speaks"
    assert table.speech.startswith(speech)


def test_pointing_through_a_bin_means_the_bin_and_not_the_table_behind_it(table):
    eyes, centre = table.scene.persons["Ada"].eyes, table.scene.objects["bin"].centre
    share = eyes[2] / (eyes[2] - centre[2])
    spot = tuple(eyes[axis] + share * (centre[axis] - eyes[axis]) for axis in (0, 1))
    assert not table.scene.objects["bin"].covers((*spot, 0.0))
    pointed = (Referent(("bin",), spot),)
    assert table.hears("Ada>Robot: Put the apple there.", pointed=pointed) == "put apple bin"


def test_in_there_asks_when_the_gesture_may_mean_two_places(table):
    pointed = (Referent(("bin", "tray"), (0.0, 0.0)),)
    assert table.hears("Ada>Robot: Put the apple in there.", pointed=pointed) == "speaks"
    assert table.speech.endswith("the bin or the tray?")


def test_it_names_no_skill_that_is_not_on_offer(table):
    table.tools = ["speak", "stop", "hand_object_over_to_person"]
    table.hears("Ada>Robot: What can you do?")
    assert table.speech == "I am a robot. I can pass things and say where things are."
