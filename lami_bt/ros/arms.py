"""The Arms port over ros2_control: trajectories out, `joint_states` in."""

import math
import time
from collections.abc import Mapping

import numpy as np
from sensor_msgs.msg import JointState

from lami_bt.app.profile import Profile
from lami_bt.clock import Clock
from lami_bt.motion.following.follower import Window
from lami_bt.robot.ports import ArmReading
from lami_bt.ros import topics
from lami_bt.ros.controllers import Joints, connect, from_window, joints_by_arm
from lami_bt.ros.heartbeat import Heartbeat
from lami_bt.ros.host import Host
from lami_bt.ros.topics import Outlet
from lami_bt.scene.objects import Array

STILL_M = 0.0005
STILL_FOR_S = 0.1  # fingers that have not moved for this long have stopped
SETS_OFF_S = 1.0  # the longest that a gripper may take to start


class RosArm:
    def __init__(
        self, host: Host, heartbeat: Heartbeat, joints: Joints, rest: Array, clock: Clock
    ) -> None:
        self.heartbeat, self._joints, self._clock = heartbeat, joints, clock
        self._outlet = Outlet(host.node, topics.trajectory(joints.wiring.controller))
        self._gripper = connect(host.node, joints.wiring)
        self._positions, self._opening_m = rest, math.nan
        self._moving_until = self._fingers_seen_at = -math.inf
        self._cut_off = False

    @property
    def connected(self) -> bool:
        """Its states come in, and both of its controllers listen."""
        reports = self.heartbeat.last_at is not None and not self.heartbeat.lost
        if self.heartbeat.lost and not self._cut_off:
            self._outlet.forget()
            self._gripper.forget()
        self._cut_off = self.heartbeat.lost
        return (
            reports
            and not math.isnan(self._opening_m)
            and self._outlet.heard
            and self._gripper.heard
        )

    def take(self, positions: Mapping[str, float]) -> None:
        """One message may hold the arm, its gripper or both."""
        joints, now = self._joints, self._clock.now
        if all(name in positions for name in joints.names):
            self._positions = np.array([positions[name] for name in joints.names])
            self.heartbeat.beat()
        if (position := positions.get(joints.wiring.gripper_joint)) is not None:
            opening_m, self._fingers_seen_at = joints.opening_m(position), now
            if not abs(opening_m - self._opening_m) <= STILL_M:
                self._opening_m, self._moving_until = opening_m, now + STILL_FOR_S

    def read(self) -> ArmReading:
        """The fingers have stopped only once a fresh state says so."""
        moving = self._fingers_seen_at < self._moving_until
        return ArmReading(self._positions.copy(), self._opening_m, moving, self.heartbeat.age_s)

    def follow(self, window: Window, late_s: float) -> None:
        if not self._cut_off:
            self._outlet.publish(from_window(self._joints.names, window, late_s))

    def grip(self, opening_m: float) -> None:
        self._gripper.send(self._joints.gripper_position(opening_m))
        if abs(opening_m - self._opening_m) > 2 * STILL_M:
            self._moving_until = self._clock.now + SETS_OFF_S


class RosArms:
    def __init__(self, host: Host, profile: Profile, clock: Clock) -> None:
        stale_s, kinematics = profile.settings.safety.stale_s, profile.kinematics
        self.arms = {
            arm: RosArm(host, Heartbeat(arm, clock, stale_s), joints, kinematics.rest(arm), clock)
            for arm, joints in joints_by_arm(profile).items()
        }
        self._clock, self._clock_began = clock, math.inf
        topics.JOINT_STATES.subscribe(host.node, self._take)

    def start(self) -> None:
        """From now on, the run's clock keeps pace with the wall clock."""
        self._clock_began = time.perf_counter() - self._clock.now

    def read(self, arm: str) -> ArmReading:
        return self.arms[arm].read()

    def follow(self, arm: str, window: Window) -> None:
        late_s = time.perf_counter() - self._clock_began - self._clock.now
        self.arms[arm].follow(window, max(late_s, 0.0))

    def grip(self, arm: str, opening_m: float) -> None:
        self.arms[arm].grip(opening_m)

    def _take(self, message: JointState) -> None:
        pairs = zip(message.name, message.position, strict=False)
        positions = {name: value for name, value in pairs if math.isfinite(value)}
        for arm in self.arms.values():
            arm.take(positions)
