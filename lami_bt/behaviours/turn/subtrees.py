"""From a tool call to the subtree that carries it out."""

from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.behaviours.turn.call_node import CallNode, raised
from lami_bt.errors import UnknownName
from lami_bt.planning.conversation import Call
from lami_bt.planning.skills import Finding, Uses
from lami_bt.planning.toolbox import Invocation, Toolbox
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.names import whole_words

MAX_RESULT_LENGTH = 8000


class Query(Behaviour):
    """Works out a result when it is ticked, so that a query sees the scene of that moment."""

    def __init__(self, name: str, work_out: Callable[[], Outcome]) -> None:
        super().__init__(name)
        self._work_out = work_out
        self.outcome: Outcome | None = None

    def update(self) -> Status:
        self.outcome = self._work_out()
        return Status.SUCCESS if self.outcome.ok else Status.FAILURE


def build_call(
    robot: Robot, toolbox: Toolbox, call: Call, report: Callable[[CallNode], None]
) -> CallNode:
    """Never raises: a call that cannot run becomes a leaf that fails with the reason."""
    try:
        uses = toolbox.find(call.name).uses
    except UnknownName:
        uses = Uses.ARMS  # It may have been meant as one, so nothing behind it may claim success.
    invocation: Invocation | None
    try:
        invocation = toolbox.bind(call, robot.scene)
        if uses in (Uses.NOTHING, Uses.TURN):
            child: Behaviour = Query("Answer", lambda: _answer(robot, toolbox, call))
        else:
            child = _action(robot, invocation)
    except Exception as error:
        failure = raised(robot.phrases, error)
        invocation, child = None, Query("Reject", lambda: failure)
    return CallNode(call, uses, invocation, child, robot.phrases, report)


def _answer(robot: Robot, toolbox: Toolbox, call: Call) -> Outcome:
    invocation = toolbox.bind(call, robot.scene)  # What it names may have gone since.
    answer = invocation.skill(robot, **invocation.arguments)
    if isinstance(answer, Finding):
        return Outcome(True, whole_words(answer.text, MAX_RESULT_LENGTH), hindered=answer.hindered)
    if not isinstance(answer, str):
        raise TypeError("a query must return text. An action needs @skill(uses=ARMS), or the like")
    return Outcome(True, whole_words(answer, MAX_RESULT_LENGTH))


def _action(robot: Robot, invocation: Invocation) -> Behaviour:
    behaviour = invocation.skill(robot, **invocation.arguments)
    if not isinstance(behaviour, Behaviour):
        raise TypeError("an action must return a behaviour, such as perform(robot, …)")
    return behaviour
