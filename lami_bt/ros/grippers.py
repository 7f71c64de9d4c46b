"""Sends a gripper its goal. How far it has got is read from `joint_states`."""

from typing import Any, Protocol

from rclpy.action import ActionClient
from rclpy.node import Node
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from lami_bt.app.settings import ArmWiring
from lami_bt.errors import LamiError
from lami_bt.ros import topics
from lami_bt.ros.controllers import point
from lami_bt.ros.topics import Outlet

TRAVEL_S = 0.3
ACTIONS = ("ParallelGripperCommand", "GripperCommand")  # ros2_kortex from Jazzy on, and before


class GripperClient(Protocol):
    @property
    def heard(self) -> bool: ...

    def send(self, position: float) -> None: ...

    def forget(self) -> None: ...


def connect(node: Node, wiring: ArmWiring) -> GripperClient:
    return (_ByAction if wiring.gripper == "action" else _ByTrajectory)(node, wiring)


def action_name(wiring: ArmWiring) -> str:
    return f"{wiring.gripper_controller}/gripper_cmd"


def action_types() -> dict[str, Any]:
    """Those that this release of control_msgs has, the newest first."""
    try:
        from control_msgs import action
    except ImportError:
        raise LamiError("gripper: action needs the ROS package control_msgs. Install it.") from None
    return {name: getattr(action, name) for name in ACTIONS if hasattr(action, name)}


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
        self._node, self._wiring, self._types = node, wiring, action_types()
        self._action: Any = None
        self._client: ActionClient | None = None

    @property
    def heard(self) -> bool:
        """Both actions have the same name, so the server's feedback topic tells which it is."""
        if self._client and self._client.server_is_ready():
            return True
        name = action_name(self._wiring)
        feedback = topics.published_type(self._node, f"{name}/_action/feedback") or ""
        served = self._types.get(feedback.removesuffix("_FeedbackMessage"))
        if served and served is not self._action:
            self.forget()
            self._action, self._client = served, ActionClient(self._node, served, name)
        return False

    def send(self, position: float) -> None:
        if self._client is None:
            return
        goal, effort = self._action.Goal(), self._wiring.gripper_effort
        if isinstance(goal.command, JointState):
            joint = self._wiring.gripper_joint
            goal.command = JointState(name=[joint], position=[position], effort=[effort])
        else:
            goal.command.position, goal.command.max_effort = position, effort
        self._client.send_goal_async(goal)

    def forget(self) -> None:
        if self._client:
            self._client.destroy()
        self._action = self._client = None
