"""What passes between `Camera` and its process, besides states and observations."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.device import State
from lami_bt.hardware.frame import Capsule
from lami_bt.hardware.objects.settings import TaggedObject
from lami_bt.hardware.seats import Seat
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

# Any level but "starting" sets the watchdog going, and opening a camera can hang.
OPENING = State("warning", "The camera is being opened.")


@dataclass(frozen=True)
class Setup:
    settings: CameraSettings
    objects: Mapping[str, TaggedObject]
    seats: Mapping[str, Seat]
    room: Scene
    folder: Path
    table_from_camera: Array


@dataclass(frozen=True)
class ArmShapes:
    capsules: tuple[Capsule, ...] = ()
    gripped: tuple[str, ...] = ()
    since: float = 0.0
