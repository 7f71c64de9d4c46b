"""Takes a trajectory as ros2_control's joint_trajectory_controller does, or says why not.

This is its behaviour with the defaults of Jazzy, and `interpolate_from_desired_state` on.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from trajectory_msgs.msg import JointTrajectory

from lami_bt.motion.window import Window
from lami_bt.scene.objects import Array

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
