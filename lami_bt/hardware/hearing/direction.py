"""Who spoke, by the direction from which the sound reached the array (SRP-PHAT)."""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.hearing.settings import ArraySettings
from lami_bt.hardware.hearing.spectra import HERTZ, Spectrum, band

SOUND_M_S = 343.0
USED = band(300, 5000)
BEARINGS = np.radians(np.arange(0, 360, 3))
ELEVATIONS = np.radians([0, 20, 40])
SEAT_RAD = math.radians(21)  # to either side of a person
AS_GOOD = 0.97  # A row of microphones cannot tell ahead from behind, so there may be two peaks.

Places = Mapping[str, tuple[float, float]]


class DirectionOfArrival:
    def __init__(self, array: ArraySettings) -> None:
        self._array = array
        self._first, self._second = map(list, zip(*combinations(array.microphones, 2), strict=True))
        pairs = zip(self._first, self._second, strict=True)
        spans = np.array(
            [np.subtract(array.microphones[a], array.microphones[b]) for a, b in pairs]
        )
        own = BEARINGS - math.radians(array.yaw)
        level = np.column_stack([np.cos(own), np.sin(own)])
        leads_s = np.cos(ELEVATIONS)[:, None, None] * level @ spans.T / SOUND_M_S
        steering = np.exp(-2j * np.pi * leads_s[..., None] * HERTZ[USED]).astype(np.complex64)
        self._steering = steering.reshape(len(ELEVATIONS), len(BEARINGS), -1)

    def clue(self, spectra: Spectrum, above: NDArray[np.bool_]) -> Spectrum:
        """The phases between the microphones in one frame. Clues add up."""
        crossed = spectra[self._first, USED] * spectra[self._second, USED].conj()
        return np.asarray(crossed / (abs(crossed) + 1e-12) * above[USED])

    def speaker(self, clues: Spectrum, places: Places) -> str | None:
        """None if nobody sits where the sound came from."""
        powers = self._powers(clues)
        peaks = BEARINGS[(powers >= AS_GOOD * powers.max()) & (powers > 0) & _is_peak(powers)]
        x, y = self._array.at
        offs = {
            name: min(
                abs(math.remainder(peak - math.atan2(b - y, a - x), math.tau)) for peak in peaks
            )
            for name, (a, b) in places.items()
            if len(peaks)
        }
        return min((n for n in offs if offs[n] <= SEAT_RAD), key=offs.__getitem__, default=None)

    def _powers(self, clues: Spectrum) -> NDArray[np.float32]:
        return np.asarray((self._steering @ clues.ravel().astype(np.complex64)).real.max(axis=0))


def _is_peak(powers: NDArray[np.float32]) -> NDArray[np.bool_]:
    return (powers >= np.roll(powers, 1)) & (powers >= np.roll(powers, -1))
