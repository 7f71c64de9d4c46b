"""The camera as the tree's process sees it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from lami_bt.hardware.camera.libraries import require_libraries
from lami_bt.hardware.camera.messages import OPENING, ArmShapes, Setup
from lami_bt.hardware.camera.pose_file import read_pose
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.device import State
from lami_bt.hardware.frame import Capsule
from lami_bt.hardware.objects.settings import TaggedObject, check_tags
from lami_bt.hardware.seats import Seat
from lami_bt.hardware.watched import SupervisedProcess
from lami_bt.robot.ports import Observation
from lami_bt.scene.scene import Scene

Thing = TypeVar("Thing")

PROCESS = "lami_bt.hardware.camera.process:run"
SILENCE_S = 10.0  # enough to open the camera and wait for its first frame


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
        require_libraries()
        check_tags(objects, {name: seat.tag for name, seat in seats.items()})
        settings = settings.resolved(folder)
        setup = Setup(settings, objects, seats, room, folder, read_pose(settings.calibration))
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
