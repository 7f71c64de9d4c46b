import math
import os
from contextlib import ExitStack, closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.head import every_clip, tracking
from emulators.servo import Servo
from emulators.servo_bus import HEADER, ServoBus
from lami_bt.app.profile import Profile
from lami_bt.clock import Clock
from lami_bt.errors import LamiError
from lami_bt.expression.head import HeadSettings
from lami_bt.hardware.head import servos as control_table
from lami_bt.hardware.head.bus import Bus, BusError
from lami_bt.hardware.head.device import ServoHead, check
from lami_bt.hardware.head.drive import Drive
from lami_bt.hardware.head.glide import GENTLE_DEG_S
from lami_bt.hardware.head.servos import STEP_DEG, ServoSettings, axes_of

HEAD = HeadSettings()
AXES = axes_of(ServoSettings(), HEAD)
REST = {axis.name: axis.joint.rest for axis in AXES}


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def stepped(tmp_path, clock):
    with ServoBus(tmp_path, now=lambda: clock.now) as servos:
        yield servos


@pytest.fixture
def bus(stepped):
    with closing(Bus(stepped.port, 1_000_000)) as opened:
        opened.wait_longer()
        yield opened


@pytest.fixture
def servos(tmp_path):
    with ServoBus(tmp_path) as emulated:
        yield emulated


@pytest.fixture
def start(servos):
    with ExitStack() as heads:
        yield lambda **settings: heads.enter_context(
            closing(ServoHead(ServoSettings(port=servos.port, **settings), HEAD))
        )


def hold(drive, clock, goals, seconds):
    for _ in range(round(seconds / 0.02)):
        drive.cycle(goals, clock.now)
        clock.advance()


def test_every_clip_is_tracked_within_the_limits_though_replies_are_lost(stepped, bus, clock):
    stepped.lost = 0.05
    drive, trace = Drive(bus, AXES), []
    for angles in every_clip(Profile(), clock):
        drive.cycle({name: math.degrees(angle) for name, angle in angles.items()}, clock.now)
        trace.append((clock.now, angles))
        clock.advance()
    worst_deg, _, delay_s = tracking(trace, stepped.goals, AXES)
    assert worst_deg < 2 and delay_s < 0.04
    for goal in stepped.goals:
        axis = AXES[goal.id - 1]
        assert axis.joint.min - STEP_DEG <= axis.degrees(goal.steps) <= axis.joint.max + STEP_DEG


def test_the_start_is_gentle_from_wherever_the_head_is(stepped, bus, clock):
    stepped.servos[1].steps = 3300
    stepped.servos[2].steps = AXES[1].steps(-85)  # sagged beyond its limit
    hold(Drive(bus, AXES), clock, REST, 3.5)
    for id_ in (1, 2):
        steps = np.array([goal.present_steps for goal in stepped.goals if goal.id == id_])
        assert abs(np.diff(steps)).max() * STEP_DEG / 0.02 <= GENTLE_DEG_S * 1.1
        assert steps[-1] == pytest.approx(2048, abs=2)
    assert {servo.watchdog for servo in stepped.servos.values()} == {25}


def test_a_goal_that_jumps_is_glided_to(stepped, bus, clock):
    hold(drive := Drive(bus, AXES), clock, REST, 1)
    hold(drive, clock, REST | {"pan": 80}, 2.5)
    steps = [goal.steps for goal in stepped.goals if goal.id == 1]
    assert np.diff(steps).max() * STEP_DEG / 0.02 <= GENTLE_DEG_S * 1.1
    assert drive.angles_deg["pan"] == pytest.approx(80, abs=0.2)


def test_a_reply_with_a_stuffed_byte_is_read(stepped, bus):
    stepped.servos[1].table[126:129] = data = b"\xff\xff\xfd"
    block = bus.insist(control_table.TORQUE, control_table.TEMPERATURE, 1)
    assert (block[62:65], block[-1]) == (data, 35)


def test_ids_zero_direction_and_limits_come_from_the_profile(stepped, bus, clock):
    joints = {"pan": {"id": 5, "zero": "200", "direction": "-1", "max": "30"}, "lid": None}
    drive = Drive(bus, axes_of(ServoSettings.model_validate({"joints": joints}), HEAD))
    hold(drive, clock, REST | {"pan": 90}, 4)
    assert stepped.servos[5].steps * STEP_DEG == pytest.approx(170, abs=0.1)
    assert drive.angles_deg["pan"] == pytest.approx(30, abs=0.1)
    assert not stepped.servos[1].torque


@pytest.mark.parametrize(
    ("joints", "words"),
    [
        ({"nose": {}}, 'no joint "nose"'),
        ({"pan": {"id": 2}}, "both have the id 2"),
        ({"pan": {"zero": 60}}, "from -60° to 180°"),
    ],
)
def test_servos_that_do_not_fit_the_head_are_refused(joints, words):
    with pytest.raises(LamiError, match=words):
        axes_of(ServoSettings(joints=joints), HEAD)


@given(st.floats(-120, 120), st.sampled_from([1, -1]), st.floats(120, 240))
def test_steps_and_degrees_are_each_others_inverse(angle_deg, direction, zero):
    axis = axes_of(ServoSettings(joints={"pan": {"zero": zero, "direction": direction}}), HEAD)[0]
    assert axis.degrees(axis.steps(angle_deg)) == pytest.approx(angle_deg, abs=STEP_DEG)


