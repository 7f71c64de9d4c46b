"""The composite that holds one subtree per tool call, but for those of the arms."""

from collections.abc import Iterator
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.behaviours.arms.branch import Arms
from lami_bt.behaviours.turn.call_node import CallNode, CallParent, raised
from lami_bt.behaviours.turn.schedule import Schedule
from lami_bt.planning.context import PlannerContext
from lami_bt.planning.conversation import Call
from lami_bt.robot.robot import Robot


class Calls(CallParent):
    """Ticks each unfinished child whose turn has come, and never a finished one again.

    It runs until the turn closes. Its children change only in `insert_arrivals`, between ticks.
    """

    def __init__(self, robot: Robot) -> None:
        super().__init__("Calls")
        self._robot = robot
        self.schedule: Schedule | None = None  # of the turn's latest reply
        self._detached: Schedule | None = None
        self._arrived: list[Call] = []
        self._ended = False

    def setup(self, **kwargs: Any) -> None:
        self._setup_arguments = kwargs
        self._context: PlannerContext = kwargs["context"]

    def begin_reply(self) -> Schedule:
        self.schedule, self._ended = Schedule(self._robot, self._context), False
        return self.schedule

    def receive(self, call: Call) -> None:
        self._arrived.append(call)

    def end_reply(self) -> None:
        self._ended = True
        if self.schedule and not self._arrived:
            self.schedule.ended = True

    def drop_waiting(self) -> None:
        """The calls that have not begun never do."""
        self._take_arrivals()
        for node in self.schedule.nodes if self.schedule else ():
            if not node.started:
                node.interrupt()

    def detach(self) -> None:
        """The turn ends, and leaves what is still open to the Arms branch."""
        if self.schedule:
            self.schedule.detach()
        self._detached, self.schedule = self.schedule, None

    def insert_arrivals(self, arms: Arms) -> None:
        """The pre-tick handler. Subtrees stay in view until the next reply's, or the turn's end."""
        if self._detached:
            arms.adopt(self._detached)
            self._detached = None
        if self.schedule is None or self._arrived:
            for child in [*self.children]:
                if self.schedule is None or child not in self.schedule.nodes:
                    self.remove_child(child)
        if self.schedule is None:
            return
        for node in self._take_arrivals():
            try:
                for part in node.iterate():
                    part.setup(**self._setup_arguments)
            except Exception as error:  # A user's skill must not take the tree down.
                node.settle(raised(self._robot.phrases, error))
            if node.job:
                arms.insert(node, self.schedule)
            else:
                self.add_child(node)
        self.schedule.ended = self._ended

    def tick(self) -> Iterator[Behaviour]:
        self.status = Status.RUNNING
        if self.schedule:
            yield from self.schedule.tick()
        running = (child for child in self.children if child.status is Status.RUNNING)
        self.current_child = next(running, None)
        yield self

    def terminate(self, new_status: Status) -> None:
        """Calls that are still open are marked as interrupted."""
        if self.schedule:
            self._take_arrivals()
            self.schedule.interrupt()
        self.schedule = None

    def _take_arrivals(self) -> list[CallNode]:
        arrived, self._arrived = self._arrived, []
        return [self.schedule.add(call) for call in arrived] if self.schedule else []
