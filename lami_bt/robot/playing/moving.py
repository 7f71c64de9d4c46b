"""Plays a path."""

from lami_bt.motion.following.follower import Follower
from lami_bt.motion.following.pace import Meeting
from lami_bt.motion.plan import Trajectory
from lami_bt.robot.playing.activity import Activity, Moment, Setback
from lami_bt.robot.playing.arm import Arm

ARRIVES_WITHIN_S = 1.0


class Moving(Activity):
    def __init__(self, arm: Arm, trajectory: Trajectory, meeting: Meeting | None) -> None:
        self._arm = arm
        path, self._pace = arm.prepare(trajectory, meeting)
        self._follower = Follower(path)
        self._overdue_s = 0.0

    def step(self, moment: Moment) -> None:
        if moment.go and self._follower.arrived(moment.now):
            self._overdue_s += moment.seconds
        if self._arm.lags(self._follower, moment.now) or self._overdue_s > ARRIVES_WITHIN_S:
            self.setback = Setback("tracking_error", self._arm.name)
        rate, self.hold = 0.0, None
        if moment.go and not self.setback:
            permit = self._pace.permit(moment.bodies, *self._follower.state(moment.now))
            rate, self.hold = permit.rate, permit if permit.person else None
        self._arm.drive(self._follower, moment.now, rate)

    def done(self, now: float) -> bool:
        """Not by the clock alone: the fingers must not open above where they should."""
        return self._follower.arrived(now) and self._arm.is_there(self._follower, now)

    def settled(self, now: float) -> bool:
        return self._follower.resting(now)
