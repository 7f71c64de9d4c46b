"""A head without hardware: it goes where it is told within its limits, and says where it is."""

import math

from sensor_msgs.msg import JointState

from lami_bt.ros import topics
from lami_bt.ros.host import Host

PERIOD_S = 0.05


def run(host: Host) -> None:
    joints = host.profile().settings.robot.head.joints
    angles_rad = {name: math.radians(joint.rest) for name, joint in joints.items()}
    publisher = topics.HEAD_STATE.publisher(host.node)

    def move(command: JointState) -> None:
        for name, angle in zip(command.name, command.position, strict=False):
            if name in joints and math.isfinite(angle):
                angles_rad[name] = math.radians(joints[name].clamp(math.degrees(angle)))

    def report() -> None:
        state = JointState(name=[*angles_rad], position=[*angles_rad.values()])
        state.header.stamp = host.node.get_clock().now().to_msg()
        publisher.publish(state)

    topics.HEAD_COMMAND.subscribe(host.node, move)
    host.every(PERIOD_S, report)
