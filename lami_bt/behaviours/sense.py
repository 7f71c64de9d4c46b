"""The first leaf of every tick: one snapshot of the scene, and the new events."""

import uuid
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Client
from py_trees.common import Access, Status

from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.narrator import Narrator

MAX_WAITING_SPEECH = 50
MAX_WAITING_CONTEXT = 30


def without_markup(text: str) -> str:
    """For py-trees-tree-viewer, which puts what it is sent into its page as HTML."""
    return text.replace("<", "‹").replace(">", "›").replace("\0", " ")


class Sense(Behaviour):
    """Also keeps the blackboard, for those who watch it. No leaf reads from there."""

    def __init__(self, robot: Robot) -> None:
        super().__init__("Sense")
        self._robot = robot
        self._narrator = Narrator(robot.phrases)
        self._board: Client | None = None

    def setup(self, **kwargs: Any) -> None:
        # The blackboard is global to the process, so each tree takes a namespace of its own.
        self._board = Client(name=self.name, namespace=f"lami_{uuid.uuid4().hex[:8]}")
        for key in ("persons", "holding", "last_event", "turn", "halted"):
            self._board.register_key(key, Access.EXCLUSIVE_WRITE)
        self._publish()

    def shutdown(self) -> None:
        if self._board:
            self._board.unregister(clear=True)
            self._board = None

    def update(self) -> Status:
        robot = self._robot
        observation = robot.senses.observe()
        robot.events = self._narrator.watch(observation.poses, robot.arms.gripped)
        robot.events += map(self._narrator.hear, robot.senses.heard())
        robot.under_way = robot.senses.under_way()
        robot.scene, robot.seen_at = self._narrator.scene, observation.stamp
        for event in robot.events:
            self.feedback_message = event.text
            spoken = {"speaker": event.person, "addressee": event.addressee, "words": event.words}
            details = spoken if event.kind == "says" else {"person": event.person}
            robot.stream.emit("event", kind=event.kind, text=event.text, **details)
            self._keep(event)
        self._publish()
        return Status.SUCCESS

    def _keep(self, event: Event) -> None:
        """Context is only worth so much. Speech is dropped only in a flood, and with a warning."""
        inbox, is_speech = self._robot.inbox, event.kind == "says"
        alike = [waiting for waiting in inbox if (waiting.kind == "says") == is_speech]
        if len(alike) >= (MAX_WAITING_SPEECH if is_speech else MAX_WAITING_CONTEXT):
            inbox.remove(alike[0])
            if is_speech:
                text = self._robot.phrases("notices.flood", limit=MAX_WAITING_SPEECH)
                self._robot.stream.emit("notice", text=text)
        inbox.append(event)

    def _publish(self) -> None:
        if self._board:
            robot, board = self._robot, self._board
            board.persons = [*map(without_markup, robot.scene.persons)]
            board.holding = {
                without_markup(name): without_markup(thing.held_by)
                for name, thing in robot.scene.objects.items()
                if thing.held_by
            }
            board.last_event = without_markup(self.feedback_message)
            board.turn = robot.stream.turn or 0
            board.halted = robot.arms.halted
