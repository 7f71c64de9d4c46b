"""Piper: a neural voice, on one thread."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lami_bt.errors import LamiError

PAUSE_S = 0.15  # Piper ends a sentence with next to no silence


class PiperEngine:
    def __init__(self, files: tuple[Path, Path], speed: float) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import piper

        model, description = files
        try:
            config = piper.PiperConfig.from_dict(json.loads(description.read_bytes()))
            self._session = _Session(model)
        except Exception as error:  # onnxruntime's errors share no base class
            raise LamiError(
                f"{model} or its .json file is no Piper voice ({type(error).__name__}). "
                "Download both again."
            ) from None
        # PiperVoice.load would take every core.
        self._voice = piper.PiperVoice(session=self._session, config=config)
        self._manner = piper.SynthesisConfig(length_scale=config.length_scale / speed)
        self._rate_hz: int = config.sample_rate

    def synthesise(self, text: str) -> tuple[NDArray[np.float32], int]:
        options = self._session.options
        options.terminate = False
        pause = np.zeros(round(PAUSE_S * self._rate_hz), np.float32)
        try:
            chunks = list(self._voice.synthesize(text, self._manner))
        except Exception:
            if not options.terminate:
                raise
            chunks = []
        parts = [part for chunk in chunks for part in (chunk.audio_float_array, pause)]
        return np.concatenate(parts or [pause[:0]]), self._rate_hz

    def interrupt(self) -> None:
        self._session.options.terminate = True


class _Session:
    """An inference session whose runs can be ended through `options`, which Piper does not pass."""

    def __init__(self, model: Path) -> None:
        import onnxruntime

        one_thread = onnxruntime.SessionOptions()
        one_thread.intra_op_num_threads = one_thread.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, one_thread, ["CPUExecutionProvider"])
        self.options = onnxruntime.RunOptions()

    def run(self, outputs: Any, inputs: Any) -> Any:
        return self._session.run(outputs, inputs, self.options)
