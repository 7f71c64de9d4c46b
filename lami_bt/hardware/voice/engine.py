"""What the speaker needs of a speech synthesiser, and which one and which voice it gets."""

import io
import os
import re
import shutil
import subprocess
import wave
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from lami_bt.errors import LamiError, require
from lami_bt.files.hub import fetch_file
from lami_bt.hardware.voice.piper_engine import PiperEngine
from lami_bt.hardware.voice.settings import VoiceSettings

PROGRAM = "espeak-ng"
WORDS_PER_MINUTE = 175  # its own default
PATIENCE_S = 10.0

REPOSITORY = "rhasspy/piper-voices"
# Medium voices are several times faster than speech on one core. Their recordings are free to use.
BY_LANGUAGE = {"en": "en_US-ljspeech-medium", "de": "de_DE-thorsten-medium"}
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_FIX = f"Set devices.voice.name to a voice of {REPOSITORY}, such as {BY_LANGUAGE['en']}"


class EspeakEngine:
    """espeak-ng: a small formant voice that needs no model."""

    def __init__(self, voice: str, speed: float) -> None:
        self._voice, self._words_per_minute = voice, round(WORDS_PER_MINUTE * speed)

    def synthesise(self, text: str) -> tuple[NDArray[np.float32], int]:
        options = ["-v", self._voice, "-s", str(self._words_per_minute), "-b", "1"]  # 1 is UTF-8
        result = subprocess.run(
            [PROGRAM, *options, "--stdin", "--stdout"],
            input=text.encode(),
            capture_output=True,
            timeout=PATIENCE_S,
        )
        if result.returncode or not result.stdout:
            cause = " ".join(result.stderr.decode(errors="replace").split())[:200]
            raise LamiError(
                f'{PROGRAM} cannot speak with the voice "{self._voice[:60]}". {cause}\n'
                f"Set devices.voice.name to one from: {PROGRAM} --voices"
            )
        with wave.open(io.BytesIO(result.stdout)) as sound:
            samples = np.frombuffer(sound.readframes(len(result.stdout)), np.int16)
            return (samples / 2**15).astype(np.float32), sound.getframerate()

    def interrupt(self) -> None:
        """A piece takes only milliseconds."""


@dataclass(frozen=True)
class HubVoice:
    name: str
    file: str

    @property
    def is_here(self) -> bool:
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache(REPOSITORY, self.file), str)

    def fetch(self) -> tuple[Path, Path]:
        """The model and its description."""
        description = fetch_file(REPOSITORY, f"{self.file}.json")
        return fetch_file(REPOSITORY, self.file), description


@dataclass(frozen=True)
class OwnVoice:
    name: str
    is_here = True

    def fetch(self) -> tuple[Path, Path]:
        return Path(self.name), Path(f"{self.name}.json")


def choose_voice(name: str | None, language: str, folder: Path) -> HubVoice | OwnVoice:
    name = name or BY_LANGUAGE.get(language)
    if not name:
        raise LamiError(f'There is no default voice for the language "{language}". {_FIX}.')
    if match := _NAME.fullmatch(name):
        region, family, speaker, quality = match.groups()
        return HubVoice(name, f"{family}/{region}/{speaker}/{quality}/{name}.onnx")
    if not name.lower().endswith(".onnx"):
        raise LamiError(f'"{name[:60]}" is no Piper voice. {_FIX}, or to an .onnx file.')
    voice = OwnVoice(str(folder / os.path.expanduser(name)))  # noqa: PTH111 - Path raises
    for path in voice.fetch():
        if not os.path.isfile(path):  # noqa: PTH113 - Path raises on a long name
            raise LamiError(
                f"There is no file {path}. A Piper voice is an .onnx file with its .onnx.json "
                "beside it. Check devices.voice.name."
            )
    return voice


class Engine(Protocol):
    """What the speaker needs of a speech synthesiser, and which one the settings choose."""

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
