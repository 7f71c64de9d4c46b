"""A trajectory controller's own state: whether it is active, its setpoint, and whether it gave up.

Its command topic tells none of this. An inactive controller subscribes and drops what it gets, and
at a violated path tolerance it only holds, until the next message.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from lami_bt.clock import Clock
from lami_bt.ros import topics
from lami_bt.ros.heartbeat import Heartbeat
from lami_bt.scene.objects import Array

SILENT_S = 1.0
STEP_RAD = 0.01  # the least path tolerance that is noticed

if find_spec("control_msgs"):
    from control_msgs.msg import JointTrajectoryControllerState as State
else:  # Then only our simulator sends it: a trajectory of two points, reference and feedback.
    State = JointTrajectory


def topic(controller: str, type_: Any = State) -> topics.Topic:
    return topics.Topic(f"{controller}/controller_state", type_, topics.LATEST)


def encode(names: Sequence[str], setpoint: tuple[Array, Array], measured: Array) -> Any:
    positions, velocities = (values.tolist() for values in setpoint)
    reference = JointTrajectoryPoint(positions=positions, velocities=velocities)
    feedback = JointTrajectoryPoint(positions=measured.tolist())
    if State is JointTrajectory:
        return State(joint_names=list(names), points=[reference, feedback])
    return State(joint_names=list(names), reference=reference, feedback=feedback)


class ControllerState:
    """A controller that offers no state is taken to be active, and never to give up."""

    def __init__(self, node: Node, controller: str, names: Sequence[str], clock: Clock) -> None:
        self._node, self._controller, self._names = node, controller, names
        self._heartbeat = Heartbeat(controller, clock, SILENT_S)
        self._subscribed = False
        self.setpoint: Array | None = None
        self._error = np.zeros(len(names))
        self.gave_up = False  # until its reader resets it

    @property
    def active(self) -> bool:
        """It has its publisher once it is configured, but publishes only while it is active."""
        if self._heartbeat.age_s <= SILENT_S:
            return True
        self.setpoint = None
        offered = topics.published_type(self._node, topic(self._controller).name)
        types = {type_.__name__: type_ for type_ in (State, JointTrajectory)}
        if offered in types and not self._subscribed:
            topic(self._controller, types[offered]).subscribe(self._node, self._take)
            self._subscribed = True
        return offered not in types

    def _take(self, message: Any) -> None:
        self._heartbeat.beat()
        stand_in = isinstance(message, JointTrajectory)
        try:
            reference, feedback = (
                message.points if stand_in else (message.reference, message.feedback)
            )
            order = [message.joint_names.index(name) for name in self._names]
            setpoint, measured = (np.array(p.positions)[order] for p in (reference, feedback))
        except (ValueError, IndexError):  # It has other joints, or no trajectory yet.
            return
        if not np.isfinite([setpoint, measured]).all():
            return
        if self.setpoint is not None and not any(reference.velocities):
            # Giving up, it drops its setpoint back onto the joints, and rests there.
            back, error = _shortest(self.setpoint - setpoint), self._error
            lagged = np.abs(error).max() > STEP_RAD
            self.gave_up |= bool(lagged and np.linalg.norm(back - error) < np.linalg.norm(back))
        self.setpoint, self._error = setpoint, _shortest(setpoint - measured)


def _shortest(angles: Array) -> Array:
    wrapped: Array = (angles + np.pi) % (2 * np.pi) - np.pi
    return wrapped
