"""Finds sound that may be a voice. The recogniser has the last word.

Pitch is not asked for: in a room, a low voice's short "stop" shows none.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.hearing.spectra import HERTZ, SIZE, band, frames
from lami_bt.scene.objects import Array

SPEECH, VOWELS = band(100, 4000), band(150, 1200)
QUIETEST = SIZE / 2 * 10 ** (-80 / 10)  # in each frequency, for white noise at -80 dB
FIRST_GUESS, LEARNING = QUIETEST * 10**3.5, frames(0.25)  # A file may begin with a word.
MINIMUM_TO_MEAN = 2.5
STRETCH, STRETCHES = frames(0.25), 8  # The background is the least of the last two seconds.
STANDS_OUT, LOUD_SHARE = 8.0, 0.06  # so many times the background, in this share of frequencies
VOWEL_SHARE = 0.25


@dataclass(frozen=True)
class Sound:
    above: NDArray[np.bool_]  # the frequencies that stand out
    loud: bool
    voiced: bool


class VoiceActivity:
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
