"""Sets an object flush on what it stands on."""

from collections.abc import Iterable
from dataclasses import replace

from lami_bt.hardware.objects.poses import Poses
from lami_bt.hardware.objects.volumes import lowest_m
from lami_bt.scene.kinds import BIN_WALL_M
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import RESTING_GAP_M, Scene

UPRIGHT_RAD = 1e-4


def rested(thing: Object, poses: Poses, others: Iterable[Object], room: Scene) -> Object | None:
    """None if it leans, or is in mid-air."""
    if poses.level is None:
        return None
    thing = thing.placed(poses.level)
    heights_m = [_surface_m(other) for other in others if other.covers(thing.centre)]
    heights_m += [0.0] * room.over_table(thing.centre, -thing.radius)
    underside_m = lowest_m(thing)
    height_m = min(heights_m, key=lambda z: abs(z - underside_m), default=None)
    if height_m is None or abs(height_m - underside_m) > RESTING_GAP_M:
        return None
    x, y, z = thing.at
    if thing.tilt < UPRIGHT_RAD:
        return replace(thing.upright(), at=(x, y, height_m))
    return replace(thing, at=(x, y, z + height_m - underside_m))


def _surface_m(thing: Object) -> float:
    if thing.traits.takes == "in" and thing.tilt < UPRIGHT_RAD:
        return thing.at[2] + BIN_WALL_M
    return 2 * thing.centre[2] - lowest_m(thing)
