import pytest

from benchmarks.pace import DEMO_TABLE, SALT, SALT_TABLE, Trial, play
from lami_bt.app.profile import Profile
from lami_bt.planning.conversation import Call
from lami_bt.sim import gripper
from lami_bt.testing import Rig


@pytest.mark.parametrize(("row", "table"), [(Trial.second, SALT_TABLE), (Trial.poured, DEMO_TABLE)])
def test_the_benchmark_s_rows_end_and_no_sooner_than_the_limits_allow(row, table):
    timing = play(row, table, Profile())
    assert 0 < timing.least_s < timing.seconds


def test_the_arm_sets_off_while_its_fingers_move_but_waits_for_slow_ones(monkeypatch):
    monkeypatch.setattr(gripper, "FINGER_SPEED_M_S", 0.007)
    with Rig(SALT_TABLE) as rig:
        arms = rig.room.arms
        arguments = {"object_name": SALT, "person_name": "Ada"}
        rig.script.reply(Call("hand_object_over_to_person", arguments))
        rig.hears("Ada -> Robot: Pass the salt.")
        rig.tick_until(lambda: arms.motions)
        rig.tick(seconds=2.0)
        assert arms.read("left").fingers_moving
        assert arms.motions[-1].end < rig.robot.clock.now - 0.5
        rig.tick_until(lambda: rig.room.scene.objects[SALT].held_by == "Ada")
        assert not arms.jumps
