"""One arm's joints by their names under ros2_control."""

from dataclasses import dataclass

from lami_bt.app.profile import Profile
from lami_bt.app.wiring import ArmWiring
from lami_bt.errors import LamiError


@dataclass(frozen=True)
class Joints:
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
