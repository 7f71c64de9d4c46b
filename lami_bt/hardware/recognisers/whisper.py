"""Recognition with faster-whisper, which reads a whole utterance at once."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from lami_bt.errors import LamiError
from lami_bt.hardware.recognisers.engines import RATE_HZ, Samples, Transcript

FULL_WINDOW_S = 30
PARTIAL_WINDOW_S, FINAL_WINDOW_S = 8, 10
TOKENS_PER_S = 8
NOTHING = Transcript("", 0.0)


class Whisper:
    streams = False

    def __init__(self, folder: Path, language: str) -> None:
        try:
            model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=1)
        except Exception as error:  # tokenizers raises nothing narrower
            raise LamiError(
                f"Cannot load the Whisper model in {folder}: {str(error)[:200]}\n"
                "Delete that folder if it is a cached copy, or name another model."
            ) from None
        self._model = model
        self._tokenizer = Tokenizer(
            model.hf_tokenizer, model.model.is_multilingual, "transcribe", language
        )

    def begin(self, hints: Sequence[str]) -> "_WhisperTranscription":
        return _WhisperTranscription(self, ", ".join(hints))

    def read(self, samples: Samples, hints: str, window_s: int) -> Transcript:
        samples = samples[-FULL_WINDOW_S * RATE_HZ :]
        seconds = len(samples) / RATE_HZ
        window_s = min(FULL_WINDOW_S, max(window_s, math.ceil(seconds) + 4))
        features = self._model.feature_extractor(
            np.pad(samples, (0, window_s * RATE_HZ - len(samples)))
        )
        encoded = self._model.encode(features[:, :-1])
        prompt = self._model.get_prompt(self._tokenizer, [], True, hotwords=hints and f"{hints}.")
        budget = min(200, 8 + math.ceil(seconds * TOKENS_PER_S))
        result = self._model.model.generate(
            encoded,
            [prompt],
            beam_size=1,
            max_length=max(2 * budget, len(prompt) + budget),
            return_scores=True,
            return_no_speech_prob=True,
        )[0]
        if result.no_speech_prob > 0.4:
            return NOTHING
        words = re.sub(r"(.{4,}?)\1{2,}.*", r"\1", self._tokenizer.decode(result.sequences_ids[0]))
        return Transcript(words.strip(), (1 - result.no_speech_prob) * math.exp(result.scores[0]))


class _WhisperTranscription:
    def __init__(self, whisper: Whisper, hints: str) -> None:
        self._whisper, self._hints = whisper, hints
        self._blocks: list[Samples] = [np.zeros(0, np.float32)]

    def feed(self, samples: Samples) -> None:
        self._blocks.append(samples.copy())

    def so_far(self) -> str:
        return self._whisper.read(np.concatenate(self._blocks), self._hints, PARTIAL_WINDOW_S).words

    def finish(self) -> Transcript:
        return self._whisper.read(np.concatenate(self._blocks), self._hints, FINAL_WINDOW_S)
