"""How fast the arm may move at a station of its path, given where people are."""

from dataclasses import dataclass

import numpy as np

from lami_bt.motion.following.bodies import Bodies
from lami_bt.motion.following.capsules import separation
from lami_bt.motion.following.settings import SafetySettings
from lami_bt.scene.objects import Array

FORESIGHT_S = 0.3  # an approaching part counts as being where it will be once the arm has stopped
RAMP_M = 0.1  # over which one speed changes into the next
CRAWL_M_S = 0.02  # anything slower is a hold

# The arm stays able to stop before a hand that sets off at this speed could get to it.
HAND_SPEED_M_S, NOTICING_S, QUICKEST_STOP_S = 1.0, 0.12, 0.18


@dataclass(frozen=True)
class Allowance:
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
