from dataclasses import replace

import numpy as np
import pytest
from scipy.interpolate import CubicHermiteSpline

from lami_bt.motion.following.follower import Window
from lami_bt.motion.model.arm import TIP_M
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, TABLE
from lami_bt.sim.arms import Sent
from tests.sim.gantry import ARM, TABLE_FOR_TWO, Bench


@pytest.fixture
def bench():
    return Bench()


def test_a_window_is_sampled_as_scipy_samples_it():
    random = np.random.default_rng(0)
    times = np.array([0.0, 0.1, 0.15, 0.45])
    positions, velocities = random.normal(size=(2, 4, 7))
    spline = CubicHermiteSpline(times, positions, velocities)
    sent = Sent(Window(times, positions, velocities), start=3.0)
    for time in np.arange(0, 0.449, 0.002):
        at, speed = sent.sample(3.0 + time)
        np.testing.assert_allclose(at, spline(time), atol=1e-9)
        np.testing.assert_allclose(speed, spline(time, 1), atol=1e-7)


def test_the_arm_stops_where_its_last_window_ends(bench):
    bench.move((0.0, 0.0, 0.4))
    bench.run(1.0)
    assert bench.room.arms.read(ARM).joints == pytest.approx([0.0, 0.0, 0.4, 0.0])
    [motion] = bench.room.arms.motions
    assert (motion.start, motion.end) == pytest.approx((0.0, 0.4), abs=0.021)
    assert not bench.room.arms.jumps


def test_a_motion_begins_no_sooner_than_its_window_came_though_the_room_was_behind(bench):
    bench.clock.advance(0.5)
    bench.move((0.0, 0.0, 0.4))
    assert bench.room.arms.motions[0].start == pytest.approx(0.5)


def test_a_window_that_holds_still_is_no_motion(bench):
    bench.move(bench.room.arms.read(ARM).joints[:3])
    assert not bench.room.arms.motions


def test_a_window_that_jumps_is_recorded(bench):
    elsewhere = bench.room.arms.read(ARM).joints + 0.1
    bench.room.arms.follow(ARM, Window(np.zeros(1), elsewhere[None], np.zeros((1, 4))))
    [jump] = bench.room.arms.jumps
    assert jump.position_rad == pytest.approx(0.1)


def test_empty_fingers_close_all_the_way_at_their_speed(bench):
    bench.room.arms.grip(ARM, 0.0)
    bench.run(0.2)
    assert bench.room.arms.read(ARM).fingers_moving
    assert bench.room.arms.read(ARM).opening_m == pytest.approx(0.055)
    bench.run(0.4)
    assert not bench.room.arms.read(ARM).fingers_moving
    assert bench.room.arms.read(ARM).opening_m == 0.0


@pytest.mark.parametrize("commanded_m", [0.0, 0.06, 0.066, 0.067])
def test_fingers_stop_on_an_object_and_hold_it(bench, commanded_m):
    bench.move(bench.thing("can").centre)
    bench.grip(commanded_m)
    assert bench.room.arms.read(ARM).opening_m == pytest.approx(max(commanded_m, 0.066))
    assert bench.thing("can").held_by == ROBOT
    assert bench.room.senses.observe().poses.objects["can"].held_by is None
    assert bench.effects() == []


@pytest.mark.parametrize(("thick_m", "holder"), [(0.0005, None), (0.003, ROBOT)])
def test_fingertips_take_a_card_only_if_they_get_below_its_top(thick_m, holder):
    card = Object.of_kind("it", "phone", (0.0, 0.0), size=(0.06, 0.06, thick_m))
    bench = Bench(TABLE_FOR_TWO.with_(card))
    bench.move((0.0, 0.0, 0.001 - TIP_M))  # this gantry's fingers point up
    bench.grip(0.0)
    assert bench.thing("it").held_by == holder


