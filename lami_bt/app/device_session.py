"""A session in which real devices take the place of simulated ones, in any mix."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lami_bt.app.contact import ConnectionMonitor
from lami_bt.app.controller import Ports
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.clock import Clock
from lami_bt.hardware.camera.device import Camera
from lami_bt.hardware.device import Device, State
from lami_bt.hardware.head.device import ServoHead
from lami_bt.hardware.hearing.device import Hearing
from lami_bt.hardware.senses import DeviceSenses
from lami_bt.hardware.voice.device import Speaker
from lami_bt.motion.worker import MotionService
from lami_bt.planning.protocol import Planner
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import Scene
from lami_bt.stream import Line, Reader


@dataclass(frozen=True)
class Fitted:
    camera: Camera | None = None
    microphone: Hearing | None = None
    voice: Speaker | None = None
    head: ServoHead | None = None

    def by_part(self) -> dict[str, Device]:
        return {part: device for part, device in vars(self).items() if device}


class DeviceSession(Session):
    """The arms are always the simulated ones. They hold while any device is out of order."""

    def __init__(
        self,
        fitted: Fitted,
        profile: Profile,
        scene: Scene,
        planner: Planner,
        motion: MotionService,
        *,
        name: str | None = None,
        readers: Iterable[Reader] = (),
    ) -> None:
        self._fitted, self.staged = fitted, fitted.camera is None
        self._devices = fitted.by_part()
        self._states = dict.fromkeys(self._devices, State("ok"))
        super().__init__(profile, scene, planner, motion, name=name, readers=readers)
        self._monitor = ConnectionMonitor(self.robot)
        if fitted.microphone and fitted.voice:
            self.stream.subscribe(self._tell_voice)

    def _ports(self, clock: Clock) -> Ports:
        room, fitted = self.room, self._fitted
        senses = DeviceSenses(room, fitted.camera, fitted.microphone, clock)
        return Ports(senses, room.arms, fitted.head or room.head, fitted.voice or room.voice)

    @property
    def scene(self) -> Scene:
        return self.room.scene if self.staged else self.robot.scene

    def hear(self, utterance: Utterance) -> None:
        (super().hear if self.staged else self.ports.senses.overhear)(utterance)

    def tick(self, instead_of_tree: Callable[[], None] | None = None) -> None:
        self._report_states()
        self._monitor.step([part for part, state in self._states.items() if not state.works])
        super().tick(instead_of_tree)
        if self._fitted.microphone:
            self._fitted.microphone.tell_scene(self.robot.scene)

    def _report_states(self) -> None:
        for part, device in self._devices.items():
            if (state := device.state) != self._states[part]:
                self._states[part] = state
                self.stream.emit("device", part=part, state=state.level, text=state.text)
                if state.level != "ok" and state.text:
                    text = f"{part.capitalize()}: {state.text}"
                    self.stream.emit("notice", text=text, error=state.level == "lost")

    def _tell_voice(self, line: Line) -> None:
        if line["type"] == "speech" and self._fitted.microphone:
            self._fitted.microphone.tell_voice(line["text"] if line["state"] == "start" else None)
