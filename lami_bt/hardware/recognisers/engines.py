"""What hearing needs from a speech recogniser, and which one the settings choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Protocol

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field

from lami_bt.errors import require
from lami_bt.files.models import Section, any_case
from lami_bt.hardware.recognisers import vosk_models, whisper_models

RATE_HZ = 16000
Samples = NDArray[np.float32]  # mono, at RATE_HZ, from -1 to 1

_MODULES = {"vosk": ("vosk",), "whisper": ("faster_whisper", "huggingface_hub", "safetensors")}


class RecogniserSettings(Section):
    engine: Annotated[Literal["vosk", "whisper"], BeforeValidator(any_case)] = "vosk"
    # A folder or a model's name. By default the language chooses one.
    model: str | None = Field(None, min_length=1, max_length=1000)


@dataclass(frozen=True)
class Transcript:
    words: str  # empty if there were none
    confidence: float  # from 0 to 1


class Transcription(Protocol):
    """One utterance. Several may be open at once."""

    def feed(self, samples: Samples) -> None:
        """The next samples, any number of them."""

    def so_far(self) -> str:
        """The partial result. It may cost a whole pass of the model."""

    def finish(self) -> Transcript:
        """Unless the recogniser streams, more samples may still follow."""


class Recogniser(Protocol):
    streams: bool  # `so_far` costs next to nothing

    def begin(self, hints: Sequence[str]) -> Transcription:
        """`hints` are words that are likely to come: names of persons and things."""


def require_engine(settings: RecogniserSettings) -> None:
    """Says which extra to install. Imports nothing."""
    require(f"Hearing with {settings.engine}", settings.engine, *_MODULES[settings.engine])


def open_recogniser(settings: RecogniserSettings, language: str, folder: Path) -> Recogniser:
    """Takes seconds, and minutes if it has to fetch a model."""
    require_engine(settings)
    if settings.engine == "vosk":
        from lami_bt.hardware.recognisers.vosk import Vosk

        return Vosk(vosk_models.locate(settings.model, language, folder))
    from lami_bt.hardware.recognisers.whisper import Whisper

    source = whisper_models.locate(settings.model, folder)
    return Whisper(whisper_models.make_ready(source), language)
