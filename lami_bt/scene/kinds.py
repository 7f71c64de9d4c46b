"""The kinds of object, and what each is good for."""

from dataclasses import dataclass
from typing import Literal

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
    "bottle": Kind((0.065, 0.065, 0.23), round=True, container=True),
    "glass": Kind((0.07, 0.07, 0.12), round=True, container=True, open=True),
    "can": Kind((0.066, 0.066, 0.115), round=True, container=True),
    "shaker": Kind((0.04, 0.04, 0.1), round=True),
    "fruit": Kind((0.06, 0.06, 0.06), round=True),
    "knife": Kind((0.2, 0.025, 0.02), sharp=True, activity="cutting"),
    "phone": Kind((0.145, 0.07, 0.01), activity="on the phone"),
    "box": Kind((0.06, 0.15, 0.2), takes="on"),
    "bin": Kind((0.18, 0.18, 0.18), takes="in"),
    "tray": Kind((0.25, 0.18, 0.015), takes="on"),
}
BIN_WALL_M = 0.005  # the thickness of a bin's walls and floor
