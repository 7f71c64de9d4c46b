"""The composite that holds one subtree per tool call."""

from collections.abc import Iterator
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite
from py_trees.trees import BehaviourTree

from lami_bt.behaviours.turn import order
from lami_bt.behaviours.turn.call_node import CallNode, call_failure, raised
from lami_bt.behaviours.turn.ledger import Ledger
from lami_bt.behaviours.turn.subtrees import build_call
from lami_bt.behaviours.turn.vetting import Vetting, passes_guard
from lami_bt.planning.conversation import Call
from lami_bt.planning.mind import Mind
from lami_bt.planning.skills import Uses
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot


class Calls(Composite):
    """Ticks each unfinished child whose turn has come, and never a finished one again.

    It runs until the turn closes. Its children change only in `graft`, between ticks.
    """

    def __init__(self, robot: Robot) -> None:
        super().__init__("Calls")
        self._robot = robot
        self.reply: list[CallNode] = []  # the calls of the latest reply, in its order
        self.ended = False  # that reply has no more calls to come
        self._arrived: list[Call] = []
        self._closed = False

    def setup(self, **kwargs: Any) -> None:
        self._setup_arguments = kwargs
        self._mind: Mind = kwargs["mind"]
        self._ledger = Ledger(self._robot, self._mind)
        self.begin_reply()

    @property
    def answered(self) -> bool:
        """The reply has ended, and every one of its calls has its result."""
        return self.ended and not self._arrived and all(node.outcome for node in self.reply)

    def begin_reply(self) -> None:
        self.reply, self.ended = [], False
        self._vetting = Vetting(self._mind, self._robot.phrases)

    def receive(self, call: Call) -> None:
        self._arrived.append(call)

    def graft(self, tree: BehaviourTree) -> None:
        """The pre-tick handler: prunes a closed turn's subtrees, and inserts the new calls'."""
        if self._closed:
            self._closed = False
            for child in list(self.children):
                tree.prune_subtree(child.id)
        for node in self._take_arrivals():
            try:
                for part in node.iterate():
                    part.setup(**self._setup_arguments)
            except Exception as error:  # A user's skill must not take the tree down.
                node.settle(raised(self._robot.phrases, error))
            tree.insert_subtree(node, self.id, len(self.children))

    def remove_child(self, child: Behaviour) -> int:
        if isinstance(child, CallNode):
            child.interrupt()
            child.shut_down_subtree()
        return super().remove_child(child)

    def tick(self) -> Iterator[Behaviour]:
        self.status, self.current_child = Status.RUNNING, None
        ended = self.ended and not self._arrived
        if ended and self._vetting.holding:
            self._vetting.advance(self.reply)
        holding = self._vetting.holding
        # An expression starts in the same tick as the call that it goes with, so it comes after.
        for node in sorted(self.reply, key=lambda n: (n.uses is Uses.TURN, n.uses is Uses.FACE)):
            held = holding and node.uses in order.IN_ORDER and node.invocation is not None
            if node.outcome is None and not held and self._admit(node, ended):
                self.current_child = node
                yield from node.tick()
        self._robot.arms.wanted = any(n.uses is Uses.ARMS and not n.outcome for n in self.reply)
        yield self

    def update(self) -> Status:
        return Status.RUNNING

    def terminate(self, new_status: Status) -> None:
        self.close()

    def close(self) -> None:
        """End the turn. Calls that are still open are marked as interrupted."""
        self._take_arrivals()
        for node in self.reply:
            node.interrupt()
        self.reply = []
        self._robot.arms.wanted, self._robot.arms.cleared = False, True
        self._closed = True

    def _take_arrivals(self) -> list[CallNode]:
        nodes = []
        for call in self._arrived:
            call = self._ledger.with_own_id(call)
            node = build_call(self._robot, self._mind.toolbox, call, self._ledger.note_result)
            node.repeat = (
                node.uses is Uses.ARMS
                and node.invocation is not None
                and any(earlier.invocation == node.invocation for earlier in self.reply)
            )
            self._ledger.note_call(node)
            self.reply.append(node)
            nodes.append(node)
        self._arrived = []
        return nodes

    def _admit(self, node: CallNode, ended: bool) -> bool:
        """Whether to tick it now. A call that will never run gets its result here."""
        reply, phrases = self.reply, self._robot.phrases
        if node.invocation is None:
            return True
        if not node.started:
            if order.is_skipped(node, reply, ended=ended):
                node.settle(call_failure(phrases, "skipped"))
            elif not order.is_due(node, reply, ended=ended):
                return False
            elif order.is_void(node, reply):
                node.settle(call_failure(phrases, "void"))
            elif node.repeat:
                node.settle(Outcome(True, phrases("results.repeat")))
        if node.outcome is None and not node.under_way:
            self._clear(node)
        return node.outcome is None

    def _clear(self, node: CallNode) -> None:
        """An arm call plans while the speech before it runs, and moves once that has ended."""
        if node.uses is not Uses.ARMS:
            node.under_way = True
            return
        may_move = order.may_move(node, self.reply)
        check_now = may_move or not node.started  # before it plans, and again before it moves
        if not check_now or passes_guard(node, self.reply, self._mind):
            node.under_way = self._robot.arms.cleared = may_move
