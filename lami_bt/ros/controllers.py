"""One arm under ros2_control: its joints' names, its trajectories and its gripper's goals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from builtin_interfaces.msg import Duration
from rclpy.action import ActionClient
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from lami_bt.app.profile import Profile
from lami_bt.app.settings import ArmWiring
from lami_bt.errors import LamiError
from lami_bt.motion.following.follower import Window
from lami_bt.ros import topics
from lami_bt.ros.topics import Outlet

# The controller steps to a point at time 0, but blends from its own state to a later one. So the
# window's first samples are left out, and a late message bends the path instead of jerking the arm.
BLEND_S = 0.05

TRAVEL_S = 0.3


@dataclass(frozen=True)
class Joints:
    """One arm's joints by their names under ros2_control."""

    wiring: ArmWiring
    names: tuple[str, ...]
    max_opening_m: float
    _span: float  # of the gripper's joint, from closed to open

    def gripper_position(self, opening_m: float) -> float:
        return self.wiring.gripper_closed + self._span * opening_m / self.max_opening_m

    def opening_m(self, gripper_position: float) -> float:
        return (gripper_position - self.wiring.gripper_closed) / self._span * self.max_opening_m


def joints_by_arm(profile: Profile) -> dict[str, Joints]:
    kinematics, devices = profile.kinematics, profile.settings.devices
    if unknown := set(devices.arms) - set(kinematics.arms):
        raise LamiError(
            f"devices.arms: No arm {min(unknown)}. There are: {', '.join(kinematics.arms)}."
        )
    arms = {}
    for arm in kinematics.arms:
        wiring, opening_m = devices.arm(arm), kinematics.max_opening_m(arm)
        span = (
            opening_m if wiring.gripper_open is None else wiring.gripper_open
        ) - wiring.gripper_closed
        if not span:
            raise LamiError(f"devices.arms.{arm}: gripper_open and gripper_closed must differ.")
        names = tuple(wiring.joint_prefix + name for name in kinematics.joint_names(arm))
        arms[arm] = Joints(wiring, names, opening_m, span)
    return arms


def from_window(joint_names: Sequence[str], window: Window, late_s: float = 0.0) -> JointTrajectory:
    """The stamp stays zero, which means "on arrival", so the hosts' clocks need not agree.

    `late_s` of the window have passed already. Sending those would pull the arm backwards.
    """
    times = window.times - late_s
    first = min(int(times.searchsorted(BLEND_S)), len(times) - 1)
    rows = (times[first:], window.positions[first:], window.velocities[first:])
    points = [
        point(max(seconds, BLEND_S), positions, velocities)
        for seconds, positions, velocities in zip(*(row.tolist() for row in rows), strict=True)
    ]
    return JointTrajectory(joint_names=list(joint_names), points=points)


def point(seconds: float, positions: list[float], velocities: list[float]) -> JointTrajectoryPoint:
    whole, nanoseconds = divmod(round(seconds * 1e9), 10**9)
    time = Duration(sec=whole, nanosec=nanoseconds)
    return JointTrajectoryPoint(positions=positions, velocities=velocities, time_from_start=time)


class GripperClient(Protocol):
    """Sends a gripper its goal. How far it has got is read from `joint_states` either way."""

    @property
    def heard(self) -> bool: ...

    def send(self, position: float) -> None: ...

    def forget(self) -> None: ...


def connect(node: Node, wiring: ArmWiring) -> GripperClient:
    return (_ByAction if wiring.gripper == "action" else _ByTrajectory)(node, wiring)


class _ByTrajectory(Outlet):
    def __init__(self, node: Node, wiring: ArmWiring) -> None:
        super().__init__(node, topics.trajectory(wiring.gripper_controller))
        self._joint = wiring.gripper_joint

    def send(self, position: float) -> None:
        points = [point(TRAVEL_S, [position], [0.0])]
        self.publish(JointTrajectory(joint_names=[self._joint], points=points))


class _ByAction:
    """The result is not awaited: the controller may abort a goal that closes on an object."""

    def __init__(self, node: Node, wiring: ArmWiring) -> None:
        try:
            from control_msgs.action import GripperCommand
        except ImportError:
            raise LamiError(
                "gripper: action needs the ROS package control_msgs. Install it."
            ) from None
        self._node, self._wiring, self._action = node, wiring, GripperCommand
        self._client = self._connect()

    @property
    def heard(self) -> bool:
        return bool(self._client.server_is_ready())

    def send(self, position: float) -> None:
        goal = self._action.Goal()
        goal.command.position, goal.command.max_effort = position, self._wiring.gripper_effort
        self._client.send_goal_async(goal)

    def forget(self) -> None:
        self._client.destroy()
        self._client = self._connect()

    def _connect(self) -> ActionClient:
        name = f"{self._wiring.gripper_controller}/gripper_cmd"
        return ActionClient(self._node, self._action, name)
