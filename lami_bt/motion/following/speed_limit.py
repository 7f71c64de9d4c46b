"""How fast an arm may move near people, looking far enough ahead to brake."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lami_bt.motion.following.bodies import Bodies, nearest_hand, separation
from lami_bt.motion.following.path import SAMPLE_S, Sweep
from lami_bt.motion.settings import SafetySettings
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array

FORESIGHT_S = 0.3  # an approaching part counts as being where it will be once the arm has stopped
RAMP_M = 0.1  # over which one speed changes into the next
CRAWL_M_S = 0.02  # anything slower is a hold

# The arm stays able to stop before a hand that sets off at this speed could get to it.
HAND_SPEED_M_S, NOTICING_S, QUICKEST_STOP_S = 1.0, 0.12, 0.18

EASING_PER_S = 1.4  # a fall of the rate that the joints can follow anywhere on a planned path
LOOKAHEAD_S = 1 / (2 * EASING_PER_S) + 2 * SAMPLE_S  # of the path


@dataclass(frozen=True)
class Allowance:
    """How fast the arm may move at a station of its path, given where people are."""

    speed_m_s: float
    stopping_s: float  # the longest that braking may take
    part: int | None = None  # the body part that makes the speed zero
    collides: bool = False  # even a bottle that still drips must wait


def passing_speeds(gaps_m: Array, safety: SafetySettings) -> Array:
    """The speeds at these distances from a still body part, short of a hold."""
    near = min(safety.near_speed_m_s, safety.max_speed_m_s)
    speeds = [min(safety.passing_speed_m_s, near), near, near, safety.max_speed_m_s]
    distances = [safety.stop_m, safety.stop_m + RAMP_M, safety.near_m, safety.near_m + RAMP_M / 2]
    allowed: Array = np.interp(gaps_m, distances, speeds)
    return allowed


def allowances(
    capsules: Array, bodies: Bodies, receiving: list[int], safety: SafetySettings
) -> list[Allowance]:
    """One for each station of (stations, n, 7). `receiving` lists the parts that may be met."""
    stations, links, _ = capsules.shape
    if not bodies.owners:
        return [Allowance(safety.max_speed_m_s, np.inf)] * stations
    gaps, directions = separation(capsules.reshape(-1, 7), bodies.capsules)
    gap = gaps.reshape(stations, links, -1).min(axis=1)

    top = safety.max_speed_m_s
    near = min(safety.near_speed_m_s, top)
    speed = passing_speeds(gap, safety)
    speed[gap < safety.passing_m] = 0.0
    speed[:, receiving] = np.maximum(speed[:, receiving], min(safety.meeting_speed_m_s, near))
    collides = gap < 0.0
    collides[:, receiving] = False

    if bodies.moving.any():
        closing = np.maximum(np.einsum("nmi,mi->nm", directions, bodies.velocities), 0.0)
        soon = (gaps - closing * FORESIGHT_S).reshape(stations, links, -1).min(axis=1)
        slow_m = min(safety.stop_m + 2 * RAMP_M, safety.near_m)
        distances = [safety.stop_m, slow_m, safety.near_m, safety.near_m + RAMP_M / 2]
        wary = np.interp(soon, distances, [0.0, near, near, top])
        wary[wary < CRAWL_M_S] = 0.0
        speed = np.where(bodies.moving, np.minimum(speed, wary), speed)
        collides |= bodies.moving & (soon < safety.passing_m) & (soon < gap - 0.02)

    stopping = np.maximum(gap.min(axis=1) / HAND_SPEED_M_S - NOTICING_S, QUICKEST_STOP_S)
    columns = speed.min(axis=1), stopping, speed.argmin(axis=1), collides.any(axis=1)
    return [
        Allowance(speed_m_s, stopping_s, None if speed_m_s else part, collision)
        for speed_m_s, stopping_s, part, collision in zip(
            *(column.tolist() for column in columns), strict=True
        )
    ]


@dataclass(frozen=True)
class Meeting:
    """The person's hand that is at this point may be met."""

    person: str
    at: Vec3
    within_m: float = 0.3


@dataclass(frozen=True)
class SpeedLimit:
    rate: float
    person: str | None = None  # who makes it zero
    receiving: bool = False  # it is only the receiving hand, coming or going


