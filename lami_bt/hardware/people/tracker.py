"""From frames to the persons of a scene."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from lami_bt.hardware.frame import Capsule, Frame, transformed
from lami_bt.hardware.people.finder import Finder
from lami_bt.hardware.people.lifting import lift
from lami_bt.hardware.people.roster import Roster
from lami_bt.hardware.people.settings import PeopleSettings
from lami_bt.hardware.seats import Seat
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene


class PeopleTracker:
    def __init__(
        self,
        settings: PeopleSettings,
        seats: Mapping[str, Seat],
        room: Scene,
        table_from_camera: Array,
        folder: Path,
    ) -> None:
        self._finder, self._roster = Finder(settings, folder), Roster(settings, seats)
        self._room, self._range_m, self._pose = room, settings.range_m, table_from_camera

    def see(self, frame: Frame, tags: Mapping[int, Array]) -> dict[str, Person]:
        lifted = (lift(skeleton, frame, self._pose) for skeleton in self._finder.find(frame.colour))
        near = [
            body for body in lifted if body and self._room.over_table(body.neck, -self._range_m)
        ]
        places = {n: place for n, corners in tags.items() if (place := self._place(corners, frame))}
        return self._roster.see(near, places, frame.stamp)

    def bodies(self) -> list[Capsule]:
        return [capsule for track in self._roster.tracks for capsule in track.capsules()]

    def _place(self, corners: Array, frame: Frame) -> Vec3 | None:
        column, row = middle = corners.mean(axis=0)
        if not (depth_m := frame.depth_m[int(row), int(column)]):
            return None
        return vec3(transformed(self._pose, frame.lift(middle[None], np.array([depth_m])))[0])
