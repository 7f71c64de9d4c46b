"""The `Voice` port on a loudspeaker, and its check, which makes no sound."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.device import Check, State, SupervisedProcess, try_out
from lami_bt.hardware.sound_cards import Played, open_sounddevice
from lami_bt.hardware.voice.engine import choose_voice, open_engine, require_engine
from lami_bt.hardware.voice.settings import VoiceSettings
from lami_bt.hardware.voice.text import pieces

MAX_CHARACTERS = 2000  # of all that is still to be said: over two minutes
LOADING_PATIENCE_S = 10.0  # a sentence that comes later than this is out of place
SILENCE_S = 3.0
STILL_LOADING = (
    "The voice is still loading, so the robot is mute. The first start fetches it from the hub: "
    "wait, or check the network."
)


@dataclass(frozen=True)
class Line:
    """The text of one `say`. Numbers only ever grow."""

    number: int
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class Script:
    """All that is still to be said. A line that is no longer in it is cut off."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Finished:
    """The line's last sample has sounded."""

    number: int


class Speaker:
    """Says texts one after another. `failed` is why the last one did not sound in full.

    `on_played` gets the sound as it goes to the card, in a thread, to cancel its echo with.
    """

    def __init__(
        self,
        settings: VoiceSettings,
        language: str,
        folder: Path,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        require_engine(settings, language, folder)
        self.failed: str | None = None
        self.on_played: Callable[[Played], None] = lambda _: None
        self._now, self._started_at = now, now()
        self._lines: tuple[Line, ...] = ()
        self._numbers = count()
        self._lock = threading.RLock()
        self._process = SupervisedProcess(
            "lami_bt.hardware.voice.process:speak",
            *(settings, language, folder),
            receive=self._take,
            silence_s=SILENCE_S,
            on_loss=self._give_up_if_mute,
        )

    @property
    def state(self) -> State:
        state = self._process.state
        if state.level == "starting" and self._now() - self._started_at > LOADING_PATIENCE_S:
            return State("lost", STILL_LOADING)
        return state

    @property
    def pid(self) -> int:
        return self._process.pid

    def say(self, text: str) -> None:
        with self._lock:
            waiting = sum(len(piece) for line in self._lines for piece in line.pieces)
            if waiting + len(text) > MAX_CHARACTERS:
                self.failed = f"That is too much to say. Keep it under {MAX_CHARACTERS} characters."
            elif not (parts := pieces(text)):
                self.failed = "The text has no words. Give it some."
            elif (state := self.state).level == "lost":
                self.failed = state.text
            else:
                self.failed = None
                self._set((*self._lines, Line(next(self._numbers), tuple(parts))))

    def is_speaking(self) -> bool:
        self._give_up_if_mute()
        return bool(self._lines)

    def hush(self) -> None:
        self._set(())

    def close(self) -> None:
        self.hush()
        self._process.close()

    def _set(self, lines: tuple[Line, ...]) -> None:
        with self._lock:
            self._lines = lines
            self._process.tell(Script(lines))

    def _take(self, message: Finished | Played) -> None:
        if isinstance(message, Played):
            self.on_played(message)
            return
        with self._lock:
            self._set(tuple(line for line in self._lines if line.number > message.number))

    def _give_up_if_mute(self) -> None:
        with self._lock:
            if self._lines and (state := self.state).level == "lost":
                self.failed = state.text
                self.hush()


def check(settings: VoiceSettings, language: str, folder: Path) -> list[Check]:
    """One line for the card, and one for the voice."""
    require_engine(settings, language, folder)
    too_slow = "The sound card does not answer. Plug it in again, and check once more."
    return try_out(f"{__name__}:_try_out", settings, language, folder, too_slow=too_slow)


def _try_out(parent: Parent, settings: VoiceSettings, language: str, folder: Path) -> None:
    try:
        parent.send(_card(settings))
    except LamiError as error:
        parent.send(Check("failed", str(error)))
    parent.send(_voice(settings, language, folder))


def _card(settings: VoiceSettings) -> Check:
    from lami_bt.hardware.voice.process import open_output

    with open_output(settings.card) as stream:
        name = open_sounddevice().query_devices(stream.device)["name"]
        return Check("ok", f'The sound card "{name}" plays at {stream.samplerate:.0f} Hz.')


def _voice(settings: VoiceSettings, language: str, folder: Path) -> Check:
    name = settings.name or language
    if settings.engine == "piper":
        voice = choose_voice(settings.name, language, folder)
        name = voice.name
        if not voice.is_here:
            return Check("warning", f"The first start fetches the voice {name}. Be online for it.")
    open_engine(settings, language, folder)
    return Check("ok", f"{settings.engine} speaks with the voice {name}.")
