"""Puts the scene and the tree on the stream when they have changed."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.trees import BehaviourTree

from lami_bt.robot.robot import Robot
from lami_bt.scene.hindrance import busy
from lami_bt.stream import Stream


class SceneReporter:
    """A `scene` line at the start, and whenever the robot and the people come to rest."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._was_at_rest: bool | None = None

    def report(self, *, at_rest: bool) -> None:
        robot = self._robot
        changed = not self._was_at_rest or robot.events
        if self._was_at_rest is None or (at_rest and changed):
            self.write()
        self._was_at_rest = at_rest

    def write(self) -> None:
        scene = self._robot.scene
        objects = {
            name: {
                "at": [round(metres, 4) for metres in thing.at],
                "kind": thing.kind,
                "held_by": thing.held_by,
                "contains": thing.contains,
                "level": round(thing.level, 3),
            }
            for name, thing in scene.objects.items()
        }
        persons = {
            name: {"at": list(person.at), "busy": busy(scene, person) is not None}
            for name, person in scene.persons.items()
        }
        self._robot.stream.emit("scene", objects=objects, persons=persons)


class TreeReporter:
    """A `tree` line with `[depth, name, status]` for every node, from the root down."""

    def __init__(self, tree: BehaviourTree, stream: Stream) -> None:
        self._tree, self._stream = tree, stream
        self._last: list[tuple[int, str, Status]] = []

    def report(self) -> None:
        nodes: list[tuple[int, str, Status]] = []
        _walk(self._tree.root, 0, nodes)
        if nodes != self._last:
            self._last = nodes
            self._stream.emit("tree", nodes=[[d, name, status.value] for d, name, status in nodes])


def _walk(node: Behaviour, depth: int, nodes: list[tuple[int, str, Status]]) -> None:
    nodes.append((depth, node.name, node.status))
    for child in node.children:
        _walk(child, depth + 1, nodes)
