"""espeak-ng: a small formant voice that needs no model."""

import io
import subprocess
import wave

import numpy as np
from numpy.typing import NDArray

from lami_bt.errors import LamiError

PROGRAM = "espeak-ng"
WORDS_PER_MINUTE = 175  # its own default
PATIENCE_S = 10.0


class EspeakEngine:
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
