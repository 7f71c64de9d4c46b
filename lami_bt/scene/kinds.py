"""The kinds of object, and what each is good for."""

from dataclasses import dataclass
from typing import Literal

import yaml

from lami_bt.files.folders import builtin

Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class Kind:
    size: Vec3  # metres
    round: bool = False  # an upright cylinder; otherwise a box
    container: bool = False  # holds liquid
    open: bool = False  # can be poured into
    sharp: bool = False  # the blade is its +x half, the handle its -x half
    takes: Literal["on", "in"] | None = None  # where other things can be put
    activity: str | None = None  # what whoever holds it is doing


KINDS = {
    name: Kind(**traits | {"size": tuple(traits["size"])})
    for name, traits in yaml.safe_load((builtin("prompts") / "kinds.yaml").read_bytes()).items()
}
BIN_WALL_M = 0.005  # the thickness of a bin's walls and floor
