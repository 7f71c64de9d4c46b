"""Stores what the microphones hear, for a profile that asks for it."""

import struct
import wave
from datetime import datetime, timezone
from pathlib import Path

import numpy as np

from lami_bt.hardware.device import State
from lami_bt.hardware.recognisers.protocol import RATE_HZ, Samples


class AudioRecorder:
    """A disk that fails ends the tape, and hearing goes on."""

    def __init__(self, folder: Path | None) -> None:
        self._folder, self.state = folder, State("ok")
        self._file: wave.Wave_write | None = None

    def add(self, block: Samples) -> None:
        if self._folder is None:
            return
        try:
            if self._file is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                name = f"{datetime.now(timezone.utc):%Y-%m-%dT%H%M%S.%f}Z.wav"
                self._file = wave.Wave_write((self._folder / name).open("xb", buffering=0))
                self._file.setparams((block.shape[1], 2, RATE_HZ, 0, "NONE", ""))
            # This also brings the header up to date, so the file is whole after a kill.
            self._file.writeframes((np.clip(block, -1, 1) * 32767).astype("<i2").tobytes())
        except (OSError, struct.error):  # The latter at 4 GB.
            self.state = State("warning", f"No more sound is stored in {self._folder}. Make room.")
            self._folder = None
