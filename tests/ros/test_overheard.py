import math
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.clock import TICK_S
from lami_bt.ros.simulator.remote import Overheard

DELAYS = st.floats(0, 3)


def speech(t, state):
    return {"t": t, "type": "speech", "state": state, "text": "Hello."}


@given(st.floats(-100, 100), DELAYS, DELAYS)
def test_speech_is_dated_by_the_tree_however_late_its_lines_come(offset, first, second):
    overheard = Overheard(spoken := deque())
    overheard.take({"t": 1.0, "type": "event"}, offset + 1.0)
    overheard.take(speech(2.0, "start"), offset + 2.0 + first)
    assert spoken[0].end == math.inf
    overheard.take(speech(8.0, "end"), offset + 8.0 + second)
    (said,) = spoken
    assert (said.start, said.end) == pytest.approx((offset + 2, offset + 8 - TICK_S), abs=1e-6)


def test_a_tree_that_starts_again_has_a_new_clock_and_the_old_one_speaks_no_more():
    overheard = Overheard(spoken := deque())
    overheard.take(speech(50.0, "start"), 50.0)
    overheard.take({"t": 0.0, "type": "start"}, 60.0)
    overheard.take(speech(5.0, "start"), 65.0)
    assert [(said.start, said.end) for said in spoken] == [(50, 60 - TICK_S), (65, math.inf)]


def test_a_time_that_is_no_number_is_refused_and_spoils_no_later_line():
    overheard = Overheard(spoken := deque())
    with pytest.raises(ValueError, match="not a number"):
        overheard.take({"t": math.nan, "type": "event"}, 1.0)
    overheard.take(speech(1.0, "start"), 2.0)
    assert spoken[0].start == 2.0
