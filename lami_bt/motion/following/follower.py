"""Cuts a path into windows. Each goes on for a moment, and then brakes along the path."""

import math
from dataclasses import dataclass

import numpy as np

from lami_bt.motion.following.path import SAMPLE_S, Path, hermite
from lami_bt.scene.objects import Array

MAX_WINDOW_S = 0.45

# How many samples a window goes on for before it brakes: as many as still let it end at rest.
_GOING_ON = (5, 3, 1, 0)
_SAME_TIME_S = 1e-6
_REJOIN_SAMPLES = 1000


@dataclass(frozen=True)
class Window:
    """The piece of a path that an arm's controller is sent.

    Replaces the window before it. It ends at rest, so the arm stops if no other follows.

    Between samples the arm follows cubic Hermite curves, as a trajectory controller does.
    """

    times: Array  # (n,) seconds from when it is sent: 0 first, MAX_WINDOW_S at most
    positions: Array  # (n, joints)
    velocities: Array  # (n, joints); the last row is zero

    @classmethod
    def standing(cls, joints: Array) -> "Window":
        return cls(np.array([0.0, SAMPLE_S]), np.array([joints] * 2), np.zeros((2, len(joints))))


class Follower:
    """Knows where the arm is from the windows that it has handed out, however late it is called."""

    def __init__(self, path: Path, start_s: float = 0.0) -> None:
        self.path = path
        self._places, self._rates = [start_s], [0.0]  # of the last window, one per sample
        self._first_at = 0.0  # the time of the first of those
        self._window: Window | None = None
        self._sent_at = 0.0

    def state(self, now: float) -> tuple[float, float]:
        """The place on the path in seconds, and the rate, at the next sample from `now` on."""
        index = min(self._next_sample(now), len(self._places) - 1)
        return self._places[index], self._rates[index]

    def resting(self, now: float) -> bool:
        return self._window is None or now - self._sent_at >= self._window.times[-1] - _SAME_TIME_S

    def arrived(self, now: float) -> bool:
        return self._places[-1] >= self.path.seconds and self.resting(now)

    def joints(self, now: float) -> Array:
        """Where the arm should be, to within a sample."""
        if self._window is None:
            return self.path.sample(np.array(self._places))[0].ravel()
        index = int(self._window.times.searchsorted(now - self._sent_at - _SAME_TIME_S))
        joints: Array = self._window.positions[min(index, len(self._window.times) - 1)]
        return joints

    def rejoin(self, joints: Array, within_rad: float) -> bool:
        """Lost windows have left the arm short of its goal. Go on from there, if on the path."""
        end_s = self._places[-1]
        places = np.linspace(max(end_s - MAX_WINDOW_S, 0.0), end_s, _REJOIN_SAMPLES)
        away = np.abs(self.path.sample(places)[0] - joints).max(axis=1)
        if away.min() > within_rad:
            return False
        self._places, self._rates, self._window = [float(places[away.argmin()])], [0.0], None
        return True

    def advance(self, now: float, goal: float) -> Window | None:
        """The window that heads for the rate `goal`; None if the last one is to play out."""
        place, rate = self.state(now)
        goal = min(goal, self.path.top_rate)
        lead_s = 0.0
        if self.resting(now):
            if goal <= 0.0 or place >= self.path.seconds:
                return None
            if place == 0.0:
                rate = goal  # the path itself starts from rest
        else:
            # Samples keep their times from window to window, so that the curves join exactly.
            lead_s = self._first_at + self._next_sample(now) * SAMPLE_S - now
        most = int((MAX_WINDOW_S - lead_s) / SAMPLE_S)
        for going_on in _GOING_ON:
            places, rates = self._roll_out(place, rate, goal, going_on, most)
            if rates[-1] == 0.0:
                return self._send(now, lead_s, places, rates)
        return None

    def _next_sample(self, now: float) -> int:
        return max(0, math.ceil((now - self._first_at - _SAME_TIME_S) / SAMPLE_S))

    def _roll_out(
        self, place: float, rate: float, goal: float, going_on: int, most: int
    ) -> tuple[list[float], list[float]]:
        places, rates = [place], [rate]
        for sample in range(most):
            following = self.path.next_rate(place, rate, goal if sample < going_on else 0.0)
            place += (rate + following) * SAMPLE_S / 2
            rate = 0.0 if place >= self.path.seconds - 1e-9 else following
            if rate == 0.0 and following > 0.0:
                place = self.path.seconds
            places.append(min(place, self.path.seconds))
            rates.append(rate)
            if rate == 0.0:
                break
        return places, rates

    def _send(self, now: float, lead_s: float, places: list[float], rates: list[float]) -> Window:
        times: Array = np.arange(len(places), dtype=np.float64) * SAMPLE_S
        positions, velocities = self.path.sample(np.array(places))
        velocities *= np.array(rates)[:, None]
        if lead_s > _SAME_TIME_S and (last := self._window):
            at = np.array([now - self._sent_at])
            position, velocity = hermite(last.times, last.positions, last.velocities, at)
            times = np.concatenate([[0.0], times + lead_s])
            positions = np.concatenate([position, positions])
            velocities = np.concatenate([velocity, velocities])
        self._places, self._rates, self._first_at = places, rates, now + lead_s
        self._window, self._sent_at = Window(times, positions, velocities), now
        return self._window
