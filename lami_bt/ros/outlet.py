"""A publisher of commands that never delivers an old one late."""

from typing import Any

from rclpy.node import Node

from lami_bt.ros.topics import Topic


class Outlet:
    """When a link comes back, a reliable publisher sends what it still holds. For an arm that has
    stopped meanwhile, that would be a jerk. A message's lifespan is no cure, since it needs clocks
    that agree. So the publisher is replaced.
    """

    def __init__(self, node: Node, topic: Topic) -> None:
        self._node, self._topic = node, topic
        self._publisher = topic.publisher(node)

    @property
    def heard(self) -> bool:
        return bool(self._publisher.get_subscription_count())

    def publish(self, message: Any) -> None:
        self._publisher.publish(message)

    def forget(self) -> None:
        self._node.destroy_publisher(self._publisher)
        self._publisher = self._topic.publisher(self._node)
