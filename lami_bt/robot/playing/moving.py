"""Plays a path."""

from lami_bt.motion.following.follower import Follower
from lami_bt.motion.following.pace import Meeting
from lami_bt.motion.plan import FINGERS_ROOM_S, Move
from lami_bt.motion.window import MAX_WINDOW_S
from lami_bt.robot.playing.activity import ExecutionFailure, Moment, RunningStep
from lami_bt.robot.playing.arm import ControlledArm
from lami_bt.robot.playing.fingers import MovingFingers

ARRIVES_WITHIN_S = 1.0


class Moving(RunningStep):
    def __init__(self, arm: ControlledArm, step: Move, meeting: Meeting | None) -> None:
        self._arm = arm
        path, self._limiter = arm.prepare(step.trajectory, meeting)
        self._follower = Follower(path)
        self._fingers = None if step.opening_m is None else MovingFingers(arm, step.opening_m)
        self._overdue_s = 0.0

    def step(self, moment: Moment) -> None:
        if self._fingers:
            self._fingers.step(moment)
            self.failure = self.failure or self._fingers.failure
            self._fingers = None if self._fingers.done(moment.now) else self._fingers
        elif moment.go and self._follower.arrived(moment.now):
            self._overdue_s += moment.seconds
        if self._arm.lags(self._follower, moment.now) or self._overdue_s > ARRIVES_WITHIN_S:
            self.failure = ExecutionFailure("tracking_error", self._arm.name)
        rate, self.hold = 0.0, None
        if moment.go and not self.failure:
            place_s, rate = self._follower.state(moment.now)
            speed_limit = self._limiter.speed_limit(moment.bodies, place_s, rate)
            waits = self._fingers and place_s > FINGERS_ROOM_S - MAX_WINDOW_S
            rate, self.hold = (
                0.0 if waits else speed_limit.rate,
                speed_limit if speed_limit.person else None,
            )
        self._arm.drive(self._follower, moment.now, rate)

    def done(self, now: float) -> bool:
        """Not by the clock alone: the fingers must not open above where they should."""
        arrived = self._follower.arrived(now) and not self._fingers
        return arrived and self._arm.is_there(self._follower, now)

    def settled(self, now: float) -> bool:
        return self._follower.resting(now) and (not self._fingers or self._fingers.settled(now))
