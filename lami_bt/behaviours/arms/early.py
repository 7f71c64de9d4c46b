"""Halts the arms on a partial transcript, before the sentence is over."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.robot.commands import CommandReader
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Utterance


class HearEarly(Behaviour):
    """The final transcript ends this halt, and `HearCommands` then reads it like any other.

    If none comes, somebody may well have said "stop", so the halt stays until "go on".
    """

    def __init__(self, robot: Robot) -> None:
        super().__init__("Hear early")
        self._robot = robot
        self._reader = CommandReader(robot.phrases)
        self._halting: set[str] = set()  # speakers
        self._speaking: set[str] = set()

    def update(self) -> Status:
        robot, arms = self._robot, self._robot.arms
        before, self._speaking = self._speaking, {said.speaker for said in robot.under_way}
        finished = {event.person for event in robot.events if event.kind == "says"}
        self._halting -= finished
        if finished - before:  # An array may name the speaker otherwise once it has heard them out.
            self._halting &= self._speaking
        self._halting |= {said.speaker for said in robot.under_way if self._halts(said)}
        if self._halting and not robot.under_way:
            self._halting.clear()
            if arms.busy:
                arms.halted_by_word, arms.next_action_lifts_halt = True, False
                robot.stream.emit("notice", text=robot.phrases("notices.half_heard"))
        arms.halted_for_now = bool(self._halting) and arms.busy
        self.feedback_message = "halted" if arms.halted_for_now else ""
        return Status.RUNNING

    def _halts(self, said: Utterance) -> bool:
        return "halt" in self._reader.read(said.words, self._robot.scene.persons).commands
