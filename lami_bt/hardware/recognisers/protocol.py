"""What hearing needs from a speech recogniser. Its calls take as long as they need."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

RATE_HZ = 16000
Samples = NDArray[np.float32]  # mono, at RATE_HZ, from -1 to 1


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

    def finish(self) -> Transcript: ...


class Recogniser(Protocol):
    streams: bool  # `so_far` costs next to nothing

    def begin(self, hints: Sequence[str]) -> Transcription:
        """`hints` are words that are likely to come: names of persons and things."""
