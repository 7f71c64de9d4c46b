"""The microphones as the tree's process sees them."""

import threading
from pathlib import Path

from lami_bt.extras import require
from lami_bt.hardware.device import State
from lami_bt.hardware.hearing.messages import Heard, RobotSays, Seating
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.recognisers.engines import require_engine
from lami_bt.hardware.watched import SupervisedProcess
from lami_bt.phrases import Phrases
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import Scene

SILENCE_S = 3.0


def require_libraries(settings: MicrophoneSettings) -> None:
    require_engine(settings.recogniser)
    require("Hearing", settings.recogniser.engine, "sounddevice", "soundfile", "soxr")


class Hearing:
    def __init__(
        self, settings: MicrophoneSettings, phrases: Phrases, language: str, folder: Path
    ) -> None:
        require_libraries(settings)
        self._heard, self._lock = Heard([], []), threading.Lock()
        self._scene: Scene | None = None
        self._seating, self._says = Seating({}, ()), RobotSays(None)
        self._process = SupervisedProcess(
            "lami_bt.hardware.hearing.process:listen",
            *(settings, phrases, language, folder),
            receive=self._take,
            silence_s=SILENCE_S,
            on_loss=lambda: self._take(Heard([], [])),
        )

    @property
    def state(self) -> State:
        return self._process.state

    @property
    def ended(self) -> bool:
        """The file is over, and all of it has been polled."""
        return self._heard.ended and not self._heard.finished

    def poll(self) -> tuple[list[Utterance], list[Utterance]]:
        """What was said since the last call, and what is being said."""
        with self._lock:
            heard = self._heard
            if heard.finished:
                self._heard = Heard([], heard.under_way, heard.ended)
        return heard.finished, heard.under_way

    def tell_scene(self, scene: Scene) -> None:
        """For who sits where, and the names to expect. Cheap to call in every tick."""
        before, self._scene = self._scene, scene
        if (
            before
            and before.persons is scene.persons
            and before.objects.keys() == scene.objects.keys()
        ):
            return
        if (seating := Seating.of(scene)) != self._seating:
            self._seating = seating
            self._process.tell(seating)

    def tell_voice(self, text: str | None) -> None:
        """What the robot is saying, or None."""
        if text != self._says.text:
            self._says = RobotSays(text)
            self._process.tell(self._says)

    def close(self) -> None:
        self._process.close()

    def _take(self, heard: Heard) -> None:
        with self._lock:
            self._heard = Heard(self._heard.finished + heard.finished, heard.under_way, heard.ended)
