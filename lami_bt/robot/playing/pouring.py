"""Tilts a container for as long as the liquid needs. Whatever interrupts it, it is righted."""

import math
from dataclasses import dataclass

import numpy as np

from lami_bt.motion.following.follower import Follower
from lami_bt.motion.following.pace import Meeting
from lami_bt.motion.following.path import backwards
from lami_bt.motion.plan import Load, Pour
from lami_bt.robot.playing.activity import Activity, Moment, Setback
from lami_bt.robot.playing.arm import Arm
from lami_bt.scene.liquid import FLOW_M3_S, FULL_LEVEL, POURING_TILT_RAD

DRIPS_RAD = POURING_TILT_RAD - math.radians(5)
TURNING_S = 0.2  # lost in braking and setting off again
NEARLY_ALL = 0.85  # of the volume; the rest is not worth tilting again for


@dataclass
class Serving:
    """Outlives a plan, so that a pour that is planned afresh adds only what is missing."""

    wanted_m3: float
    poured_m3: float = 0.0


class Pouring(Activity):
    def __init__(
        self, arm: Arm, step: Pour, load: Load, serving: Serving, meeting: Meeting | None
    ) -> None:
        self._arm, self._target, self._serving = arm, step.target, serving
        self._axis = load.tool_from_object[:3, 2]
        self._down, self._down_pace = arm.prepare(step.tilt, meeting)
        self._up, self._up_pace = arm.prepare(backwards(step.tilt), meeting)
        sweep = self._down_pace.sweep
        upright = np.minimum.accumulate(sweep.tool_poses[:, 2, :3] @ self._axis)
        places = np.arange(len(upright)) * sweep.stretch_s
        self._flows_from_s = float(np.interp(-math.cos(POURING_TILT_RAD), -upright, places))
        self._follower = Follower(self._up, self._up.seconds)
        self._turning = False

    def step(self, moment: Moment) -> None:
        upright = float(self._arm.tool_pose()[2, :3] @ self._axis)
        flows = upright <= math.cos(POURING_TILT_RAD)
        if flows:
            self._serving.poured_m3 += FLOW_M3_S * moment.seconds
        if self._serving.poured_m3 >= NEARLY_ALL * self._serving.wanted_m3:
            self.committed = True
        if self._arm.lags(self._follower, moment.now):
            self.setback = Setback("tracking_error", self._arm.name)
        self.hold = None

        if self.settled(moment.now) and moment.go and not (self.committed or self.setback):
            self.hold = self._down_pace.in_the_way(moment.bodies)
            if self.hold is None:
                self._follower, self._turning = Follower(self._down), False
        if self._follower.path is self._down:
            self._tilt(moment, flows)
        if self._follower.path is self._up and not self.settled(moment.now):
            self._right(moment, upright <= math.cos(DRIPS_RAD))

    def done(self, now: float) -> bool:
        return self.committed and self.settled(now)

    def settled(self, now: float) -> bool:
        return self._follower.path is self._up and self._follower.arrived(now)

    def _tilt(self, moment: Moment, flows: bool) -> None:
        place_s, rate = self._follower.state(moment.now)
        permit = self._down_pace.permit(moment.bodies, place_s, rate)
        self.hold = permit if permit.person else None
        if flows and self._enough(moment, place_s):
            self.committed = self._turning = True
        elif not flows and self._follower.arrived(moment.now):
            self.setback = Setback("tracking_error", self._arm.name)
        if not moment.go or self.hold or self.setback:
            self._turning = True
        # A small serving is crept up on: at full rate, too much would flow before it could turn.
        left_s = (self._serving.wanted_m3 - self._serving.poured_m3) / FLOW_M3_S
        gentle = max(left_s, 0.2) if place_s > self._flows_from_s - 0.3 and not flows else 1.0
        self._arm.drive(
            self._follower, moment.now, 0.0 if self._turning else min(permit.rate, gentle)
        )
        if self._turning and self._follower.resting(moment.now):
            self._follower = Follower(self._up, self._down.seconds - place_s)

    def _enough(self, moment: Moment, place_s: float) -> bool:
        """Counts what will still flow on the way back, at the speed that is allowed now."""
        end_s = self._up.seconds
        back_s = self._up_pace.urgent_seconds(
            moment.bodies, end_s - place_s, end_s - self._flows_from_s
        )
        if place_s < end_s:
            back_s += TURNING_S
        target = moment.scene.objects.get(self._target)
        full = target is not None and target.level >= FULL_LEVEL
        return full or self._serving.poured_m3 + FLOW_M3_S * back_s >= self._serving.wanted_m3

    def _right(self, moment: Moment, drips: bool) -> None:
        place_s, rate = self._follower.state(moment.now)
        permit = self._up_pace.permit(moment.bodies, place_s, rate)
        self.hold = permit if permit.person else self.hold
        goal = 0.0 if moment.stale else permit.rate
        if drips:
            goal = max(goal, self._up_pace.urgent_rate(moment.bodies, place_s))
        self._arm.drive(self._follower, moment.now, goal)