def test_4294967286_is_minus_ten_and_the_servo_is_not_sent_the_long_way(stepped, bus):
    assert control_table.POSITION.decode((4294967286).to_bytes(4, "little"), 132) == -10
    stepped.servos[3].steps = -10
    with pytest.raises(BusError, match=r"position -10"):
        Drive(bus, AXES)
    assert not any(servo.torque for servo in stepped.servos.values())


def test_a_corrupt_reply_is_never_taken_for_a_position(stepped, bus, clock):
    drive = Drive(bus, AXES)
    stepped.corrupt = 0.1
    for _ in range(150):
        hold(drive, clock, REST, 0.02)
        assert drive.angles_deg == pytest.approx(REST, abs=0.1)


def test_errors_and_heat_are_reported_while_the_other_joints_go_on(stepped, bus, clock):
    drive = Drive(bus, AXES)
    stepped.servos[3].fail(0x20)
    stepped.servos[2].heat(66)
    hold(drive, clock, REST | {"pan": 20}, 2)
    assert "Servo 3 (left_ear) reports an overload" in drive.warning
    assert "Servo 2 (tilt) is over 61 °C" in drive.warning
    assert drive.angles_deg["pan"] == pytest.approx(20, abs=0.2)


def test_a_tripped_watchdog_is_noticed_and_cleared(stepped, bus, clock):
    drive = Drive(bus, AXES)
    hold(drive, clock, REST, 0.1)
    clock.advance(1.0)
    with pytest.raises(BusError, match="got no goal"):
        hold(drive, clock, REST, 2)
    hold(Drive(bus, AXES), clock, REST | {"pan": 10}, 1)
    assert stepped.servos[1].steps == pytest.approx(AXES[0].steps(10), abs=2)


def test_an_adapter_that_keeps_replies_back_still_works(servos, start, until):
    servos.delay_s = 0.02
    head = start()
    head.move({"pan": 0.3})
    until(lambda: head.angles_rad["pan"] == pytest.approx(0.3, abs=0.01))


def test_the_adapter_is_unplugged_and_plugged_in_again(servos, start, until):
    head = start()
    until(lambda: head.state.level == "ok")
    servos.unplug()
    until(lambda: head.state.level == "lost" and "Plug" in head.state.text)
    servos.plug_in()
    head.move({"tilt": -0.3})
    until(lambda: head.angles_rad["tilt"] == pytest.approx(-0.3, abs=0.01))
    assert head.state.level == "ok"


def test_a_servo_that_drops_out_is_named_and_taken_up_again(servos, start, until):
    head = start()
    until(lambda: head.state.level == "ok")
    servos.servos[4].mute = True
    until(lambda: head.state.level == "lost" and "Servo 4 (right_ear)" in head.state.text)
    servos.servos[4].lose_power()
    servos.servos[4].mute = False
    until(lambda: head.state.level == "ok" and servos.servos[4].torque)


def test_a_new_start_works_after_one_that_died_in_the_middle_of_a_write(servos, start, until):
    port = os.open(servos.port, os.O_WRONLY | os.O_NOCTTY)
    os.write(port, HEADER + b"\xfe\x20\x00\x83\x74")
    os.close(port)
    servos.servos[1].table[98] = 0xFF
    head = start()
    head.move({"pan": 0.2})
    until(lambda: head.angles_rad["pan"] == pytest.approx(0.2, abs=0.01))


@pytest.mark.parametrize("release", [True, False])
def test_the_head_goes_to_rest_at_the_end_and_frees_the_port(servos, start, until, release):
    head = start(release=release)
    head.move({"pan": 0.4, "tilt": math.nan})
    until(lambda: head.angles_rad["pan"] > 0.39)
    with pytest.raises(BusError, match="Another program"):
        Bus(servos.port, 1_000_000)
    head.close()
    until(lambda: all(s.watchdog == 0 and s.torque != release for s in servos.servos.values()))
    assert servos.servos[1].steps == pytest.approx(2048, abs=12)
    Bus(servos.port, 1_000_000).close()


def test_the_check_names_each_fault_and_moves_nothing(servos):
    servos.servos[2].table[11] = 1
    servos.servos[3] = Servo(model=350)
    servos.servos[4].fail(0x01)
    del servos.servos[5]
    found = check(ServoSettings(port=servos.port), HEAD)
    assert [line.level for line in found] == ["ok", "failed", "failed", "warning", "failed"]
    for line, words in zip(found, ["35 °C", "Mode 3", "350", "voltage", "power"], strict=True):
        assert words in line.text
    assert not servos.goals and not any(servo.torque for servo in servos.servos.values())


def test_the_check_finds_a_new_servo_and_a_missing_port(tmp_path):
    with ServoBus(tmp_path, [1]) as new:
        joints = {name: {"id": 10 + n} for n, name in enumerate(HEAD.joints)}
        (line,) = check(ServoSettings(port=new.port, joints=joints), HEAD)
    assert "servo 1 does" in line.text
    with pytest.raises(LamiError, match="Plug the adapter in"):
        check(ServoSettings(port=new.port), HEAD)
