"""The simulated arms behind the topics of ros2_control, which take trajectories as it does.

This is its behaviour with the defaults of Jazzy, and `interpolate_from_desired_state` on. Endless
joints are reported wrapped to ±π, as by ros2_kortex.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from rclpy.action import ActionServer
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from lami_bt.app.profile import Profile
from lami_bt.motion.following.follower import Window
from lami_bt.ros import controller_state, topics
from lami_bt.ros.controllers import joints_by_arm
from lami_bt.ros.grippers import action_name, action_types
from lami_bt.ros.host import Host
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Array
from lami_bt.sim.arms import SimArms

AT_REST = float(np.finfo(np.float32).eps)


def rejection(message: JointTrajectory, joints: Sequence[str], ros_now_s: float) -> str | None:
    """A rejected trajectory leaves the old one running."""
    points, count = message.points, len(message.joint_names)
    if sorted(message.joint_names) != sorted(joints):
        return f"The joints must be {', '.join(joints)}."
    if not points:
        return "It has no points."
    times = [seconds(point.time_from_start) for point in points]
    stamp = seconds(message.header.stamp)
    if stamp and stamp + times[-1] < ros_now_s:
        return "It ends in the past."
    if any(abs(velocity) > AT_REST for velocity in points[-1].velocities):
        return "Its last point is not at rest."
    if any(np.diff(times) <= 0):
        return "Its times do not rise."
    for point in points:
        optional = {len(point.velocities), len(point.accelerations)}
        if len(point.positions) != count or not optional <= {0, count} or point.effort:
            return "A point needs one position per joint, and no effort."
    return None


def as_window(
    message: JointTrajectory, joints: Sequence[str], ros_now_s: float, state: tuple[Array, Array]
) -> Window:
    """From the present `state` to a first point that lies ahead. To one that does not, it steps."""
    order = [list(message.joint_names).index(name) for name in joints]
    stamp = seconds(message.header.stamp)
    times = np.array([seconds(point.time_from_start) for point in message.points])
    times += stamp - ros_now_s if stamp else 0.0
    positions = np.array([point.positions for point in message.points])[:, order]
    still = [0.0] * len(joints)
    velocities = np.array([list(point.velocities) or still for point in message.points])[:, order]
    if times[0] > 0:
        times = np.concatenate([[0.0], times])
        positions, velocities = np.vstack([state[0], positions]), np.vstack([state[1], velocities])
    return Window(times, positions, velocities)


def seconds(time: Any) -> float:
    return float(time.sec + time.nanosec * 1e-9)


class Hardware:
    """The simulated arms behind the topics of their ros2_control controllers."""

    def __init__(
        self, host: Host, profile: Profile, arms: SimArms, now: Callable[[], float]
    ) -> None:
        """`now` brings the simulation's clock up to the moment, and returns it."""
        self._host, self._arms, self._now = host, arms, now
        self._joints = joints_by_arm(profile)
        self.inactive = set(self._joints if host.parameter("inactive", False) else ())
        self.path_tolerance_rad = host.parameter("path_tolerance", 0.0)  # 0 is none
        self._following: set[str] = set()
        self._joint_states = {
            name: topics.joint_states(name).publisher(host.node)
            for name in {joints.wiring.joint_states for joints in self._joints.values()}
        }
        self._states = {}
        for arm, joints in self._joints.items():
            wiring = joints.wiring
            self._states[arm] = controller_state.topic(wiring.controller).publisher(host.node)
            topics.trajectory(wiring.controller).subscribe(host.node, partial(self._follow, arm))
            if wiring.gripper == "trajectory":
                topic = topics.trajectory(wiring.gripper_controller)
                topic.subscribe(host.node, partial(self._grip, arm))
            else:
                self._serve_gripper(arm)

    def step(self) -> None:
        """At a violated path tolerance a controller holds where the arm is, and tells nobody."""
        for arm in [*self._following] if self.path_tolerance_rad else ():
            setpoint, measured = self._arms.setpoint(arm)[0], self.measured(arm)
            error = self._joints[arm].limits.nearest_turn(setpoint, measured) - measured
            if np.abs(error).max() > self.path_tolerance_rad:
                self._host.warn(arm, "Its path tolerance is violated, so it holds.")
                self._arms.follow(arm, Window.standing(measured))
                self._following.discard(arm)

    def publish(self) -> None:
        positions: dict[str, dict[str, float]] = defaultdict(dict)
        for arm, joints in self._joints.items():
            measured, opening_m = self.measured(arm), self._arms.read(arm).opening_m
            named = positions[joints.wiring.joint_states]
            named.update(zip(joints.names, measured.tolist(), strict=True))
            named[joints.wiring.gripper_joint] = joints.gripper_position(opening_m)
            if arm not in self.inactive:
                state = controller_state.encode(joints.names, self._arms.setpoint(arm), measured)
                self._states[arm].publish(state)
        for topic, named in positions.items():
            message = JointState(name=[*named], position=[*named.values()])
            message.header.stamp = self._host.node.get_clock().now().to_msg()
            self._joint_states[topic].publish(message)

    def measured(self, arm: str) -> Array:
        return self._joints[arm].limits.nearest_turn(self._arms.read(arm).joints, 0.0)

    def _follow(self, arm: str, message: JointTrajectory) -> None:
        """An endless joint takes the short way to the first point."""
        names, limits = self._joints[arm].names, self._joints[arm].limits
        if self._accepts(arm, message, names) and arm not in self.inactive:
            self._now()
            window = as_window(message, names, self._ros_now_s(), self._arms.setpoint(arm))
            start, first = window.positions[0], window.positions[-len(message.points)]
            start[:] = limits.nearest_turn(start, first)
            self._arms.follow(arm, window)
            self._following.add(arm)

    def _grip(self, arm: str, message: JointTrajectory) -> None:
        joints = self._joints[arm]
        if self._accepts(f"{arm} gripper", message, (joints.wiring.gripper_joint,)):
            self._arms.grip(arm, joints.opening_m(message.points[-1].positions[0]))

    def _accepts(self, what: str, message: JointTrajectory, names: tuple[str, ...]) -> bool:
        reason = rejection(message, names, self._ros_now_s())
        if reason is None and not np.isfinite([p.positions for p in message.points]).all():
            reason = "A position is not a number."  # The real one would take it.
        if reason:
            self._host.warn(f"Rejected a trajectory for {what}", reason)
        return reason is None

    def _serve_gripper(self, arm: str) -> None:
        """It answers at once, and not when the fingers have arrived."""
        joints, types = self._joints[arm], action_types()
        wanted = self._host.parameter("gripper_action", next(iter(types)))
        action = types[resolve(wanted, types, "gripper_action")]

        def execute(goal: Any) -> Any:
            (position,) = np.atleast_1d(goal.request.command.position)
            self._arms.grip(arm, joints.opening_m(float(position)))
            goal.succeed()
            return action.Result()

        ActionServer(self._host.node, action, action_name(joints.wiring), execute)

    def _ros_now_s(self) -> float:
        return float(self._host.node.get_clock().now().nanoseconds * 1e-9)
