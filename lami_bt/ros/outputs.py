"""What the tree tells the graph: its stream, thoughts and state, and markers for RViz."""

import json

import numpy as np
from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import Bool, ColorRGBA, String
from visualization_msgs.msg import Marker, MarkerArray

from lami_bt.app.controller import Controller
from lami_bt.robot.robot import Robot
from lami_bt.ros import topics
from lami_bt.ros.host import Host
from lami_bt.scene.objects import vec3
from lami_bt.stream import Line

STATUS_EVERY_S = 0.5

EVERY_S = 0.1
TABLE_THICKNESS_M = 0.02


class Outputs:
    """What the tree tells the rest of the graph: its stream, its thoughts, and its state."""

    def __init__(self, host: Host) -> None:
        node = host.node
        self._stream = topics.STREAM.publisher(node)
        self._thoughts = topics.THOUGHTS.publisher(node)
        self._events = topics.EVENTS.publisher(node)
        self._status = topics.STATUS.publisher(node)
        self._gripped = topics.GRIPPED.publisher(node)
        self._moving = topics.MOVING.publisher(node)
        self._state, self._status_at = ("", "", False), 0.0
        self._lines: list[Line] = []

    def read(self, line: Line) -> None:
        self._lines.append(line)

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        for line in lines:
            self._publish(line)

    def _publish(self, line: Line) -> None:
        self._stream.publish(String(data=json.dumps(line, default=str)))
        if line["type"] == "event":
            self._events.publish(_text(line["text"]))
        elif line.get("thought"):
            self._thoughts.publish(_text(line["thought"]))

    def report(self, controller: Controller) -> None:
        state = "idle" if controller.idle else "waiting" if controller.waits_for_people else "busy"
        state += " halted" if controller.halted else ""
        gripped = "\n".join(controller.robot.arms.gripped)
        moving, now = not controller.robot.arms.at_rest, controller.clock.now
        if (state, gripped, moving) != self._state or now >= self._status_at:
            self._state, self._status_at = (state, gripped, moving), now + STATUS_EVERY_S
            self._status.publish(String(data=state))
            self._gripped.publish(String(data=gripped))
            self._moving.publish(Bool(data=moving))


def _text(text: str) -> String:
    return String(data=text.encode(errors="replace").decode().replace("\0", " "))


class Markers:
    """The table, the arms and the names, for RViz. They cost nothing while nobody looks."""

    def __init__(self, host: Host) -> None:
        self._publisher = topics.MARKERS.publisher(host.node)
        self._due = 0.0

    def report(self, robot: Robot) -> None:
        if robot.clock.now < self._due:
            return
        self._due = robot.clock.now + EVERY_S
        if not self._publisher.get_subscription_count():
            return
        scene, kinematics = robot.scene, robot.arms.kinematics
        table = (*scene.table_size, TABLE_THICKNESS_M)
        markers = [_marker("table", Marker.CUBE, (0, 0, -TABLE_THICKNESS_M / 2), table)]
        markers.append(_marker("head", Marker.SPHERE, scene.robot_head, (0.2, 0.2, 0.2)))
        for arm in kinematics.arms:
            capsules = kinematics.capsules(arm, np.array(robot.arms.joints()[arm]))
            links = _marker(arm, Marker.LINE_LIST, (0, 0, 0), (0.06, 0, 0))
            links.points = [_point(end) for end in capsules[:, :6].reshape(-1, 3)]
            markers.append(links)
        for name in (*scene.objects, *scene.persons):
            x, y, z = scene.objects[name].top if name in scene.objects else scene.persons[name].eyes
            label = _marker(f"name/{name}", Marker.TEXT_VIEW_FACING, (x, y, z + 0.08), (0, 0, 0.04))
            label.text = name
            markers.append(label)
        self._publisher.publish(MarkerArray(markers=[Marker(action=Marker.DELETEALL), *markers]))


def _marker(name: str, shape: int, at: object, size: object) -> Marker:
    x, y, z = vec3(size)
    grey = ColorRGBA(r=0.85, g=0.85, b=0.85, a=1.0)
    marker = Marker(ns=name, type=shape, scale=Vector3(x=x, y=y, z=z), color=grey)
    marker.header.frame_id, marker.pose.position = topics.FRAME, _point(at)
    return marker


def _point(values: object) -> Point:
    x, y, z = vec3(values)
    return Point(x=x, y=y, z=z)
