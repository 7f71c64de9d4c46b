"""The whole graph with no hardware: tree, simulator, head and voice."""

from lami_bt.ros.launching import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=True)
