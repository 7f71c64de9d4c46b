"""Getting an arm out of the way: clear of what it touches, and back to rest."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lami_bt.motion.actions.attempt import Attempt
from lami_bt.motion.actions.righting import righted
from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.paths.leg import Leg, along
from lami_bt.motion.paths.lines import escape
from lami_bt.scene.kinds import Vec3

AT_REST_RAD = 0.002
PLAY_M = 0.024  # the fingers open this much wider than what they take or leave
_SEARCH_WORK = 50_000
_WORKING_ROOM_M = 0.3


def loosened(attempt: Attempt, now: PlanSituation, arm: str, phase: str) -> PlanSituation:
    """A halt can leave empty fingers half closed on something. They open before the arm moves."""
    state = now.arms[arm]
    if state.load:
        return now
    space = attempt.space(now, arm)
    opened = now.fingers(phase, arm, min(state.opening_m + PLAY_M, space.arm.gripper.opening_m))
    before = space.contacts(state.joints, space.close)
    if not any(part == "finger" for part, _ in before):
        return now
    after = attempt.space(opened, arm).contacts(state.joints, space.close)
    return opened if after.keys() < before.keys() else now


def backed_off(attempt: Attempt, now: PlanSituation, arm: str, phase: str) -> PlanSituation | None:
    """The arm in open space."""
    space = attempt.space(now, arm)
    line = escape(space, now.arms[arm].joints)
    if line is None:
        return None
    return now.move(phase, along(space, line)) if len(line) > 1 else now


def with_opening(
    attempt: Attempt, now: PlanSituation, arm: str, opening_m: float, phase: str
) -> PlanSituation | None:
    """The empty fingers at this opening, where there is room to move them."""
    clear = backed_off(attempt, now, arm, phase)
    if clear is None:
        return None
    opened = clear.fingers(phase, arm, opening_m)
    space = attempt.space(opened, arm)
    return opened if space.free(opened.arms[arm].joints, space.close) else None


def at_rest(attempt: Attempt, now: PlanSituation, arm: str, phase: str) -> PlanSituation | None:
    """With a load, the arm goes to the nearest pose that keeps it level."""
    rest = attempt.limbs[arm].arm.rest
    if np.abs(now.arms[arm].joints - rest).max() < AT_REST_RAD and not now.arms[arm].load:
        return now
    ready = righted(attempt, loosened(attempt, now, arm, phase), arm, phase)
    if ready is None:
        return None
    space = attempt.space(ready, arm)
    level = space.project(rest[None])
    if level is None:
        return None
    if np.abs(ready.arms[arm].joints - level[0]).max() < AT_REST_RAD:
        return ready
    if not space.free(level[0], replace(space.close, things_m=0.001)):
        return None
    departure, arrival = escape(space, ready.arms[arm].joints), escape(space, level[0])
    if departure is None or arrival is None:
        return None
    leg = Leg(space, departure, arrival[::-1])
    seed = int(attempt.random.integers(1 << 30))
    # Passing closer to people by a simple way beats a search for a roomier one.
    found = leg.search(seed, 0 if attempt.roomy else _SEARCH_WORK)
    return ready.move(phase, leg) if found else None


def others_aside(
    attempt: Attempt, now: PlanSituation, arm: str, phase: str, places: Sequence[Vec3] = ()
) -> PlanSituation:
    """Makes room for `arm` to work at these places. An arm that cannot go back stays."""
    for other in _strays(attempt, now, arm):
        if _in_the_way(attempt, now, other, places):
            now = at_rest(attempt, now, other, phase) or now
        else:
            now = backed_off(attempt, loosened(attempt, now, other, phase), other, phase) or now
    return now


def clearing_s(attempt: Attempt, now: PlanSituation, arm: str, places: Sequence[Vec3]) -> float:
    """About how long `others_aside` takes."""
    seconds = 0.0
    for other in _strays(attempt, now, arm):
        if _in_the_way(attempt, now, other, places):
            space = attempt.space(now, other)
            seconds += space.durations.between(now.arms[other].joints[None], space.arm.rest[None])[
                0
            ]
    return seconds


def _strays(attempt: Attempt, now: PlanSituation, arm: str) -> list[str]:
    """The other arms that are empty, and not at rest."""
    return [
        other
        for other, state in now.arms.items()
        if other != arm
        and not state.load
        and np.abs(state.joints - attempt.limbs[other].arm.rest).max() >= AT_REST_RAD
    ]


def _in_the_way(attempt: Attempt, now: PlanSituation, arm: str, places: Sequence[Vec3]) -> bool:
    """Once the roomy first round has failed, any arm may have been the cause."""
    tool = attempt.limbs[arm].arm.tool_pose(now.arms[arm].joints)[:3, 3]
    near = any(math.dist(tool, place) < _WORKING_ROOM_M for place in places)
    return near or not attempt.roomy
