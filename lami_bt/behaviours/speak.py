"""Says one text aloud."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.behaviours.turn.call_node import call_failure
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot


class Speak(Behaviour):
    """Waits until the voice is free, and runs until the text is spoken. Stopping it cuts it off."""

    def __init__(self, robot: Robot, to: str, text: str) -> None:
        super().__init__("Speak")
        self._robot, self.to, self.text = robot, to, text
        self._speaking = False
        self.outcome: Outcome | None = None

    def update(self) -> Status:
        robot = self._robot
        if robot.voice.is_speaking():
            return Status.RUNNING
        if not self._speaking:
            self._speaking, robot.cues.speaking_to = True, self.to
            robot.voice.say(self.text)
            robot.stream.emit("speech", state="start", to=self.to, text=self.text)
            return Status.RUNNING
        if cause := robot.voice.failed:
            self.outcome = call_failure(robot.phrases, "error", "unsaid", why=cause)
            return Status.FAILURE
        self.outcome = Outcome(True, robot.phrases("results.said", person=self.to, text=self.text))
        return Status.SUCCESS

    def terminate(self, new_status: Status) -> None:
        if self._speaking:
            self._speaking, self._robot.cues.speaking_to = False, None
            if new_status is Status.INVALID:
                self._robot.voice.hush()
            self._robot.stream.emit("speech", state="end", to=self.to, text=self.text)
