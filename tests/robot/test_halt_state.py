"""The table of halts: who sets one, and what lifts it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.robot.halt import HaltState, Signal, next_halt
from lami_bt.scene.events import Event

SENTENCE = Event("says", "Wait, give it to Ben.", "Ada")
HALTS = {
    "none": None,
    "operator": HaltState("operator", 10.0),
    "spoken": HaltState("spoken", 10.0, "Ada", SENTENCE),
    "asked": HaltState("spoken", 10.0, "Ada", asked_at=15.0),
    "partial": HaltState("partial", 10.0, "Ada"),
}
OP, SPOKEN, PARTIAL = "operator", "spoken", "partial"
TABLE = [  # the signal, and then the source that each of HALTS has after it
    (Signal("operator_halts", 20), OP, OP, OP, OP, OP),
    (Signal("operator_lifts", 20), None, None, None, None, None),
    (Signal("halt_word", 20), SPOKEN, OP, SPOKEN, SPOKEN, SPOKEN),
    (Signal("partial_halt_word", 20), PARTIAL, OP, SPOKEN, SPOKEN, PARTIAL),
    (Signal("final_transcript", 20, "Ada"), None, OP, SPOKEN, SPOKEN, None),
    (Signal("final_transcript", 20, "Ben"), None, OP, SPOKEN, SPOKEN, PARTIAL),
    (Signal("transcript_lost", 20), None, OP, SPOKEN, SPOKEN, SPOKEN),
    (Signal("go_on", 20), None, OP, None, None, None),
    (Signal("go_on", 10), None, OP, SPOKEN, SPOKEN, PARTIAL),
    (Signal("robot_asks", 20), None, OP, SPOKEN, SPOKEN, PARTIAL),
    (Signal("yes", 20), None, OP, SPOKEN, None, PARTIAL),
    (Signal("request", 20), None, OP, None, None, None),
    (Signal("request", 9), None, OP, SPOKEN, SPOKEN, PARTIAL),
    (Signal("request", 10, sentence=SENTENCE), None, OP, None, SPOKEN, PARTIAL),
]


@pytest.mark.parametrize("row", TABLE, ids=lambda row: f"{row[0].kind}-{row[0].at}")
def test_the_table(row):
    after = [next_halt(halt, row[0]) for halt in HALTS.values()]
    assert [halt and halt.source for halt in after] == list(row[1:])


@given(st.sampled_from(list(HALTS.values())), st.data())
def test_in_one_tick_a_halt_word_beats_every_spoken_lift(halt, data):
    lifts = [Signal(kind, 20, "Ada") for kind in ("go_on", "yes", "request", "final_transcript")]
    for signal in data.draw(st.permutations([Signal("halt_word", 20), *lifts])):
        halt = next_halt(halt, signal)
    assert halt is not None
