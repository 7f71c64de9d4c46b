"""The tree on py_trees_ros, so that its viewer and watchers can attach."""

from typing import Any

import py_trees
import py_trees_ros
from py_trees.behaviour import Behaviour
from py_trees_ros_interfaces.msg import Statistics
from rclpy.node import Node

from lami_bt.behaviours.sense import without_markup
from lami_bt.clock import TICK_S
from lami_bt.planning.context import PlannerContext

WATCHER_WAIT_S = 5.0


class _ViewableTree(py_trees_ros.trees.BehaviourTree):  # type: ignore[misc]
    def show_waiting(self, why: str) -> None:
        """The stock one publishes only after a tick, and nothing ticks until the robot is ready."""
        why = without_markup(why)
        changed, self.root.feedback_message = why != self.root.feedback_message, why
        statistics = Statistics(stamp=self.node.get_clock().now().to_msg())
        for stream in self.snapshot_streams.values():
            stream.publish(self.root, changed, statistics, {self.root.id}, set())

    def shutdown(self) -> None:
        """The stock one also destroys the node, which still has the run's last lines to send."""
        py_trees.trees.BehaviourTree.shutdown(self)


def viewable_tree(
    node: Node, root: Behaviour, context: PlannerContext
) -> py_trees.trees.BehaviourTree:
    tree: py_trees.trees.BehaviourTree = _ViewableTree(root, unicode_tree_debug=False)
    tree.setup(node=node, visitor=py_trees.visitors.VisitorBase(), context=context)
    publish_change = tree.tree_update_handler

    def on_change() -> None:
        _make_safe(root)
        if publish_change:
            publish_change()

    _make_safe(root)
    tree.tree_update_handler = on_change
    tree.post_tick_handlers.insert(0, lambda _: _make_safe(root))
    _give_watchers_time(node, tree.blackboard_exchange)  # type: ignore[attr-defined]
    return tree


def _give_watchers_time(node: Node, exchange: Any) -> None:
    """py_trees_ros closes a blackboard view that has no subscriber at the next tick. At 50 Hz that
    is before the watcher that has just asked for it can subscribe.
    """
    publish = exchange.post_tick_handler
    unheard_ticks = 0

    def publish_when_heard(**arguments: Any) -> None:
        nonlocal unheard_ticks
        heard = all(node.count_subscribers(view.topic_name) for view in exchange.views)
        unheard_ticks = 0 if heard else unheard_ticks + 1
        if heard or unheard_ticks > WATCHER_WAIT_S / TICK_S:
            publish(**arguments)

    exchange.post_tick_handler = publish_when_heard


def _make_safe(node: Behaviour) -> None:
    """The viewer puts these into its page as HTML, and a message of None aborts the process."""
    node.name = without_markup(node.name)
    node.feedback_message = without_markup(str(node.feedback_message or ""))
    for child in node.children:
        _make_safe(child)
