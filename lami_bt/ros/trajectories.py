"""A follower's window as a message for ros2_control's joint_trajectory_controller."""

from collections.abc import Sequence

from builtin_interfaces.msg import Duration
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from lami_bt.motion.window import Window

# The controller steps to a point at time 0, but blends from its own state to a later one. So the
# window's first samples are left out, and a late message bends the path instead of jerking the arm.
BLEND_S = 0.05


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