def test_fingers_close_past_an_object_that_only_their_tips_are_near(bench):
    can = bench.thing("can")
    bench.move(np.add(can.centre, (0.0, can.radius + 0.01, 0.0)))
    bench.grip(0.06)
    assert bench.room.arms.read(ARM).opening_m == pytest.approx(0.06)
    assert bench.thing("can") == can


@pytest.mark.parametrize(
    "thing",
    [
        Object.of_kind("it", "can", (0.0, 0.0), fixed=True),
        Object.of_kind("it", "box", (0.0, 0.0), size=(0.1, 0.1, 0.1)),
    ],
)
def test_what_is_fixed_or_too_wide_stays_where_it_is(thing):
    bench = Bench(TABLE_FOR_TWO.with_(thing))
    bench.pick("it")
    assert bench.thing("it") == thing


@pytest.mark.parametrize(
    ("released_at", "effect", "lands_at_z"),
    [
        ((0.0, 0.0, 0.003), ("sets_down", "can", TABLE), 0.0),
        ((0.0, 0.0, 0.03), ("drops", "can", TABLE), 0.0),
        ((-0.25, -0.25, 0.02), ("puts", "can", "tray"), 0.015),
        ((-0.25, 0.1, 0.2), ("puts", "can", "bin"), 0.005),
        ((0.0, 0.7, 0.0), ("drops", "can", None), -0.75),
    ],
)
def test_a_released_object_lands_on_what_is_below(bench, released_at, effect, lands_at_z):
    bench.pick("can")
    bench.place("can", released_at)
    assert bench.effects() == [("lifted", "can", None), effect]
    assert bench.thing("can").at == pytest.approx((*released_at[:2], lands_at_z))
    assert bench.thing("can").held_by is None
    assert bench.events == []


def test_what_stands_on_a_lifted_object_falls():
    lemon = Object.of_kind("lemon", "fruit", (-0.3, 0.5, 0.115))
    bench = Bench(TABLE_FOR_TWO.with_(lemon))
    bench.pick("can")
    assert ("drops", "lemon", TABLE) in bench.effects()


def test_liquid_moves_into_the_glass_under_the_spout(bench):
    bench.pick("cola")
    bench.pour("cola", bench.thing("glass").top, seconds=2.0)
    assert bench.effects()[1:] == [("pours", "cola", "glass")]
    assert bench.thing("glass").contains == "cola"
    assert bench.thing("glass").level == pytest.approx(240 / 462, abs=0.01)
    assert bench.thing("cola").level == pytest.approx(0.8 - 240 / 763, abs=0.01)


def test_pouring_beside_the_glass_is_a_spill(bench):
    bench.pick("cola")
    bench.pour("cola", (0.0, -0.2, 0.12), seconds=6.0)
    assert bench.effects()[1:] == [("spills", "cola", None)]
    assert (bench.thing("cola").level, bench.thing("cola").contains) == (0.0, None)


def test_overfilling_is_a_spill(bench):
    bench.pick("cola")
    bench.pour("cola", bench.thing("glass").top, seconds=4.5)
    assert bench.effects()[1:] == [("pours", "cola", "glass"), ("spills", "cola", "glass")]
    assert bench.thing("glass").level == 1.0


def test_two_liquids_are_no_longer_either():
    glass = replace(TABLE_FOR_TWO.objects["glass"], contains="milk", level=0.1)
    bench = Bench(TABLE_FOR_TWO.with_(glass))
    bench.pick("cola")
    bench.pour("cola", glass.top, seconds=1.0)
    assert bench.thing("glass").contains == "milk + cola"


@pytest.mark.parametrize(("tilt_deg", "spills"), [(20, False), (50, True)])
def test_a_filled_glass_slops_over_when_tilted(tilt_deg, spills):
    glass = replace(TABLE_FOR_TWO.objects["glass"], contains="milk", level=0.8)
    bench = Bench(TABLE_FOR_TWO.with_(glass))
    bench.pick("glass")
    bench.move((0.25, 0.0, 0.3), tilt=np.radians(tilt_deg))
    assert (("spills", "glass", None) in bench.effects()) == spills
