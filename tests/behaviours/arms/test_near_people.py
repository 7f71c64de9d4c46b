import math

import numpy as np

from lami_bt.clock import TICK_S
from lami_bt.motion.following.bodies import separation

COLA, GLASS = "the_cola_bottle", "the_glass"


def gap_m(rig):
    """From the moving arm to the nearest person."""
    arm = rig.recorded("phase")[-1]["arm"]
    links = rig.robot.arms.kinematics.capsules(arm, rig.room.arms.read(arm).joints)
    parts = [part for person in rig.room.scene.persons.values() for part in person.body]
    return separation(links, np.array([(*p.start, *p.end, p.radius) for p in parts]))[0].min()


def test_the_tool_keeps_to_its_speed_limits(rig):
    rig.ask("hand_over")
    rig.until_phase("reach", then_s=0)
    speeds = {True: [0.0], False: [0.0]}
    while not rig.results():
        before = rig.tool()
        rig.tick()
        speeds[bool(gap_m(rig) < 0.5)].append(math.dist(before, rig.tool()) / TICK_S)
    assert 0.2 < max(speeds[True]) <= 0.25 and max(speeds[False]) <= 0.5


def test_the_arm_waits_for_a_hand_that_reaches_in_and_then_goes_on(rig):
    rig.ask("hand_over")
    rig.until_phase("carry", then_s=0.8)
    rig.room.reaches("Daniel", rig.tool(), seconds=2.0, speed_m_s=1.0)
    rig.tick_until(lambda: gap_m(rig) < 0.03)
    assert rig.speed() == 0
    rig.settle()
    assert rig.states() == ["start", "person", "resume", "end"]
    assert rig.effects()[-1] == ("hands_over", COLA, "Felix")


def test_a_hand_that_stays_on_the_object_fails_the_call_by_name(rig):
    rig.ask("hand_over")
    rig.until_phase("reach")
    rig.room.reaches("Daniel", (-0.2, 0.35, 0.15), seconds=30.0)
    rig.tick_until(rig.results, seconds=20)
    assert "Daniel" in rig.results()[0].split("SUGGESTION")[0] and not rig.effects()
    waited = rig.recorded("result")[0]["t"] - rig.recorded("motion", cause="person")[0]["t"]
    assert waited >= 5.0


def test_the_arms_hold_while_tracking_is_stale(rig):
    rig.ask("set_down")
    rig.until_phase("carry")
    rig.room.blind(2.0)
    rig.tick(seconds=0.8)
    assert rig.speed() == 0
    rig.settle()
    assert rig.states() == ["start", "stale", "resume", "end"] and rig.recorded("result", ok=True)


def test_tracking_that_never_comes_back_ends_the_call_with_the_load_held(rig):
    rig.ask("set_down")
    rig.until_phase("carry")
    rig.room.blind(1000.0)
    rig.tick_until(rig.results)
    assert "Tracking has stopped" in rig.results()[0] and "still holding" in rig.results()[0]


def test_a_hand_that_comes_near_a_pour_does_not_make_it_overflow(rig):
    rig.ask("pour")
    rig.tick_until(lambda: rig.room.scene.objects[GLASS].level > 0.55)
    rig.room.reaches("Felix", (0.15, -0.35, 0.05), seconds=4.0)
    rig.settle()
    assert 0.65 < rig.room.scene.objects[GLASS].level < 0.95
