"""What the speaker needs of a speech synthesiser, and which one the settings choose."""

import shutil
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from lami_bt.errors import LamiError
from lami_bt.extras import require
from lami_bt.hardware.voice.espeak_engine import PROGRAM, EspeakEngine
from lami_bt.hardware.voice.piper_engine import PiperEngine
from lami_bt.hardware.voice.piper_voices import choose_voice
from lami_bt.hardware.voice.settings import VoiceSettings


class Engine(Protocol):
    def synthesise(self, text: str) -> tuple[NDArray[np.float32], int]:
        """Mono samples within ±1, and their rate in Hz."""

    def interrupt(self) -> None:
        """From another thread: the synthesis under way may end early, with no samples."""


def require_engine(settings: VoiceSettings, language: str, folder: Path) -> None:
    """Raises LamiError if the settings cannot work here. Loads nothing."""
    if settings.engine == "piper":
        require("Piper's voice", "piper", "piper", "huggingface_hub", "sounddevice", "soxr")
        choose_voice(settings.name, language, folder)
        return
    require("The voice", "voice", "sounddevice", "soxr")
    if not shutil.which(PROGRAM):
        raise LamiError(
            f"The voice needs {PROGRAM}. On Debian or Ubuntu, run: sudo apt install espeak-ng"
        )


def open_engine(settings: VoiceSettings, language: str, folder: Path) -> Engine:
    """May fetch the voice. It has been tried out, so the first sentence is as quick as any."""
    engine: Engine
    if settings.engine == "piper":
        engine = PiperEngine(choose_voice(settings.name, language, folder).fetch(), settings.speed)
    else:
        engine = EspeakEngine(settings.name or language, settings.speed)
    engine.synthesise("1")
    return engine
