"""How liquid moves. The narrator, the motion planner and the simulation share these figures."""

import math

from lami_bt.scene.objects import Object

POURING_TILT_RAD = math.radians(75)  # a container flows from this tilt on
FLOW_M3_S = 120e-6
FULL_LEVEL = 0.8  # a pour ends here, which leaves room to carry the glass
MAX_DROP_M = 0.2


def capacity_m3(container: Object) -> float:
    x, y, z = container.size
    return math.pi / 4 * x * y * z


def volume_m3(container: Object) -> float:
    return container.level * capacity_m3(container)


def pourable_m3(source: Object, target: Object) -> float:
    """How much one pour should move."""
    return max(0.0, min(volume_m3(source), (FULL_LEVEL - target.level) * capacity_m3(target)))


def spout_is_over(source: Object, target: Object, slack_m: float = 0.0) -> bool:
    """The spout is the middle of the source's top."""
    spout, opening = source.top, target.top
    return (
        math.dist(spout[:2], opening[:2]) <= target.radius + slack_m
        and -slack_m <= spout[2] - opening[2] <= MAX_DROP_M
    )
