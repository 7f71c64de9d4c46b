import math

from hypothesis import given
from hypothesis import strategies as st

from lami_bt.scene.movement import Dwell, Sweeps


def test_one_stray_frame_does_not_end_a_dwell_but_a_move_does():
    dwell = Dwell(0.04)
    xs = [0.0] * 5 + [0.3] + [0.01] * 4
    assert [dwell.see((x, 0, 0), n / 8) for n, x in enumerate(xs)] == [True] + [False] * 9
    assert dwell.seconds == 9 / 8 and dwell.place == (0.01, 0, 0)
    assert [dwell.see((0.3, 0, 0), n / 8) for n in (10, 11)] == [False, True]


@given(st.lists(st.floats(-0.24, 0.24), max_size=50))
def test_trembling_within_the_width_is_no_sweep(angles):
    sweeps = Sweeps(0.5, within_s=4.0)
    assert not any(sweeps.see(angle, n / 50) for n, angle in enumerate(angles))


def test_each_change_of_direction_counts_once_and_is_forgotten():
    sweeps = Sweeps(0.5, within_s=4.0)
    counts = [sweeps.see(math.cos(math.pi * n / 50), n / 50) for n in range(151)]
    assert counts[-1] == 3 and sweeps.see(-1.0, 8.0) == 0
