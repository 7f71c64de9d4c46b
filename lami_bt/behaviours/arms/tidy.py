"""The branch that leaves nothing hanging when an action fails or ends short of rest."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Sequence

from lami_bt.behaviours.arms.afresh import Afresh
from lami_bt.behaviours.arms.phase import Phase
from lami_bt.behaviours.arms.plan_motion import PlanMotion
from lami_bt.motion.primitives import RETREAT
from lami_bt.robot.playing.job import Tidying
from lami_bt.robot.robot import Robot

UNSAFE_TO_MOVE = ("stale", "silent", "tracking_error", "stuck_fingers")


class CanTidy(Behaviour):
    """Whether anything is left hanging, and the robot can still trust its senses and its arms."""

    def __init__(self, robot: Robot) -> None:
        super().__init__("Needed and safe?")
        self._robot = robot

    def update(self) -> Status:
        arms = self._robot.arms
        if setback := arms.job.setback:
            possible = setback.cause not in UNSAFE_TO_MOVE and not isinstance(arms.job, Tidying)
        else:
            possible = not arms.gripped  # a skill may end with its load held on purpose
        return Status.SUCCESS if possible and not arms.is_home() else Status.FAILURE


def tidy_up(robot: Robot) -> Behaviour:
    leaves = [
        PlanMotion(robot, Tidying),
        Phase("Return", robot, lambda job, slot: bool(job.primitives) and slot <= (1, 0)),
        Phase("Release", robot, lambda job, slot: slot[0] < len(job.primitives)),
        Phase(RETREAT, robot, lambda _job, _slot: True),
    ]
    put_back = Afresh(robot, Sequence("Put back", memory=True, children=leaves))
    return Sequence("Tidy up", memory=True, children=[CanTidy(robot), put_back])
