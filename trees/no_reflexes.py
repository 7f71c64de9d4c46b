"""A study variant: the head moves only when the planner asks for an expression."""

from py_trees.common import ParallelPolicy
from py_trees.composites import Parallel, Sequence
from py_trees.decorators import FailureIsRunning

from lami_bt import Arms, Behaviour, Halt, Robot, Sense, Turn, WaitForSpeech, reflexes


def create_root(robot: Robot) -> Behaviour:
    assist = Sequence("Assist", memory=True, children=[WaitForSpeech(robot), Turn(robot)])
    express = FailureIsRunning("Express", reflexes.PlannedExpression(robot))
    policy = ParallelPolicy.SuccessOnAll(synchronise=False)
    return Parallel("LaMI", policy, [Sense(robot), Halt(robot), assist, Arms(robot), express])
