"""People's speech, synthesised with Piper."""

import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from lami_bt.files.hub import cache_folder, fetch_file
from lami_bt.hardware.recognisers.engines import RATE_HZ, Samples

REPOSITORY = "rhasspy/piper-voices"
VOICES = (  # an American woman, an American man, a British woman (who takes the longest)
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "en/en_US/john/medium/en_US-john-medium.onnx",
    "en/en_GB/cori/high/en_GB-cori-high.onnx",
)
PEAK = 0.5


def synthesise(text: str, voice: int = 0) -> Samples:
    """The same samples on every call. `voice` counts through `VOICES`, and then from the start."""
    file = VOICES[voice % len(VOICES)]
    folder = cache_folder() / "synthesised"
    path = folder / f"{hashlib.sha256(f'{file} {text}'.encode()).hexdigest()[:32]}.npy"
    if not path.exists():
        spoken = _speak(text, file)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as unfinished:
            np.save(unfinished, spoken)
        Path(unfinished.name).replace(path)
    samples: Samples = np.load(path)
    return samples


def _speak(text: str, file: str) -> Samples:
    piper = _load(file)
    from piper import SynthesisConfig

    without_chance = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, volume=PEAK)
    sentences = [chunk.audio_float_array for chunk in piper.synthesize(text, without_chance)]
    spoken = soxr.resample(np.concatenate(sentences), piper.config.sample_rate, RATE_HZ)
    return np.asarray(spoken, np.float32)


@cache
def _load(file: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    return PiperVoice.load(fetch_file(REPOSITORY, file), fetch_file(REPOSITORY, f"{file}.json"))
