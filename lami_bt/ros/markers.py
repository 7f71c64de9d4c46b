"""The table, the arms and the names, for RViz. They cost nothing while nobody looks."""

import numpy as np
from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from lami_bt.robot.robot import Robot
from lami_bt.ros import topics
from lami_bt.ros.host import Host
from lami_bt.scene.objects import vec3

EVERY_S = 0.1
TABLE_THICKNESS_M = 0.02


class Markers:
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
