"""Tree, head and voice. Start the arms' ros2_control and your perception beside it."""

from lami_bt.ros.launching import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=False)
