"""Looks for a plan in rounds of growing effort.

A round first settles the grasps, spots and straight lines of the whole action, going back when a
later primitive finds none. Only then does it look for the ways across open space: the simple ones
first, and from the second round on a sampled one.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from lami_bt.motion.actions.attempt import Attempt, Effort
from lami_bt.motion.actions.retreat import at_rest, backed_off
from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.paths.budget import Budget, Exhausted
from lami_bt.motion.paths.space import CLOSER_M, COMFORT_M, NEAREST_M, Limb
from lami_bt.motion.primitives import RETREAT, Primitive
from lami_bt.motion.stages import Stage, stages_for

QUICK = Effort(COMFORT_M, seeds=1, grasps=4, goals=1, spots=6, sampling=0, work=65_000)
CLOSER = Effort(
    CLOSER_M, seeds=2, grasps=6, goals=1, spots=8, sampling=25_000, work=200_000, tight=True
)
THOROUGH = Effort(
    NEAREST_M, seeds=3, grasps=10, goals=2, spots=10, sampling=50_000, work=320_000, tight=True
)
Round = tuple[Effort, bool]  # and whether the load is set down and taken again on the way
ROUNDS: tuple[Round, ...] = ((QUICK, False), (CLOSER, False), (THOROUGH, False), (CLOSER, True))

_RETREAT_WORK = 250_000


@dataclass
class Trace:
    """What a search that failed has learnt."""

    furthest: int = 0  # the index of the primitive that it never got past
    blames: dict[int, Counter[str]] = field(default_factory=dict)
    had_room: bool = False
    sketched: bool = False  # whether everything but a way across was found

    @property
    def suspects(self) -> list[str]:
        """What was in the way there, and then before, the likeliest first."""
        counts = (self.blames.get(index, Counter()) for index in range(self.furthest, -1, -1))
        return list(dict.fromkeys(name for count in counts for name, _ in count.most_common()))


class Search:
    def __init__(self, limbs: Mapping[str, Limb], budget: Budget, seed: int) -> None:
        self._limbs, self.budget, self._seed = limbs, budget, seed
        self.arms = [limb.arm for limb in limbs.values()]

    def run(
        self,
        start: PlanSituation,
        primitives: Sequence[Primitive],
        rounds: Sequence[Round] = ROUNDS,
        ghosts: frozenset[str] = frozenset(),
        until: float = float("inf"),
    ) -> PlanSituation | Trace:
        """No round goes on once the budget has counted up to `until`."""
        trace, budget = Trace(), self.budget
        tried: Counter[tuple[str, float]] = Counter()
        for number, (effort, relay) in enumerate(rounds):
            if budget.spent >= until or (relay and len(primitives) == 0):
                break
            random = np.random.default_rng([abs(self._seed), number])
            attempt = Attempt(
                self._limbs, effort, random, ghosts, tried=Counter() if relay else tried
            )
            # A relay goes wrong in its own ways, which say nothing about the request.
            learnt = Trace() if relay else trace
            with budget.allowing(min(effort.work, until - budget.spent)):
                found = self._round(attempt, start, stages_for(primitives, relay), learnt)
            if found and (done := self._retreat(attempt, found, primitives, trace)):
                return done
        return trace

    def rested(self, start: PlanSituation, first: Primitive) -> PlanSituation | None:
        """With the empty arms back at rest, if that changes anything.

        The job before may have left one deep in a bin or wound up, where few ways begin.
        """
        rested = None if start.holder else self.run(start, [])
        if not (isinstance(rested, PlanSituation) and rested.legs):
            return None
        drafts = (replace(draft, phase=first.phases[0]) for draft in rested.drafts)
        return replace(rested, drafts=tuple(drafts))

    def _round(
        self, attempt: Attempt, start: PlanSituation, stages: list[Stage], trace: Trace
    ) -> PlanSituation | None:
        stuck = None
        with suppress(Exhausted):
            for sketch in _sketches(attempt, start, stages, trace):
                seed, work = int(attempt.random.integers(1 << 30)), attempt.effort.sampling
                legs = [(draft.primitive, draft.leg) for draft in sketch.drafts if draft.leg]
                trace.sketched = True
                for index, leg in legs:
                    stuck = index
                    if not leg.search(seed, work):
                        break
                else:
                    return sketch
        if stuck is not None:
            trace.furthest = stuck
        return None

    def _retreat(
        self, attempt: Attempt, now: PlanSituation, primitives: Sequence[Primitive], trace: Trace
    ) -> PlanSituation | None:
        """An action is worth doing even if the arm cannot get all the way back afterwards."""
        attempt.blame = trace.blames.setdefault(len(primitives), Counter())
        now = now.opening(RETREAT)
        last = [leg.space.arm.name for leg in now.legs[-1:]]
        away = list(dict.fromkeys([*last, *now.arms]))
        with suppress(Exhausted), self.budget.allowing(_RETREAT_WORK):
            # An arm that the other one was in the way of gets its next try, too.
            for people_m, arm in itertools.product((COMFORT_M, CLOSER_M, NEAREST_M), away):
                attempt.effort = replace(attempt.effort, people_m=people_m)
                if arm in away and (back := at_rest(attempt, now, arm, RETREAT)):
                    now, away = back, [other for other in away if other != arm]
        if not primitives and any(not now.arms[arm].load for arm in away):
            return None
        for arm in set(last) & set(away):
            now = backed_off(attempt, now, arm, RETREAT) or now
        return now.filed(len(primitives))


def _sketches(
    attempt: Attempt, now: PlanSituation, stages: list[Stage], trace: Trace
) -> Iterator[PlanSituation]:
    if not stages:
        yield now
        return
    stage = stages[0]
    if stage.index > trace.furthest:
        trace.furthest, trace.had_room = stage.index, False
    blame = attempt.blame = trace.blames.setdefault(stage.index, Counter())
    attempt.had_room = False
    try:
        for after in stage.ways(attempt, now.opening(stage.primitive.phases[0])):
            if not any(leg.stuck for leg in after.legs):
                yield from _sketches(attempt, after.filed(stage.index), stages[1:], trace)
            if any(leg.stuck for leg in now.legs):
                return
            attempt.blame = blame
    finally:
        trace.had_room |= attempt.had_room and stage.index == trace.furthest
