import math
from dataclasses import replace

import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message
from trajectory_msgs.msg import JointTrajectory
from visualization_msgs.msg import Marker, MarkerArray

from lami_bt import LamiError, Person, Scene
from lami_bt.app.profile import Profile
from lami_bt.files.folders import builtin
from lami_bt.motion.following.follower import Window
from lami_bt.ros.controllers import from_window, point
from lami_bt.ros.scene_message import decode, encode
from lami_bt.ros.simulator.hardware import as_window, rejection, seconds
from lami_bt.scenario.scenario import load_scenario
from lami_bt.sim.arms import Sent

JOINTS = ("a", "b")


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


@pytest.mark.parametrize("path", sorted(builtin("scenarios").glob("*.yaml")), ids=lambda p: p.stem)
def test_a_scene_comes_through_whole(path):
    scene = load_scenario(path).scene
    received = decode(sent(encode(scene)), Scene())
    assert (received.objects, received.persons) == (scene.objects, scene.persons)


def test_a_tilted_bottle_keeps_its_pose_and_what_did_not_move_stays_the_same_object():
    scene = load_scenario(builtin("scenarios") / "pouring.yaml").scene
    before = decode(sent(encode(scene)), Scene())
    bottle = replace(scene.objects["the_cola_bottle"], rotation=(0.6, 0.0, 0.0, 0.8))
    after = decode(sent(encode(scene.with_(bottle))), before)
    assert np.allclose(after.objects[bottle.name].pose, bottle.pose, atol=1e-5)
    assert after.objects["the_iPhone"] is before.objects["the_iPhone"]


@pytest.mark.parametrize(
    "path", sorted(builtin("profiles").glob("*/scenarios/*.yaml")), ids=lambda p: p.stem
)
def test_declared_kinds_and_texts_reach_a_node_that_has_no_profile(path):
    scene = load_scenario(path, Profile(path.parents[1]).kinds).scene
    received = decode(sent(encode(scene)), Scene())
    for name, thing in scene.objects.items():
        got = received.objects[name]
        assert (got.kind, got.size, got.text) == (thing.kind, thing.size, thing.text)
        assert got.traits == thing.traits
        assert np.allclose(got.pose, thing.pose, atol=1e-5)


def test_a_tracked_head_and_the_trackers_errors_come_through():
    ada = Person("Ada", (0.0, -0.8), looks_at=(0.1, 0.2, 0.0), tracked_head=(0.0, -0.8, 0.62))
    ada = replace(ada, gaze_error_rad=math.radians(12), hand_error_m=0.07)
    assert decode(sent(encode(Scene.of(ada))), Scene()).persons == {"Ada": ada}


def test_a_name_a_kind_and_a_position_are_enough():
    marker = Marker(ns="the_glass", type=Marker.CYLINDER, text="glass")
    marker.pose.position.z = 0.06
    glass = decode(MarkerArray(markers=[marker]), Scene()).objects["the_glass"]
    assert (glass.at, glass.size) == ((0, 0, 0), (0.07, 0.07, 0.12))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: setattr(m, "text", "rocket"), "rocket"),
        (lambda m: setattr(m, "text", "{oops"), "not JSON"),
        (lambda m: setattr(m, "text", '{"kind": "peg", "traits": {}}'), "size"),
        (lambda m: setattr(m, "ns", "Robot"), "Robot"),
        (lambda m: setattr(m, "type", Marker.SPHERE_LIST), "both hands"),
        (lambda m: setattr(m.header, "frame_id", "camera"), 'frame "table"'),
        (lambda m: setattr(m.pose.position, "x", math.nan), "Give metres"),
    ],
)
def test_a_bad_marker_is_named(change, message):
    marker = Marker(ns="thing", type=Marker.CUBE)
    change(marker)
    with pytest.raises(LamiError, match=message):
        decode(MarkerArray(markers=[marker]), Scene())


def trajectory(*points, names=JOINTS, stamp=0):
    message = JointTrajectory(joint_names=list(names), points=[point(*p) for p in points])
    message.header.stamp.sec = stamp
    return message


REST = (0.2, [1.0, 2.0], [0.0, 0.0])


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (trajectory(), "no points"),
        (trajectory(REST, names=("a", "c")), "joints must be"),
        (trajectory((0.2, [1.0, 2.0], [0.0, 1e-6])), "not at rest"),
        (trajectory(REST, REST), "do not rise"),
        (trajectory((0.2, [1.0], [0.0, 0.0])), "one position per joint"),
        (trajectory(REST, stamp=90), "in the past"),
    ],
)
def test_the_simulator_rejects_what_the_controller_rejects(message, reason):
    assert reason in rejection(message, JOINTS, ros_now_s=100.0)


def test_a_new_trajectory_blends_from_the_present_state_unless_it_starts_at_time_zero():
    state = (np.array([0.0, 0.0]), np.array([0.5, 0.0]))
    blended = Sent(as_window(trajectory(REST, names=("b", "a")), JOINTS, 100.0, state), 0.0)
    assert np.allclose(blended.sample(0.0), state)
    assert np.allclose(blended.sample(1.0), [[2, 1], [0, 0]])
    stepping = trajectory((0.0, [0.3, 0.3], [0.0, 0.0]), REST)
    assert np.allclose(Sent(as_window(stepping, JOINTS, 100.0, state), 0.0).sample(0.0)[0], 0.3)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 23])
def test_any_window_becomes_a_trajectory_that_is_accepted_and_blends(count):
    velocities = np.linspace([1.0, 1.0], [0.0, 0.0], count) * (count > 1)
    window = Window(np.arange(count) * 0.02, np.cumsum(velocities, axis=0) * 0.02, velocities)
    message = sent(from_window(JOINTS, window))
    assert rejection(message, JOINTS, 100.0) is None
    assert seconds(message.points[0].time_from_start) >= 0.05 - 1e-9
    assert list(message.points[-1].positions) == window.positions[-1].tolist()
