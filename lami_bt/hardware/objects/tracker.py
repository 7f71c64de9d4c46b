"""From frames to the objects of a scene, with a track for each tagged one."""

from collections.abc import Mapping, Sequence

import numpy as np

from lami_bt.hardware.frame import Capsule, Frame
from lami_bt.hardware.objects.obstacles import Obstacles, clusters, thinned
from lami_bt.hardware.objects.settings import TaggedObject, check_tags
from lami_bt.hardware.objects.track import ObjectTrack
from lami_bt.hardware.objects.view import DepthView
from lami_bt.hardware.objects.volumes import Mask, distances_m
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.scene import Scene

BODY_MARGIN_M = 0.025
TOUCHING_M = 0.05
LIFTED_M = 0.06


class ObjectTracker:
    """From frames to the objects of a scene."""

    def __init__(
        self, objects: Mapping[str, TaggedObject], room: Scene, table_from_camera: Array
    ) -> None:
        check_tags(objects, {})
        self._room, self._table_from_camera = room, table_from_camera
        self._tracks = {name: ObjectTrack(name, entry) for name, entry in objects.items()}
        self._obstacles = Obstacles(objects)

    def see(
        self,
        frame: Frame,
        tags: Mapping[int, Array],
        bodies: Sequence[Capsule] = (),
        gripped: Sequence[str] = (),
    ) -> dict[str, Object]:
        """`bodies` are people and the robot's arms. What has not moved is the same Object."""
        view = DepthView(frame, self._table_from_camera, self._room)
        for name, track in self._tracks.items():
            track.see(view, tags, name in gripped)
        # From the bottom up, so that each finds what it stands on.
        below = self._obstacles.things
        for track in sorted(self._tracks.values(), key=lambda track: track.height_m):
            track.settle(below, self._room)
            below += [track.thing] if track.thing else []
        tagged = [track.thing for track in self._tracks.values() if track.thing]
        points = thinned(view.points_above_table())
        points = points[distances_m(points, bodies) > BODY_MARGIN_M]
        groups = [g for g in clusters(points[~self._claimed(points)]) if not _carried(g, bodies)]
        self._obstacles.give_way(self._claimed)
        self._obstacles.see(view, groups, tagged)
        return {thing.name: thing for thing in (*tagged, *self._obstacles.things)}

    def _claimed(self, points: Array) -> Mask:
        claimed = np.zeros(len(points), bool)
        for track in self._tracks.values():
            claimed |= track.claims(points)
        return claimed


def _carried(group: Array, bodies: Sequence[Capsule]) -> bool:
    """Whether it hangs on a body, like a sleeve, a cable or a thing in a hand."""
    return bool(group[:, 2].min() > LIFTED_M and distances_m(group, bodies).min() < TOUCHING_M)
