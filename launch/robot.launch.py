"""The tree and the profile's devices. Start the arms' ros2_control beside it."""

from lami_bt.ros.launching import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=False)
