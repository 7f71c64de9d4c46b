"""Where a hand is when it holds a thing: the motion planner expects it, the simulator acts it."""

import math

from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person

PALM_M = 0.03  # from the middle of a hand to what it holds
_FLAT_M = 0.05  # a lower thing has no side for a hand to close around
_SLIM_M = 0.016  # a slimmer thing is held in the fingers, with the palm as far off as from this


def grip_point(person: Person, thing: Object) -> Vec3:
    """At the side that faces the person, or under that edge of a flat thing that is in the air."""
    x, y, z = thing.centre
    bearing = math.atan2(person.at[1] - y, person.at[0] - x)
    dx, dy = math.cos(bearing), math.sin(bearing)
    out = thing.width_along((dx, dy, 0.0)) / 2
    if thing.size[2] < _FLAT_M:
        out, z = max(out, _SLIM_M / 2), thing.at[2] - PALM_M
    else:
        out = max(out, _SLIM_M)
    return x + dx * (out + PALM_M), y + dy * (out + PALM_M), max(z, PALM_M)
