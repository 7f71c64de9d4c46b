"""One arm under ros2_control: its joints' names and its trajectories."""

from collections.abc import Sequence
from dataclasses import dataclass

from builtin_interfaces.msg import Duration
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from lami_bt.app.profile import Profile
from lami_bt.app.settings import ArmWiring
from lami_bt.errors import LamiError
from lami_bt.motion.following.follower import Window
from lami_bt.motion.kinematics import Limits

# The controller steps to a point at time 0, but blends from its own state to a later one. So the
# window's first samples are left out, and a late message bends the path instead of jerking the arm.
BLEND_S = 0.05


@dataclass(frozen=True)
class Joints:
    """One arm's joints by their names under ros2_control."""

    wiring: ArmWiring
    names: tuple[str, ...]
    limits: Limits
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
    arms: dict[str, Joints] = {}
    for arm in kinematics.arms:
        wiring, opening_m = devices.arm(arm), kinematics.max_opening_m(arm)
        span = (
            opening_m if wiring.gripper_open is None else wiring.gripper_open
        ) - wiring.gripper_closed
        if not span:
            raise LamiError(f"devices.arms.{arm}: gripper_open and gripper_closed must differ.")
        names = tuple(wiring.joint_prefix + name for name in kinematics.joint_names(arm))
        for other, taken in arms.items():
            if (taken.wiring.joint_states, taken.names) == (wiring.joint_states, names):
                raise LamiError(
                    f"devices.arms.{arm}: Its joints cannot be told from those of {other}. "
                    "Give each arm its own joint_prefix or joint_states."
                )
        arms[arm] = Joints(wiring, names, kinematics.limits(arm), opening_m, span)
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
