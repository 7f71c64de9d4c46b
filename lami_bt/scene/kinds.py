"""The kinds of object, and what each is good for."""

from dataclasses import dataclass
from typing import Literal

import yaml

from lami_bt.files.folders import builtin

Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class Grip:
    """The part that the fingers may hold, as shares of the size: from 0 to 1 is all of it."""

    length: tuple[float, float] = (0.0, 1.0)  # along x, from its -x end
    height: tuple[float, float] = (0.0, 1.0)


@dataclass(frozen=True)
class Kind:
    size: Vec3  # metres
    round: bool = False  # an upright cylinder; otherwise a box
    container: bool = False  # holds liquid
    open: bool = False  # can be poured into
    sharp: bool = False  # the blade is its +x half, the handle its -x half
    takes: Literal["on", "in"] | None = None  # where other things can be put
    activity: str | None = None  # what whoever holds it is doing
    upright: bool = False  # never carried at a tilt
    grip: Grip = Grip()
    aliases: tuple[str, ...] = ()  # other words for any object of this kind
    color: str | None = None  # of its looks, where an object has none of its own
    looks: str | None = None  # a drawing of the 3D view, such as bottle
    mesh: str | None = None  # a file that the 3D view draws in its place


KINDS = {
    name: Kind(
        **traits
        | {"size": tuple(traits["size"])}
        | {"grip": Grip(**{k: tuple(v) for k, v in traits.get("grip", {}).items()})}
    )
    for name, traits in yaml.safe_load((builtin("prompts") / "kinds.yaml").read_bytes()).items()
}
BIN_WALL_M = 0.005  # the thickness of a bin's walls and floor
