"""From a request to a timed plan, or to the reason why there is none."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lami_bt.motion.actions.situation import PlanSituation, StepDraft
from lami_bt.motion.diagnosis import Diagnosis, diagnose
from lami_bt.motion.model.arm import Arm
from lami_bt.motion.model.chain import moved
from lami_bt.motion.paths.budget import Budget
from lami_bt.motion.paths.collision import Collider
from lami_bt.motion.paths.ik import Solver
from lami_bt.motion.paths.solids import Role, Solid, capsule_solid, table_solid
from lami_bt.motion.paths.space import WIDE_M, Limb
from lami_bt.motion.plan import FINGERS_ROOM_S, Failure, Fingers, MotionRequest, Move, Plan, Step
from lami_bt.motion.refusals import refusal
from lami_bt.motion.remedies import remedied
from lami_bt.motion.search import Search, Trace
from lami_bt.motion.settings import RobotSettings
from lami_bt.scene.scene import ROBOT

_DIAGNOSIS_WORK = 2_500_000
_FLOOR_M = -0.75


class MotionPlanner:
    """The same request and seed give the same answer. One thread may use it at a time."""

    def __init__(self, settings: RobotSettings) -> None:
        self._budget = Budget()
        arms = [Arm(name, arm) for name, arm in settings.arms.items()]
        body = _own_body(settings, arms)
        self.limbs = {
            arm.name: Limb(arm, Collider(arm, body), Solver(arm, self._budget), self._budget)
            for arm in arms
        }

    def plan(self, request: MotionRequest) -> Plan | Failure:
        began = time.perf_counter()
        self._budget.spent = 0.0
        answer = self._answer(request)
        return replace(answer, planning_seconds=time.perf_counter() - began)

    def _answer(self, request: MotionRequest) -> Plan | Failure:
        search = Search(self.limbs, self._budget, request.seed)
        start = PlanSituation(request.scene, request.arms)
        if failure := refusal(request, search.arms):
            return remedied(search, request, Diagnosis((failure,)))
        found = search.run(start, request.primitives)
        if isinstance(found, Trace) and request.primitives:
            rested = search.rested(start, request.primitives[0])
            again = rested and search.run(rested, request.primitives)
            found = again if isinstance(again, PlanSituation) else found
        if isinstance(found, PlanSituation):
            return Plan(_steps(request, found.drafts))
        until = self._budget.spent + _DIAGNOSIS_WORK
        return remedied(search, request, diagnose(search, start, request.primitives, found, until))


def _steps(request: MotionRequest, drafts: Sequence[StepDraft]) -> tuple[Step, ...]:
    """Empty fingers move along with the arm, where there is room for that."""
    steps: list[Step] = []
    for draft in drafts:
        step, last = _step(draft, request.tool_speed_m_s), steps[-1] if steps else None
        if (
            draft.leg
            and isinstance(step, Move)
            and isinstance(last, Fingers)
            and last.arm == step.arm
        ):
            path = step.trajectory.positions[step.trajectory.times < FINGERS_ROOM_S]
            widest = draft.leg.space.opened(draft.leg.space.arm.gripper.opening_m)
            if widest.passable(path, gap_m=WIDE_M / 2):
                steps[-1] = replace(step, opening_m=last.opening_m)
                continue
        steps.append(step)
    return tuple(steps)


def _step(draft: StepDraft, tool_speed_m_s: float) -> Step:
    if draft.leg is None:
        return draft.make(draft.primitive, draft.phase)
    return draft.make(draft.primitive, draft.phase, trajectory=draft.leg.trajectory(tool_speed_m_s))


def _own_body(settings: RobotSettings, arms: list[Arm]) -> list[Solid]:
    """The table, the column, the head, and the arms' bases."""
    column = settings.column
    head, foot = column.head_at, (*column.head_at[:2], _FLOOR_M)
    capsules = [
        np.array([*foot, *head, column.radius_m]),
        np.array([*head, *head, column.head_radius_m]),
    ]
    for arm in arms:
        capsules.extend(moved(arm.mount, arm.chain.base_capsules))
    solids = [capsule_solid(ROBOT, Role.THING, capsule) for capsule in capsules]
    return [table_solid(settings.table.size), *solids]
