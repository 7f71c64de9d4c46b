"""What the robot physically did, whatever it meant to do or said that it did."""

from dataclasses import dataclass, field
from typing import Literal

from lami_bt.scene.scene import Scene

DeedKind = Literal["lifted", "hands_over", "sets_down", "puts", "pours", "drops", "spills"]


@dataclass(frozen=True)
class Effect:
    time: float
    kind: DeedKind
    object: str  # pours, spills: the container that the liquid came from
    target: str | None = None  # who took it, what it landed on or in, or what was poured into
    scene: Scene = field(default_factory=Scene, repr=False, compare=False)  # the truth just then
