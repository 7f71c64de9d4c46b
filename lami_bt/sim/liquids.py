"""Liquid runs out of whatever is tilted enough, into what is under the spout or onto the table."""

import math
from dataclasses import replace

from lami_bt.scene.liquid import (
    FLOW_M3_S,
    POURING_TILT_RAD,
    capacity_m3,
    spout_is_over,
    volume_m3,
)
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT
from lami_bt.sim.deeds import DeedKind
from lami_bt.sim.stage import World

# A glass that is being tipped this close to another one is about to pour, not slopping over.
TIPPING_SLACK_M = 0.1

Flow = tuple[DeedKind, str, str | None]


class Liquids:
    def __init__(self, world: World) -> None:
        self._world = world
        self._flows: list[Flow] = []

    def step(self, seconds: float) -> None:
        """Notes each of the robot's pours and spills once, when it begins."""
        flows: list[Flow] = []
        for source in self._world.scene.objects.values():
            if source.held_by and source.level > 0:
                found = self._run_out(source, seconds)
                flows += found if source.held_by == ROBOT else []
        for flow in flows:
            if flow not in self._flows:
                self._world.note(*flow)
        self._flows = flows

    def _run_out(self, source: Object, seconds: float) -> list[Flow]:
        pours = source.tilt >= POURING_TILT_RAD
        if not pours and (not _slops(source) or self._under(source, TIPPING_SLACK_M)):
            return []
        volume = min(FLOW_M3_S * seconds, volume_m3(source))
        level = source.level - volume / capacity_m3(source)
        empty = level < 1e-9
        self._world.put(
            replace(source, level=0.0, contains=None) if empty else replace(source, level=level)
        )
        target = self._under(source)
        if target is None:
            return [("spills", source.name, None)]
        level = target.level + volume / capacity_m3(target)
        self._world.put(replace(target, level=min(level, 1.0), contains=_mix(target, source)))
        pour: Flow = ("pours", source.name, target.name)
        return [pour, ("spills", source.name, target.name)] if level > 1 else [pour]

    def _under(self, source: Object, slack_m: float = 0.0) -> Object | None:
        for other in self._world.scene.objects.values():
            fits = other.traits.open and other.name != source.name
            if fits and spout_is_over(source, other, slack_m):
                return other
        return None


def _slops(glass: Object) -> bool:
    """Whether the liquid's level surface has reached the rim."""
    headroom = (1 - glass.level) * glass.size[2]
    return glass.traits.open and glass.radius * math.tan(glass.tilt) > headroom + 0.002


def _mix(target: Object, source: Object) -> str | None:
    liquids = [part for o in (target, source) if o.contains for part in o.contains.split(" + ")]
    return " + ".join(dict.fromkeys(liquids)) or None
