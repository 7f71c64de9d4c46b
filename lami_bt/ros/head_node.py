"""The head's node: the profile's head, or else one that simply goes where it is told."""

import math
from collections.abc import Callable

from sensor_msgs.msg import JointState
from std_msgs.msg import Float64MultiArray

from lami_bt.app.devices import Devices
from lami_bt.hardware.head.reachy import ReachyHead
from lami_bt.hardware.head.sounds import SoundDirection
from lami_bt.ros import topics
from lami_bt.ros.health import DeviceReport
from lami_bt.ros.host import Host
from lami_bt.sim.devices import SimHead

PERIOD_S = 0.05
SOUND = topics.Topic("head/sound", Float64MultiArray, topics.EVERY)  # a SoundDirection's two angles


def subscribe_to_sounds(host: Host, take: Callable[[SoundDirection], None]) -> None:
    def receive(message: Float64MultiArray) -> None:
        if len(message.data) == 2 and all(map(math.isfinite, message.data)):
            take(SoundDirection(*message.data))

    SOUND.subscribe(host.node, receive)


def run(host: Host) -> None:
    profile = host.profile()
    joints = profile.settings.robot.head.joints
    publisher = topics.HEAD_STATE.publisher(host.node)
    sounds = SOUND.publisher(host.node)
    with Devices(profile) as devices:
        device = devices.open_head()
        head = device or SimHead()
        report = DeviceReport(host, "head", device) if device else None
        goals_rad = {name: math.radians(joint.rest) for name, joint in joints.items()}
        head.move(goals_rad)

        def move(command: JointState) -> None:
            for name, angle in zip(command.name, command.position, strict=False):
                if name in joints and math.isfinite(angle):
                    goals_rad[name] = math.radians(joints[name].clamp(math.degrees(angle)))
            head.move(dict(goals_rad))

        def publish() -> None:
            for heard in head.sounds() if isinstance(head, ReachyHead) else ():
                sounds.publish(Float64MultiArray(data=[heard.pan_rad, heard.from_left_rad]))
            if report is None or report.works():
                angles_rad = head.angles_rad
                state = JointState(name=[*angles_rad], position=[*angles_rad.values()])
                state.header.stamp = host.node.get_clock().now().to_msg()
                publisher.publish(state)

        topics.HEAD_COMMAND.subscribe(host.node, move)
        host.every(PERIOD_S, publish)
