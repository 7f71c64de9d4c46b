"""Sound as overlapping spectra, and which of it may be a voice. The recogniser has the last word.

Pitch is not asked for: in a room, a low voice's short "stop" shows none.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.recognisers.engines import RATE_HZ, Samples
from lami_bt.scene.objects import Array

SIZE, HOP = 1024, 256
FRAME_S = HOP / RATE_HZ
HERTZ = np.fft.rfftfreq(SIZE, 1 / RATE_HZ)
WINDOW = np.sin(np.pi * (np.arange(SIZE) + 0.5) / SIZE)

Spectrum = NDArray[np.complex128]
QUIETEST = SIZE / 2 * 10 ** (-80 / 10)  # in each frequency, for white noise at -80 dB
MINIMUM_TO_MEAN = 2.5
STANDS_OUT, LOUD_SHARE = 8.0, 0.06  # so many times the background, in this share of frequencies
VOWEL_SHARE = 0.25


def band(low_hz: float, high_hz: float) -> slice:
    return slice(*np.searchsorted(HERTZ, [low_hz, high_hz]).tolist())


def frames(seconds: float) -> int:
    return round(seconds / FRAME_S)


class Analysis:
    def __init__(self) -> None:
        self._samples: Samples | None = None

    def feed(self, block: Samples) -> Iterator[Spectrum]:
        """From (samples, channels) to (channels, frequencies), once per HOP samples."""
        if self._samples is None:
            self._samples = np.zeros((SIZE - HOP, block.shape[1]), np.float32)
        self._samples = np.concatenate([self._samples, np.clip(np.nan_to_num(block), -4, 4)])
        while len(self._samples) >= SIZE:
            spectra = np.fft.rfft(self._samples[:SIZE].T * WINDOW)
            self._samples = self._samples[HOP:]
            yield spectra


class OverlapAdd:
    def __init__(self) -> None:
        self._sum = np.zeros(SIZE)

    def next(self, spectrum: Spectrum) -> Samples:
        self._sum = np.concatenate([self._sum[HOP:], np.zeros(HOP)])
        self._sum += np.fft.irfft(spectrum) * WINDOW * (2 * HOP / SIZE)
        return self._sum[:HOP].astype(np.float32)


SPEECH, VOWELS = band(100, 4000), band(150, 1200)
FIRST_GUESS, LEARNING = QUIETEST * 10**3.5, frames(0.25)  # A file may begin with a word.
STRETCH, STRETCHES = frames(0.25), 8  # The background is the least of the last two seconds.


@dataclass(frozen=True)
class Sound:
    above: NDArray[np.bool_]  # the frequencies that stand out
    loud: bool
    voiced: bool


class VoiceActivity:
    """Finds sound that may be a voice. The recogniser has the last word."""

    def __init__(self) -> None:
        self._smooth = np.zeros(len(HERTZ))
        self._least = deque([np.full(len(HERTZ), FIRST_GUESS)], maxlen=STRETCHES)
        self._earlier, self._count = self._least[0], 0

    def judge(self, power: Array, leak: Array | float = 0.0) -> Sound:
        """`leak` is the power that the robot's own voice may have left in it."""
        background = self._background(power) + leak
        above = power > STANDS_OUT * background
        loud = bool(above[SPEECH].mean() > LOUD_SHARE)
        return Sound(above, loud, bool(above[VOWELS].mean() > VOWEL_SHARE))

    def _background(self, power: Array) -> Array:
        self._smooth = 0.85 * self._smooth + 0.15 * power
        self._count += 1
        if self._count < LEARNING:
            return self._earlier
        if self._count == LEARNING:  # From here on the guess may be too low.
            self._earlier = self._least[0] = self._smooth
        if self._count % STRETCH == 0:
            self._earlier = np.min(self._least, axis=0)
            self._least.append(self._smooth)
        self._least[-1] = np.minimum(self._least[-1], self._smooth)
        least: Array = np.minimum(self._earlier, self._least[-1])
        return np.maximum(least * MINIMUM_TO_MEAN, QUIETEST)
