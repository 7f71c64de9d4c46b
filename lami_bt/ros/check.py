"""`lami check` for arms under ros2_control. It only listens."""

import time

import rclpy
from rclpy.signals import SignalHandlerOptions

from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S, Clock
from lami_bt.hardware.device import Check
from lami_bt.ros.arms import RosArms
from lami_bt.ros.host import Host

PATIENCE_S = 8.0
SETTLES_S = 0.5  # A controller's topics are not all discovered at once.


def check_arms(profile: Profile) -> list[Check]:
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        host, clock, began = Host("lami_check"), Clock(), time.monotonic()
        arms, well_since = RosArms(host, profile, clock).arms, 0.0
        while clock.now < min(PATIENCE_S, well_since + SETTLES_S):
            clock.now = time.monotonic() - began
            host.take_messages(TICK_S)
            troubles = {name: arm.trouble() for name, arm in arms.items()}
            well_since = clock.now if any(troubles.values()) else well_since
    finally:
        rclpy.try_shutdown()
    checks = []
    for name, arm in arms.items():
        well = "Its joints are reported, and its controllers listen."
        checks.append(
            Check("failed" if troubles[name] else "ok", f"{name}: {troubles[name] or well}")
        )
        if "gripper_effort" in arm.wiring.model_fields_set:
            ignored = "A position controller ignores gripper_effort. Set the force in its driver."
            checks.append(Check("warning", f"{name}: {ignored}"))
    return checks
