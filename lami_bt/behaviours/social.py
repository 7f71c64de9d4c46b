"""The leaves that speak, and the one that posts an expression that the planner chose."""

import math

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.behaviours.turn.call_node import CallNode, call_failure
from lami_bt.expression.expresser import Expression
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import ALL


class Speak(Behaviour):
    """Waits until the voice is free, and runs until the text is spoken. Stopping it cuts it off."""

    def __init__(self, robot: Robot, to: str, text: str) -> None:
        super().__init__("Speak")
        self._robot, self.to, self.text = robot, to, text
        self.began = self._speaking = False
        self.outcome: Outcome | None = None

    def initialise(self) -> None:
        self._due_at = self._robot.clock.now

    def update(self) -> Status:
        robot, cues = self._robot, self._robot.cues
        if cues.hushed_at >= self._due_at:
            if self._is_part_of_job():  # The action is only halted, and may yet go on.
                return Status.SUCCESS
            self.outcome = call_failure(robot.phrases, "interrupted", "cut_off")
            return Status.FAILURE
        if robot.voice.is_speaking() or (cues.speaking_to and not self._speaking):
            return Status.RUNNING
        if not self._speaking:
            self.began = self._speaking = True
            cues.speaking_to, cues.last_said = self.to, self.text
            robot.voice.say(self.text)
            robot.stream.emit("speech", state="start", to=self.to, text=self.text)
            return Status.RUNNING
        if cause := robot.voice.failed:
            self.outcome = call_failure(robot.phrases, "error", "unsaid", why=cause)
            return Status.FAILURE
        self.outcome = Outcome(True, robot.phrases("results.said", person=self.to, text=self.text))
        return Status.SUCCESS

    def _is_part_of_job(self) -> bool:
        node = self.parent
        while node and not isinstance(node, CallNode):
            node = node.parent
        return isinstance(node, CallNode) and node.job is not None

    def terminate(self, new_status: Status) -> None:
        robot = self._robot
        if self._speaking:
            self._speaking, robot.cues.speaking_to = False, None
            robot.cues.said_at = robot.clock.now
            if robot.voice.is_speaking():
                robot.voice.hush()
            robot.stream.emit("speech", state="end", to=self.to, text=self.text)


class Announce(Speak):
    """Says the robot's own remarks about its arms, for which no planner is asked.

    Tick it only while there is one.
    """

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot, ALL, "")
        self.name = "Announce"

    def initialise(self) -> None:
        super().initialise()
        self.to, self.text = self._robot.remarks[0]

    def update(self) -> Status:
        if not self._speaking:  # "Stop" ends a remark, but does not prevent one.
            self._due_at = math.nextafter(self._robot.clock.now, math.inf)
        status = super().update()
        if status is not Status.RUNNING:
            self._robot.remarks.popleft()
        return status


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
