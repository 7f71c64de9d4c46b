"""Opens and checks the real devices that a profile names."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import TypeVar

from lami_bt.app.language import family
from lami_bt.app.profile import Profile
from lami_bt.hardware.camera import check as camera_check
from lami_bt.hardware.camera.device import Camera
from lami_bt.hardware.device import Check, Device
from lami_bt.hardware.head import check as head_check
from lami_bt.hardware.head.device import ServoHead
from lami_bt.hardware.hearing import check as hearing_check
from lami_bt.hardware.hearing.device import Hearing
from lami_bt.hardware.voice import check as voice_check
from lami_bt.hardware.voice.device import Speaker
from lami_bt.scene.scene import Scene

SomeDevice = TypeVar("SomeDevice", bound=Device)

ONE_MICROPHONE = (
    'With one microphone, the robot\'s voice may drown a "stop". '
    "Turn on the system's echo cancellation, or set an array or a loopback."
)


class Devices(ExitStack):
    """Each `open_` method gives None if the profile has no such device."""

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        settings, folder = profile.settings, profile.layers.folder
        self._settings = devices = settings.devices
        room = settings.robot.in_scene(Scene())
        # What a device and its check take after the device's own settings.
        self._for_camera = devices.objects, devices.seats, room, folder
        self._phrases, self._for_sound = profile.phrases, (family(settings.language), folder)
        self._for_head = settings.robot.head

    def open_camera(self) -> Camera | None:
        wanted = self._settings.camera
        return self._keep(Camera(wanted, *self._for_camera)) if wanted else None

    def open_microphone(self) -> Hearing | None:
        wanted = self._settings.microphone
        return self._keep(Hearing(wanted, self._phrases, *self._for_sound)) if wanted else None

    def open_voice(self) -> Speaker | None:
        wanted = self._settings.voice
        return self._keep(Speaker(wanted, *self._for_sound)) if wanted else None

    def open_head(self) -> ServoHead | None:
        wanted = self._settings.head
        return self._keep(ServoHead(wanted, self._for_head)) if wanted else None

    def checks(self) -> dict[str, Callable[[], list[Check]]]:
        checks: dict[str, Callable[[], list[Check]]] = {}
        if camera := self._settings.camera:
            checks["camera"] = partial(camera_check.check, camera, *self._for_camera)
        if microphone := self._settings.microphone:
            checks["microphone"] = partial(hearing_check.check, microphone, *self._for_sound)
        if voice := self._settings.voice:
            checks["voice"] = partial(voice_check.check, voice, *self._for_sound)
        if voice and microphone and not microphone.microphones:
            checks["echo"] = lambda: [Check("warning", ONE_MICROPHONE)]
        if head := self._settings.head:
            checks["head"] = partial(head_check.check, head, self._for_head)
        return checks

    def _keep(self, device: SomeDevice) -> SomeDevice:
        return self.enter_context(closing(device))
