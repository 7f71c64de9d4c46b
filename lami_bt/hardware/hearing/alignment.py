"""Lines up what the voice played with its echo in the microphone's sound.

The delay is unknown. It drifts, since each card has its own clock, and it jumps when a card drops
samples. It is measured by cross-correlation (GCC-PHAT), and a Kalman filter follows it to a
fraction of a sample, so that the echo canceller sees a path that stands still.
"""

import numpy as np
from scipy.fft import irfft, rfft, rfftfreq

from lami_bt.hardware.hearing.activity import HOP
from lami_bt.hardware.recognisers.engines import RATE_HZ, Samples
from lami_bt.hardware.sound_cards import Played
from lami_bt.scene.objects import Array

# All of these count samples.
MEMORY = 4 * RATE_HZ
STRETCH, EVERY = RATE_HZ // 2, RATE_HZ // 5  # what is measured, and how often
EARLIEST, LATEST = -RATE_HZ // 4, RATE_HZ  # the echo, after the news of what was played
LEAD = HOP  # The result is ahead of the echo, so that the canceller needs nothing from the future.
TAPS = np.arange(-7, 9)
SIZE = 2**15

USED = (rfftfreq(SIZE, 1 / RATE_HZ) > 300) & (rfftfreq(SIZE, 1 / RATE_HZ) < 6000)
AUDIBLE = 1e-3  # of the full scale
CLEAR_PEAK = 9.0  # times the correlation's spread
RIVAL = 2.0  # A reflection or a second loudspeaker must be this much stronger to take over.
MEASUREMENT_VARIANCE, DRIFT_VARIANCE = 0.15**2, (100e-6) ** 2
WANDER = np.diag([1e-3, (0.1e-6) ** 2]) / RATE_HZ  # of the delay and the drift, in each sample


class Delay:
    """The microphone's count of samples less the voice's, at the same sound."""

    def __init__(self, samples: float, at: float) -> None:
        self._state, self._at = np.array([samples, 0.0]), at
        self._covariance = np.diag([MEASUREMENT_VARIANCE, DRIFT_VARIANCE])

    def at(self, count: Array | float) -> Array:
        return np.asarray(self._state[0] + self._state[1] * (count - self._at))

    def advance(self, at: float) -> float:
        """Returns how far off the delay may be by then."""
        step = np.array([[1.0, at - self._at], [0.0, 1.0]])
        self._covariance = step @ self._covariance @ step.T + WANDER * (at - self._at)
        self._state, self._at = step @ self._state, at
        return 1.5 + 3 * float(np.sqrt(self._covariance[0, 0]))

    def correct(self, samples: float) -> None:
        """In a hiss the next peak may be the highest, so no single measurement counts much."""
        variance = self._covariance[0, 0] + MEASUREMENT_VARIANCE
        gain, most = self._covariance[0] / variance, 1.5 * np.sqrt(variance)
        self._state = self._state + gain * np.clip(samples - self._state[0], -most, most)
        self._covariance = self._covariance - np.outer(gain, self._covariance[0])

    def jump(self, samples: float) -> None:
        """The cards are the same, and so is the drift."""
        self._state[0] = samples
        self._covariance = np.diag([MEASUREMENT_VARIANCE, self._covariance[1, 1]])


class Aligner:
    def __init__(self) -> None:
        self.in_step = False  # The last result is the whole of what was played, in its place.
        self._played, self._played_end = np.zeros(MEMORY, np.float32), 0
        self._heard, self._heard_end = np.zeros(STRETCH, np.float32), 0
        self._arrival = self._due = 0
        self._delay: Delay | None = None
        self._elsewhere: float | None = None  # where the last measurement found the echo instead

    @property
    def lag(self) -> float:
        """Samples from the news of a sound to its echo, or 0 while that is unknown."""
        return float(self._delay.at(self._heard_end)) - self._arrival if self._delay else 0.0

    def add(self, played: Played) -> None:
        skipped = played.start - self._played_end  # below 0 if the voice was started again
        silence = np.zeros(skipped if 0 <= skipped < MEMORY else MEMORY, np.float32)
        self._played = np.concatenate([self._played, silence, played.samples])[-MEMORY:]
        self._played_end = played.start + len(played.samples)
        self._arrival = self._heard_end - played.start

    def align(self, heard: Samples) -> Samples:
        """For the microphone's next samples, those that were played. Zeros until it knows."""
        counts = self._heard_end + np.arange(len(heard), dtype=float)
        self._heard = np.concatenate([self._heard, heard])[-STRETCH:]
        self._heard_end += len(heard)
        if self._heard_end >= self._due:
            self._due = self._heard_end + EVERY
            self._measure()
        if not (self._delay and len(heard)):
            return np.zeros(len(heard), np.float32)
        places = counts + LEAD - self._delay.at(counts) - (self._played_end - MEMORY)
        inside = (places > len(TAPS)) & (places < MEMORY - len(TAPS))
        self.in_step = bool(inside.all()) and self._elsewhere is None
        aligned = np.zeros(len(heard), np.float32)
        aligned[inside] = _interpolate(self._played, places[inside])
        return aligned

    def _measure(self) -> None:
        longest = self._arrival + LATEST
        first = self._heard_end - STRETCH - longest - (self._played_end - MEMORY)
        played = self._played[max(first, 0) : max(first + STRETCH + LATEST - EARLIEST, 0)]
        if not (len(played) and abs(played).max() > AUDIBLE):
            return
        crossed = rfft(np.pad(played, (max(-first, 0), 0)), SIZE) * rfft(self._heard, SIZE).conj()
        correlation = irfft(USED * crossed / (abs(crossed) + 1e-9))
        sizes = abs(correlation[: LATEST - EARLIEST])  # at k, for the delay `longest - k`
        if sizes.max() <= CLEAR_PEAK * correlation.std():
            return
        peak, middle = int(sizes.argmax()), self._heard_end - STRETCH / 2
        if self._delay:
            reach = self._delay.advance(middle)
            near = abs(longest - np.arange(len(sizes)) - self._delay.at(middle)) <= reach
            if RIVAL * (sizes * near).max() > sizes[peak]:
                self._delay.correct(longest - _summit(correlation, int((sizes * near).argmax())))
                self._elsewhere = None
                return
        found, before = longest - _summit(correlation, peak), self._elsewhere
        if before is None or abs(found - before) > 2:
            self._elsewhere = found
            return
        self._elsewhere = None
        if self._delay:
            self._delay.jump(found)
        else:
            self._delay = Delay(found, middle)


def _summit(correlation: Array, peak: int) -> float:
    places = peak + np.linspace(-1, 1, 101)
    return float(places[abs(_interpolate(correlation, places)).argmax()])


def _interpolate(samples: Samples | Array, places: Array) -> Array:
    """The values between the samples, by a Lanczos kernel."""
    neighbours = np.floor(places).astype(int)[:, None] + TAPS
    offsets = places[:, None] - neighbours
    kernel = np.sinc(offsets) * np.sinc(offsets / TAPS[-1])
    return np.asarray((samples[neighbours] * kernel).sum(axis=1))
