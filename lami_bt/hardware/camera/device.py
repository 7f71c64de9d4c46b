"""The camera as the tree's process sees it, and the start of its own process."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from lami_bt.child import Parent
from lami_bt.errors import LamiError, require
from lami_bt.hardware.camera.pose_file import Lens, read_pose, read_webcam
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.device import State, SupervisedProcess
from lami_bt.hardware.frame import Capsule
from lami_bt.hardware.objects.settings import TaggedObject, check_tags
from lami_bt.hardware.seats import Seat
from lami_bt.robot.ports import Observation
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

MODULES = ("pyrealsense2", "cv2", "open3d")
DEBIAN_PACKAGES = "libegl1 libgl1 libgomp1 libudev1 libusb-1.0-0 libx11-6"

# Any level but "starting" sets the watchdog going, and opening a camera can hang.
OPENING = State("warning", "The camera is being opened.")

Thing = TypeVar("Thing")

PROCESS = "lami_bt.hardware.camera.device:run"
SILENCE_S = 10.0  # enough to open the camera and wait for its first frame


class RecordingOver(LamiError):
    def __init__(self) -> None:
        super().__init__("The recording is over. To repeat it, set loop: true.")


def require_libraries(settings: CameraSettings) -> Sequence[str]:
    """Names them, and imports nothing."""
    extra, modules = ("webcam", ("cv2",)) if settings.is_webcam else ("camera", MODULES)
    require(f"The {extra}", extra, *modules)
    return modules


def load_libraries(settings: CameraSettings) -> None:
    for module in require_libraries(settings):
        try:
            import_module(module)
        except (ImportError, OSError) as error:
            raise LamiError(
                f"{module} does not load ({error}). "
                f"On Debian or Ubuntu, run: sudo apt install {DEBIAN_PACKAGES}"
            ) from None
    # OpenCV's own threads would take the core that the tree needs.
    import_module("cv2").setNumThreads(1)


@dataclass(frozen=True)
class Setup:
    settings: CameraSettings
    objects: Mapping[str, TaggedObject]
    seats: Mapping[str, Seat]
    room: Scene
    folder: Path
    table_from_camera: Array
    lens: Lens | None = None  # only a webcam has these two
    table_tags: Mapping[int, tuple[float, float]] = field(default_factory=dict)

    @classmethod
    def read(
        cls,
        settings: CameraSettings,
        objects: Mapping[str, TaggedObject],
        seats: Mapping[str, Seat],
        room: Scene,
        folder: Path,
    ) -> "Setup":
        """With what the calibration file says."""
        settings = settings.resolved(folder)
        lens, tags = read_webcam(settings.calibration) if settings.is_webcam else (None, {})
        pose = read_pose(settings.calibration)
        return cls(settings, objects, seats, room, folder, pose, lens, tags)


@dataclass(frozen=True)
class ArmShapes:
    capsules: tuple[Capsule, ...] = ()
    gripped: tuple[str, ...] = ()
    since: float = 0.0


def run(parent: Parent, setup: Setup) -> None:
    """The camera's process. It loads the libraries first, so that a missing one is put in words."""
    load_libraries(setup.settings)
    from lami_bt.hardware.camera.watching import watch

    watch(parent, setup)


class Camera:
    """Raises LamiError if the extra or the calibration is missing, or a tag is used twice."""

    def __init__(
        self,
        settings: CameraSettings,
        objects: Mapping[str, TaggedObject],
        seats: Mapping[str, Seat],
        room: Scene,
        folder: Path,
    ) -> None:
        require_libraries(settings)
        check_tags(objects, {name: seat.tag for name, seat in seats.items()})
        setup = Setup.read(settings, objects, seats, room, folder)
        self._latest: Observation | None = None
        self._arms = ArmShapes()
        self._process = SupervisedProcess(PROCESS, setup, receive=self._take, silence_s=SILENCE_S)

    @property
    def state(self) -> State:
        state = self._process.state
        return State("starting") if state == OPENING else state

    def latest(self) -> Observation | None:
        """None before the first frame. The stamp stops whenever the scene is in doubt."""
        return self._latest

    def tell_arms(self, capsules: Sequence[Capsule], gripped: Sequence[str]) -> None:
        """So that the arms are not taken for objects. Cheap to call in every tick."""
        arms = ArmShapes(tuple(capsules), tuple(gripped))
        if arms != self._arms:
            self._arms = arms
            self._process.tell(replace(arms, since=time.monotonic()))

    def close(self) -> None:
        self._process.close()

    def _take(self, seen: Observation) -> None:
        """Pickling makes everything anew, and the tree tells what has moved by identity."""
        old, new = self._latest.poses if self._latest else seen.poses, seen.poses
        if new != old:
            objects, persons = _kept(old.objects, new.objects), _kept(old.persons, new.persons)
            old = replace(new, objects=objects, persons=persons)
        self._latest = Observation(old, seen.stamp)


def _kept(old: Mapping[str, Thing], new: Mapping[str, Thing]) -> Mapping[str, Thing]:
    if old == new:
        return old
    return {name: old[name] if old.get(name) == thing else thing for name, thing in new.items()}
