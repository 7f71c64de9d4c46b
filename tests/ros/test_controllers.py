"""The tree's node against the simulator's, under ros2_kortex's names, on a stepped clock."""

import math

import numpy as np
import pytest
from rclpy.action import get_action_names_and_types

from benchmarks.stepped_ros import SteppedGraph, kinova
from lami_bt import LamiError, Object, Person, Scene
from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S
from lami_bt.motion.following.follower import Window
from lami_bt.motion.worker import InlineMotion
from lami_bt.ros.controllers import joints_by_arm
from lami_bt.ros.grippers import ACTIONS

SCENE = Scene.of(Person("Ada", (0.65, 0.0)), Object.of_kind("the_can", "can", (-0.2, 0.3)))
DELIVERY = "move_object_to_person"


@pytest.fixture(scope="module")
def robot():
    profile = kinova()
    return profile, InlineMotion(profile.settings.robot)


@pytest.fixture
def nodes(robot, tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path))
    with SteppedGraph(robot[0], SCENE, robot[1]) as graph:
        yield graph


def set_off(nodes):
    assert nodes.run(10, lambda: nodes.ready)
    nodes.room.act("says", "Ada", "the_robot", "Put the can near me.")
    assert nodes.run(10, lambda: np.abs(nodes.room.arms.setpoint("left")[1]).max() > 0.6)


def result(nodes):
    assert nodes.run(40, lambda: nodes.recorded("result", name=DELIVERY))
    return nodes.recorded("result", name=DELIVERY)[0]


def pushes_rad(nodes):
    arms = nodes.room.arms
    return np.abs(arms.setpoint("left")[0] - arms.read("left").joints).max()


def test_a_joint_is_reported_wrapped_and_read_without_a_jump(nodes):
    assert nodes.run(10, lambda: nodes.ready)
    start = nodes.tree.arms.read("left").joints
    end = np.array([*start[:6], -4.0])
    window = Window(np.array([0.0, 0.3, 0.6]), np.linspace(start, end, 3), np.zeros((3, 7)))
    nodes.tree.arms.follow("left", window)
    read = []
    nodes.run(0.8, lambda: read.append(nodes.tree.arms.read("left").joints[6]))
    assert nodes.simulator.hardware.measured("left")[6] == pytest.approx(math.tau - 4.0)
    assert read[-1] == pytest.approx(-4.0) and np.abs(np.diff(read)).max() < 0.2


def test_a_tree_that_starts_beyond_the_seam_counts_turns_as_the_controller_does(nodes):
    joints = np.array([*nodes.room.arms.read("left").joints[:6], -4.0])
    nodes.room.arms.follow("left", Window.standing(joints))
    assert nodes.run(10, lambda: nodes.ready)
    assert nodes.tree.arms.read("left").joints == pytest.approx(joints)


def test_a_blocked_arm_ends_with_its_setpoint_at_its_measured_joints(nodes):
    set_off(nodes)
    nodes.room.arms.blocked.add("left")
    assert result(nodes)["cause"] == "tracking_error"
    nodes.run(0.2)
    hold = nodes.room.arms.windows["left"]
    nodes.room.arms.blocked.clear()
    assert pushes_rad(nodes) < 1e-9
    nodes.run(2)
    assert nodes.room.arms.windows["left"] is hold


def test_a_violated_path_tolerance_fails_the_call_and_the_hold_is_not_lifted(nodes):
    nodes.simulator.hardware.path_tolerance_rad = 0.05
    set_off(nodes)
    arms = nodes.room.arms
    arms.blocked.add("left")
    stopped_at = arms.read("left").joints
    assert nodes.run(1, lambda: pushes_rad(nodes) > 0.02)
    assert nodes.run(1, lambda: pushes_rad(nodes) < 1e-9)
    arms.blocked.clear()
    assert result(nodes)["cause"] == "tracking_error"
    assert arms.read("left").joints == pytest.approx(stopped_at)


@pytest.mark.parametrize("gap_s", [0.08, 0.26])
def test_a_gap_in_the_link_gives_no_jerk(nodes, gap_s):
    set_off(nodes)
    path = []
    for nodes.linked, seconds in ((False, gap_s), (True, 1.5)):
        for _ in range(round(seconds / TICK_S)):
            nodes.step()
            path.append(nodes.room.arms.read("left").joints)
    assert np.abs(np.diff(path, 2, axis=0)).max() / TICK_S**2 < 7.5
    assert nodes.run(5, lambda: nodes.recorded("phase", name="carry"))
    assert len(nodes.recorded("phase", name="reach")) == 1


def test_an_inactive_controller_is_not_ready_and_the_message_says_to_activate_it(nodes):
    nodes.simulator.hardware.inactive.add("left")
    assert not nodes.run(3, lambda: nodes.ready)
    fix = "ros2 control set_controller_state joint_trajectory_controller active"
    assert fix in nodes.tree.health.troubles["left"]
    nodes.simulator.hardware.inactive.clear()
    assert nodes.run(3, lambda: nodes.ready)


@pytest.mark.parametrize("action", ACTIONS)
def test_the_gripper_is_sent_the_action_that_it_serves(robot, action):
    pytest.importorskip("control_msgs")
    with SteppedGraph(robot[0], SCENE, robot[1], gripper_action=action) as nodes:
        set_off(nodes)
        assert result(nodes)["ok"]
        ((_, types),) = get_action_names_and_types(nodes.hosts["tree"].node)
    assert types == [f"control_msgs/action/{action}"]


def test_two_arms_with_the_same_joint_names_need_topics_of_their_own():
    bare = {f"devices.arms.{arm}.joint_prefix": "" for arm in ("left", "right")}
    with pytest.raises(LamiError, match="its own joint_prefix or joint_states"):
        joints_by_arm(Profile(None, overrides=bare))
    assert joints_by_arm(kinova(both=True))["right"].wiring.joint_states == "right/joint_states"
