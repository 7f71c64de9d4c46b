"""Plays a path."""

from lami_bt.motion.following.follower import Follower
from lami_bt.motion.following.pace import Meeting
from lami_bt.motion.plan import Trajectory
from lami_bt.robot.playing.activity import Activity, Moment, Setback
from lami_bt.robot.playing.arm import Arm


class Moving(Activity):
    def __init__(self, arm: Arm, trajectory: Trajectory, meeting: Meeting | None) -> None:
        self._arm = arm
        path, self._pace = arm.prepare(trajectory, meeting)
        self._follower = Follower(path)

    def step(self, moment: Moment) -> None:
        if self._arm.lags(self._follower, moment.now):
            self.setback = Setback("tracking_error", self._arm.name)
        rate, self.hold = 0.0, None
        if moment.go and not self.setback:
            permit = self._pace.permit(moment.bodies, *self._follower.state(moment.now))
            rate, self.hold = permit.rate, permit if permit.person else None
        self._arm.drive(self._follower, moment.now, rate)

    def done(self, now: float) -> bool:
        return self._follower.arrived(now)

    def settled(self, now: float) -> bool:
        return self._follower.resting(now)
