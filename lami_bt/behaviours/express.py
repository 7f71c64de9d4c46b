"""Posts an expression that the planner chose."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.expression.expresser import Expression
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot


class Express(Behaviour):
    """Succeeds at once, so that it delays no call and no request. PlannedExpression plays it."""

    def __init__(
        self,
        robot: Robot,
        head: str | None = None,
        face: str | None = None,
        gaze: str | None = None,
    ) -> None:
        super().__init__("Express")
        self._robot = robot
        chain = robot.expresser.catalogue.chain
        self._expression = Expression(chain(head or ""), chain(face or ""), gaze, "planner")
        self.outcome = Outcome(True, robot.phrases("results.expressed"))

    def update(self) -> Status:
        if self._expression != Expression(source="planner"):
            self._robot.cues.plan(self._expression, self._robot.clock.now)
        return Status.SUCCESS
