"""Where an object comes to rest once nothing holds it."""

import math
from dataclasses import dataclass, replace

from lami_bt.scene.kinds import BIN_WALL_M
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import RESTING_GAP_M, TABLE, Scene
from lami_bt.sim.stage import World
from lami_bt.sim.tasks import Task, Tasks, progress

FLOOR_Z_M = -0.75
GRAVITY_M_S2 = 9.81
DROP_M = 0.02  # a longer fall is a drop, except into a bin


@dataclass(frozen=True)
class Landing:
    z: float
    support: str | None  # an object or the table; None for the floor
    inside: bool = False


def landing(scene: Scene, thing: Object) -> Landing:
    """The bin that it is over, else the highest surface under it."""
    x, y, z = thing.at
    found = [Landing(FLOOR_Z_M, None)]
    if scene.over_table(thing.at) and z >= -RESTING_GAP_M:
        found.append(Landing(0.0, TABLE))
    for other in scene.standing():
        if other.name == thing.name or other.at[2] > z or not other.covers((x, y, other.at[2])):
            continue
        if other.traits.takes == "in":
            return Landing(other.at[2] + BIN_WALL_M, other.name, inside=True)
        if other.top[2] <= z + RESTING_GAP_M:
            found.append(Landing(other.top[2], other.name))
    return max(found, key=lambda place: place.z)


class Gravity:
    def __init__(self, world: World, tasks: Tasks) -> None:
        self._world, self._tasks = world, tasks

    def let_go(self, name: str) -> Landing:
        """Lets the object fall, and says where it will land."""
        thing = self._world.scene.objects[name]
        place = landing(self._world.scene, thing)
        self._world.put(replace(thing.upright(), held_by=None))
        self._tasks.add(self._fall(name, place.z), name)
        return place

    def _fall(self, name: str, to_z: float) -> Task:
        thing = self._world.scene.objects[name]
        x, y, z = thing.at
        for share in progress(self._world.clock, math.sqrt(2 * abs(z - to_z) / GRAVITY_M_S2)):
            if self._world.scene.objects[name] is not thing:
                return  # caught, or moved away
            thing = replace(thing, at=(x, y, to_z + (z - to_z) * (1 - share**2)))
            self._world.put(thing)
            yield
