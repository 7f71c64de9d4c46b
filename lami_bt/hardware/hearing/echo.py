"""Takes the robot's own voice out of a microphone's sound.

While the robot speaks, each frequency is predicted from other channels by least squares: from the
loopback if there is one, else from the array's other microphones. People are in other places than
the loudspeaker, so the prediction does not fit them, and they remain.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np

from lami_bt.hardware.hearing.activity import HERTZ, QUIETEST, Spectrum, frames
from lami_bt.scene.objects import Array

LOOPBACK_LAGS, ARRAY_LAGS = (0, 1, 2, 3, 5, 7, 9, 11, 14, 17), (0, 1, 3, 6)  # in frames
MAX_HELPERS = 3
SOLVE_EVERY = frames(0.25)
KEPT = 0.99  # of what was learnt, at each solution: the path changes when the head turns
RING = 0.75  # of a sound's power, from one frame to the next


class Canceller:
    def __init__(self, helpers: Sequence[int], lags: Sequence[int]) -> None:
        self._helpers, self._lags = list(helpers)[:MAX_HELPERS], lags
        size = len(self._helpers) * len(lags)
        silence = np.zeros((len(self._helpers), len(HERTZ)), complex)
        self._past = deque([silence] * (max(lags) + 1), maxlen=max(lags) + 1)
        self._products = np.zeros((len(HERTZ), size + 1, size + 1), complex)
        self._filter = np.zeros((len(HERTZ), size), complex)
        self._batch: list[Spectrum] = []
        self._ringing = np.zeros(len(HERTZ))
        self._leak_log = np.zeros(len(HERTZ))

    def clean(self, heard: Spectrum, spectra: Spectrum, speaking: bool) -> tuple[Spectrum, Array]:
        """What remains, and the power that the robot's voice is likely to have in that."""
        self._past.appendleft(spectra[self._helpers])
        if not speaking:
            self._ringing[:] = 0
            return heard, self._ringing
        known = np.concatenate([self._past[lag] for lag in self._lags]).T
        echo = (known * self._filter).sum(axis=1)
        left = heard - echo
        power = abs(left) ** 2 + QUIETEST
        # A frame that fits badly has somebody else's voice in it, and counts for little.
        weight = 1 / np.sqrt(np.convolve(power, np.ones(5) / 5, "same"))
        self._batch.append(np.column_stack([known, heard]) * weight[:, None])
        if len(self._batch) >= SOLVE_EVERY:
            self._solve()
        self._ringing = np.maximum(abs(echo) ** 2, self._ringing * RING)
        strong = self._ringing > 10 * power
        self._leak_log += (
            0.05 * strong * (np.log(power / (self._ringing + QUIETEST)) - self._leak_log)
        )
        return left, self._ringing * np.exp(self._leak_log)

    def _solve(self) -> None:
        rows, self._batch = np.stack(self._batch, axis=1), []
        self._products = KEPT * self._products + rows.conj().transpose(0, 2, 1) @ rows
        square, aim = self._products[:, :-1, :-1], self._products[:, :-1, -1:]
        ridge = 1e-6 * np.trace(square, axis1=1, axis2=2).real + 1e-3
        square = square + ridge[:, None, None] * np.eye(square.shape[1])
        self._filter = np.linalg.solve(square, aim)[..., 0]
