"""Whether the scene that a plan was made for still holds."""

import math
from collections.abc import Callable, Collection

from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene

MOVED_M, MOVED_IN_HAND_M, SEAT_MOVED_M = 0.01, 0.02, 0.1
TURNED_RAD = math.radians(10)


class Preconditions:
    """People's own movements are left to the distance rule, and so is what they hold."""

    def __init__(self, scene: Scene) -> None:
        self._objects = dict(scene.objects)
        self._persons = scene.persons
        self._checked = scene

    def broken_by(self, scene: Scene, concerns: Callable[[], Collection[str]]) -> str | None:
        """An object that stands somewhere new, or a change to what the action `concerns`."""
        if scene is self._checked:
            return None
        doubts = []
        for name, thing in scene.objects.items():
            was = self._objects.get(name)
            if thing.held_by == ROBOT:
                self._objects[name] = thing
            elif was is not thing and _differs(was, thing):
                if thing.held_by is None:
                    return name
                doubts.append(name)
            elif was and was.held_by == ROBOT:
                self._objects[name] = thing
        doubts += [
            name
            for name in self._objects.keys() - scene.objects.keys()
            if self._objects[name].held_by != ROBOT  # the fingers may hide it from the camera
        ]
        for name, person in self._persons.items():
            if (
                name not in scene.persons
                or math.dist(person.at, scene.persons[name].at) > SEAT_MOVED_M
            ):
                doubts.append(name)
        if doubts and (broken := set(doubts).intersection(concerns())):
            return min(broken)
        self._checked = scene
        return None


def _differs(was: Object | None, now: Object) -> bool:
    if was is None:
        return True
    allowed_m = MOVED_IN_HAND_M if now.held_by else MOVED_M
    if max(math.dist(was.at, now.at), math.dist(was.top, now.top)) > allowed_m:
        return True
    return not now.traits.round and abs(math.remainder(was.yaw - now.yaw, math.tau)) > TURNED_RAD
