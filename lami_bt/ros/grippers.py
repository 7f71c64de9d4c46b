"""Sends a gripper its goal. How far it has got is read from `joint_states` either way."""

from typing import Protocol

from rclpy.action import ActionClient
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory

from lami_bt.app.wiring import ArmWiring
from lami_bt.errors import LamiError
from lami_bt.ros import topics
from lami_bt.ros.outlet import Outlet
from lami_bt.ros.trajectories import point

TRAVEL_S = 0.3


class GripperClient(Protocol):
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
