"""Takes the robot's own voice out of a microphone's sound.

While the robot speaks, each frequency is predicted from other channels by least squares: from the
loopback if there is one, else from the array's other microphones, else from what the voice played.
The prediction does not fit people, so they remain. WebRTC's canceller removes more of the echo, but
also much of a person who speaks at the same time.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np

from lami_bt.hardware.hearing.activity import HERTZ, QUIETEST, Spectrum, frames
from lami_bt.hardware.recognisers.engines import Samples
from lami_bt.scene.objects import Array

Taps = Sequence[tuple[int, int]]  # what the echo is predicted from: a channel, so many frames ago

LOOPBACK_LAGS, ARRAY_LAGS = (0, 1, 2, 3, 5, 7, 9, 11, 14, 17), (0, 1, 3, 6)
MAX_HELPERS = 3
PLAYED_TAPS = [  # of the channels of `with_distortion`
    *((0, lag) for lag in (0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15)),
    *((channel, lag) for channel in (1, 2) for lag in (1, 2, 4)),
]
SOLVE_EVERY = frames(0.25)
KEPT = 0.99  # of what was learnt, at each solution: the path changes when the head turns
KEPT_OF_A_MISFIT = 0.3
CAUTION = 0.3
RING = 0.75  # of a sound's power, from one frame to the next
SMOOTH = 0.95
MISFIT = 0.4  # of the remaining power still follows the echo: the volume or the path has changed
NEGLIGIBLE = 0.03  # of the echo's power
LEARNT = frames(0.7)


def taps_of(channels: Sequence[int], lags: Sequence[int]) -> Taps:
    return [(channel, lag) for channel in channels[:MAX_HELPERS] for lag in lags]


def with_distortion(played: Samples) -> Samples:
    """(samples, 3). A small loudspeaker also gives off the square and the cube of its input."""
    return np.column_stack([played, played**2, played**3])


class Canceller:
    def __init__(self, taps: Taps) -> None:
        self._taps, size = taps, len(taps)
        self._past: deque[Spectrum] = deque(maxlen=1 + max(lag for _, lag in taps))
        self._products = np.zeros((len(HERTZ), size + 1, size + 1), complex)
        self._filter = np.zeros((len(HERTZ), size), complex)
        self._batch: list[Spectrum] = []
        self._ringing = np.zeros(len(HERTZ))
        self._leak_log = np.zeros(len(HERTZ))
        self._moments = np.zeros((3, len(HERTZ)), complex)
        self._misfit, self._learnt, self._rows = 1.0, 0, 0.0

    @property
    def fits(self) -> bool:
        """What stands out of the remaining sound is not the robot."""
        return self._learnt >= LEARNT and self._misfit < MISFIT

    def clean(self, heard: Spectrum, spectra: Spectrum, speaking: bool) -> tuple[Spectrum, Array]:
        """What remains, and the power that the robot's voice is likely to have in that."""
        self._past.appendleft(spectra)
        if not speaking or len(self._past) != self._past.maxlen:
            self._ringing[:] = 0
            return heard, self._ringing
        known = np.column_stack([self._past[lag][channel] for channel, lag in self._taps])
        echo = (known * self._filter).sum(axis=1)
        left = heard - echo
        power = abs(left) ** 2 + QUIETEST
        self._compare(left, echo)
        # A frame that fits badly has somebody else's voice in it, and counts for little.
        weight = 1 / np.sqrt(np.convolve(power, np.ones(5) / 5, "same"))
        self._batch.append(np.column_stack([known, heard]) * weight[:, None])
        if len(self._batch) >= SOLVE_EVERY:
            self._solve()
        self._ringing = np.maximum(abs(echo) ** 2, self._ringing * RING)
        strong = self._ringing > 10 * power
        self._learnt += bool(strong.any())
        self._leak_log += (
            0.05 * strong * (np.log(power / (self._ringing + QUIETEST)) - self._leak_log)
        )
        return left, self._ringing * np.exp(self._leak_log)

    def _compare(self, left: Spectrum, echo: Spectrum) -> None:
        """A person's voice, however loud, is not coherent with the echo."""
        now = np.array([left * echo.conj(), abs(left) ** 2, abs(echo) ** 2])
        # Each frame counts alike, since any one frame alone is coherent with the echo.
        self._moments = SMOOTH * self._moments + now / (now[1:].real.sum() + QUIETEST)
        crossed, remaining, predicted = abs(self._moments)
        coherent = (crossed**2 / (predicted + 1e-12)).sum()
        self._misfit = coherent / (remaining.sum() + NEGLIGIBLE * predicted.sum() + 1e-12)

    def _solve(self) -> None:
        rows, self._batch = np.stack(self._batch, axis=1), []
        kept = KEPT if self._misfit < MISFIT else KEPT_OF_A_MISFIT
        self._products = kept * self._products + rows.conj().transpose(0, 2, 1) @ rows
        square, aim = self._products[:, :-1, :-1], self._products[:, :-1, -1:]
        # A filter from only a few frames would fit those, and make the next ones louder.
        self._rows = kept * self._rows + np.count_nonzero(rows[:, :, 0].any(axis=0))
        caution = 1e-6 + CAUTION / (1 + self._rows) ** 2
        ridge = caution * np.trace(square, axis1=1, axis2=2).real + 1e-3
        square = square + ridge[:, None, None] * np.eye(square.shape[1])
        self._filter = np.linalg.solve(square, aim)[..., 0]
