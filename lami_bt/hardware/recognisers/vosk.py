"""Streaming recognition with Vosk."""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import vosk

from lami_bt.errors import LamiError
from lami_bt.hardware.recognisers.engines import RATE_HZ, Samples, Transcript

BLOCK = RATE_HZ // 5  # Vosk looks for an endpoint only once in a call
_NO_WORDS = ("[unk]", "<unk>", "<UNK>")


class Vosk:
    streams = True

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        try:
            self._model = vosk.Model(model_path=str(folder))
        except Exception:  # Vosk raises nothing narrower, and gives no cause
            raise LamiError(
                f"Vosk cannot load the model in {folder}. Download and unpack it again."
            ) from None
        self._idle: list[Any] = []

    def begin(self, hints: Sequence[str]) -> "_VoskTranscription":
        """Vosk takes no hints, only a grammar, outside which it would hear nothing."""
        if self._idle:
            return _VoskTranscription(self._idle.pop(), self._idle)
        decoder = vosk.KaldiRecognizer(self._model, RATE_HZ)
        decoder.SetWords(True)  # for their confidences
        return _VoskTranscription(decoder, self._idle)


class _VoskTranscription:
    """Vosk ends a result at each pause that it hears. The utterance is all of them."""

    def __init__(self, decoder: Any, idle: list[Any]) -> None:
        self._decoder, self._idle = decoder, idle
        self._words: list[str] = []
        self._confidences: list[float] = []

    def feed(self, samples: Samples) -> None:
        pcm = (np.clip(np.nan_to_num(samples), -1, 1) * 32767).astype(np.int16)
        for start in range(0, len(pcm), BLOCK):
            if self._decoder.AcceptWaveform(pcm[start : start + BLOCK].tobytes()):
                self._keep(self._decoder.Result())

    def so_far(self) -> str:
        # Straight after an endpoint the key is "text" instead.
        partial = json.loads(self._decoder.PartialResult()).get("partial", "").split()
        return " ".join([*self._words, *(word for word in partial if word not in _NO_WORDS)])

    def finish(self) -> Transcript:
        self._keep(self._decoder.FinalResult())
        self._idle.append(self._decoder)
        return Transcript(" ".join(self._words), min(1.0, fmean(self._confidences or [0.0])))

    def _keep(self, result: str) -> None:
        for entry in json.loads(result).get("result", []):
            if entry["word"] not in _NO_WORDS:
                self._words.append(entry["word"])
                self._confidences.append(entry["conf"])
