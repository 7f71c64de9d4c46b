"""The Senses port on a camera and microphones. The simulated room stands in for what is missing."""

import time

from lami_bt.clock import Clock
from lami_bt.hardware.camera.device import Camera
from lami_bt.hardware.hearing.device import Hearing
from lami_bt.robot.ports import Observation
from lami_bt.scene.events import Utterance
from lami_bt.sim.room import Room


class DeviceSenses:
    def __init__(
        self, room: Room, camera: Camera | None, hearing: Hearing | None, clock: Clock
    ) -> None:
        self._room, self._camera, self._hearing, self._clock = room, camera, hearing, clock
        self._frame: Observation | None = None
        self._seen_at = 0.0
        self._under_way: list[Utterance] = []

    def observe(self) -> Observation:
        """What the camera sees goes through the room, so that simulated arms can handle it."""
        if self._camera is None:
            return self._room.senses.observe()
        frame = self._camera.latest()
        if frame and frame is not self._frame:
            self._frame, self._seen_at = frame, self._clock.now - (time.monotonic() - frame.stamp)
            self._room.mirror(frame.poses)
        return Observation(self._room.senses.observe().poses, self._seen_at)

    def heard(self) -> list[Utterance]:
        finished, self._under_way = self._hearing.poll() if self._hearing else ([], [])
        return [*self._room.senses.heard(), *finished]

    def under_way(self) -> list[Utterance]:
        return self._under_way

    def overhear(self, utterance: Utterance) -> None:
        self._room.senses.overhear(utterance)