class SpeedLimiter:
    """The playback rate that the distance rule allows, looking far enough ahead to brake."""

    def __init__(self, sweep: Sweep, safety: SafetySettings, meeting: Meeting | None) -> None:
        self.sweep = sweep
        self._safety, self._meeting = safety, meeting
        self._bodies: Bodies | None = None
        self._receiving: list[int] = []
        self._known: dict[int, Allowance] = {}
        self._holding = False

    def speed_limit(self, bodies: Bodies, place_s: float, rate: float) -> SpeedLimit:
        """Once held, the arm waits until all that lies just ahead is free."""
        permitted = 1.0
        for index, ends in self._stretches(bodies, place_s, place_s + LOOKAHEAD_S):
            ahead_s = max(0.0, index * self.sweep.stretch_s - place_s - 2 * rate * SAMPLE_S)
            here = math.sqrt(self._rate(index, ends, 0.0) ** 2 + 2 * EASING_PER_S * ahead_s)
            if (hold := self._hold(bodies, ends)) and (self._holding or here <= rate + 0.1):
                self._holding = True
                return hold
            permitted = min(permitted, here)
        self._holding = False
        return SpeedLimit(permitted)

    def in_the_way(self, bodies: Bodies) -> SpeedLimit | None:
        """The hold that would come anywhere on the path."""
        holds = (self._hold(bodies, ends) for _, ends in self._stretches(bodies, 0.0, math.inf))
        return next(filter(None, holds), None)

    def collides(self, bodies: Bodies, place_s: float) -> bool:
        """Whether going on would touch somebody."""
        stretches = self._stretches(bodies, place_s, place_s + 2 * SAMPLE_S)
        return any(ends[1].collides for _, ends in stretches)

    def urgent_rate(self, bodies: Bodies, place_s: float) -> float:
        """For righting a bottle that flows, however near people are."""
        stretches = self._stretches(bodies, place_s, place_s + 2 * SAMPLE_S)
        return min(self._rate(i, ends, self._safety.meeting_speed_m_s) for i, ends in stretches)

    def urgent_seconds(self, bodies: Bodies, from_s: float, to_s: float) -> float:
        """How long that part of the path takes at the urgent rate."""
        seconds, stretch_s = 0.0, self.sweep.stretch_s
        for index, ends in self._stretches(bodies, from_s, to_s):
            length_s = min(to_s, (index + 1) * stretch_s) - max(from_s, index * stretch_s)
            seconds += max(length_s, 0.0) / self._rate(index, ends, self._safety.meeting_speed_m_s)
        return seconds

    def _rate(self, index: int, ends: tuple[Allowance, Allowance], least_m_s: float) -> float:
        speed_m_s = max(min(ends[0].speed_m_s, ends[1].speed_m_s), least_m_s)
        stopping_s = min(ends[0].stopping_s, ends[1].stopping_s)
        sweep = self.sweep
        return min(1.0, speed_m_s / sweep.speeds_m_s[index], stopping_s / sweep.stopping_s[index])

    def _hold(self, bodies: Bodies, ends: tuple[Allowance, Allowance]) -> SpeedLimit | None:
        part = ends[1].part if ends[0].part is None else ends[0].part
        if part is None:
            return None
        return SpeedLimit(0.0, bodies.owners[part][0], part in self._receiving)

    def _stretches(
        self, bodies: Bodies, from_s: float, to_s: float
    ) -> Iterator[tuple[int, tuple[Allowance, Allowance]]]:
        if bodies is not self._bodies:
            self._bodies, self._known, self._receiving = bodies, {}, self._receivers(bodies)
        sweep, known = self.sweep, self._known
        first = sweep.stretch_at(from_s)
        last = sweep.stretch_at(min(to_s, sweep.stretches * sweep.stretch_s))
        missing = [station for station in range(first, last + 2) if station not in known]
        if missing:
            if known:  # nobody has stirred, so more stations are likely to be of use
                missing += range(last + 2, min(last + 8, sweep.stretches + 1))
            found = allowances(sweep.capsules[missing], bodies, self._receiving, self._safety)
            known.update(zip(missing, found, strict=True))
        return ((index, (known[index], known[index + 1])) for index in range(first, last + 1))

    def _receivers(self, bodies: Bodies) -> list[int]:
        meeting = self._meeting
        if meeting is None or (person := bodies.persons.get(meeting.person)) is None:
            return []
        hand = nearest_hand(person, meeting.at)
        if math.dist(person.hands[hand], meeting.at) > meeting.within_m:
            return []
        return [row for row, owner in enumerate(bodies.owners) if owner == (person.name, hand)]
