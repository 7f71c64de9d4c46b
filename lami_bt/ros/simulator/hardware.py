"""The simulated arms behind the topics of ros2_control, which take trajectories as it does.

This is its behaviour with the defaults of Jazzy, and `interpolate_from_desired_state` on.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from rclpy.action import ActionServer
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from lami_bt.app.profile import Profile
from lami_bt.motion.following.follower import Window
from lami_bt.ros import topics
from lami_bt.ros.controllers import joints_by_arm
from lami_bt.ros.host import Host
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
        self._publisher = topics.JOINT_STATES.publisher(host.node)
        for arm, joints in self._joints.items():
            wiring = joints.wiring
            topics.trajectory(wiring.controller).subscribe(host.node, partial(self._follow, arm))
            if wiring.gripper == "trajectory":
                topic = topics.trajectory(wiring.gripper_controller)
                topic.subscribe(host.node, partial(self._grip, arm))
            else:
                self._serve_gripper(arm)

    def publish(self) -> None:
        state = JointState()
        state.header.stamp = self._host.node.get_clock().now().to_msg()
        names, positions = [], []
        for arm, joints in self._joints.items():
            reading = self._arms.read(arm)
            names += [*joints.names, joints.wiring.gripper_joint]
            positions += [*reading.joints.tolist(), joints.gripper_position(reading.opening_m)]
        state.name, state.position = names, positions
        self._publisher.publish(state)

    def _follow(self, arm: str, message: JointTrajectory) -> None:
        names = self._joints[arm].names
        if self._accepts(arm, message, names):
            now, sent = self._now(), self._arms.windows.get(arm)
            state = (
                sent.sample(now) if sent else (self._arms.read(arm).joints, np.zeros(len(names)))
            )
            self._arms.follow(arm, as_window(message, names, self._ros_now_s(), state))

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
        with suppress(ImportError):  # The tree's node names the missing package.
            from control_msgs.action import GripperCommand

            def execute(goal: Any) -> Any:
                self._arms.grip(arm, self._joints[arm].opening_m(goal.request.command.position))
                goal.succeed()
                return GripperCommand.Result()

            name = f"{self._joints[arm].wiring.gripper_controller}/gripper_cmd"
            ActionServer(self._host.node, GripperCommand, name, execute)

    def _ros_now_s(self) -> float:
        return float(self._host.node.get_clock().now().nanoseconds * 1e-9)
