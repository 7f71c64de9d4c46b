"""Tells a voice from noise: it stands out from the background, and it has a pitch."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.hearing.spectra import HERTZ, SIZE, band, frames
from lami_bt.hardware.recognisers.protocol import RATE_HZ
from lami_bt.scene.objects import Array

SPEECH, HARMONICS = band(100, 4000), band(70, 2000)
PERIODS = slice(RATE_HZ // 400, RATE_HZ // 70)  # of a voice, in samples
QUIETEST = SIZE / 2 * 10 ** (-80 / 10)  # in each frequency, for white noise at -80 dB
MINIMUM_TO_MEAN = 2.5
STRETCH, STRETCHES = frames(0.25), 8  # The background is the least of the last two seconds.
STANDS_OUT, LOUD_SHARE = 8.0, 0.06  # so many times the background, in this share of frequencies
PITCHED = 0.3


@dataclass(frozen=True)
class Sound:
    above: NDArray[np.bool_]  # the frequencies that stand out
    loud: bool
    voiced: bool


class Activity:
    def __init__(self) -> None:
        self._smooth = np.zeros(len(HERTZ))
        self._least = deque([np.zeros(len(HERTZ))], maxlen=STRETCHES)
        self._earlier, self._count = self._least[0], 0

    def judge(self, power: Array, leak: Array | float = 0.0) -> Sound:
        """`leak` is the power that the robot's own voice may have left in it."""
        background = self._background(power) + leak
        above = power > STANDS_OUT * background
        loud = bool(above[SPEECH].mean() > LOUD_SHARE)
        return Sound(above, loud, loud and _pitch(np.maximum(power - 2 * background, 0)) > PITCHED)

    def _background(self, power: Array) -> Array:
        self._smooth += 0.15 * (power - self._smooth)
        self._count += 1
        if self._count % STRETCH == 0:
            self._earlier = np.min(self._least, axis=0)
            self._least.append(self._smooth)
        self._least[-1] = np.minimum(self._least[-1], self._smooth)
        least: Array = np.minimum(self._earlier, self._least[-1])
        return np.maximum(least * MINIMUM_TO_MEAN, QUIETEST)


def _pitch(power: Array) -> float:
    """How periodic it is, from 0 to 1. The root keeps one strong tone from counting for much."""
    flattened = np.zeros(len(power))
    flattened[HARMONICS] = power[HARMONICS] ** 0.35
    likeness = np.fft.irfft(flattened)
    return float(likeness[PERIODS].max() / (likeness[0] + 1e-12))
