"""Where a voice comes from, as an array hears it."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.device import Check
from lami_bt.hardware.hearing.activity import (
    HERTZ,
    Analysis,
    OverlapAdd,
    Spectrum,
    VoiceActivity,
    band,
    frames,
)
from lami_bt.hardware.hearing.settings import ArraySettings
from lami_bt.hardware.recognisers.engines import Samples
from lami_bt.scene.objects import Array

SOUND_M_S = 343.0
USED = band(300, 5000)
BEARINGS = np.radians(np.arange(0, 360, 3))
ELEVATIONS = np.radians([0, 20, 40])
SEAT_RAD = math.radians(21)  # to either side of a person
AS_GOOD = 0.97  # A row of microphones cannot tell ahead from behind, so there may be two peaks.
ENOUGH_SPEECH, GOOD_YAW_DEG = frames(1.5), 9

Place = tuple[float, float]
Places = Mapping[str, Place]


class DirectionOfArrival:
    """Who spoke, by the direction from which the sound reached the array (SRP-PHAT)."""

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
        peaks = self.peaks(clues)
        offs = {name: abs(self.offset(peaks, at)) for name, at in places.items() if len(peaks)}
        return min((n for n in offs if offs[n] <= SEAT_RAD), key=offs.__getitem__, default=None)

    def peaks(self, clues: Spectrum) -> Array:
        """The bearings that the sound may have come from, in the table's frame."""
        powers = self._powers(clues)
        best = (powers >= AS_GOOD * powers.max()) & (powers > 0) & _is_peak(powers)
        return np.asarray(BEARINGS[best])

    def offset(self, peaks: Array, at: Place) -> float:
        """The angle from the nearest peak to that place."""
        bearing = math.atan2(at[1] - self._array.at[1], at[0] - self._array.at[0])
        return min((math.remainder(bearing - peak, math.tau) for peak in peaks), key=abs)

    def _powers(self, clues: Spectrum) -> NDArray[np.float32]:
        return np.asarray((self._steering @ clues.ravel().astype(np.complex64)).real.max(axis=0))


def _is_peak(powers: NDArray[np.float32]) -> NDArray[np.bool_]:
    return (powers >= np.roll(powers, 1)) & (powers >= np.roll(powers, -1))


def check_yaw(array: ArraySettings, blocks: Iterable[Samples], name: str, at: Place) -> Check:
    """Compares the direction of the voice in `blocks` with that of the speaker's seat."""
    direction, clues = DirectionOfArrival(array), []
    analysis, synthesis, activity = Analysis(), OverlapAdd(), VoiceActivity()
    for spectra in (spectra for block in blocks for spectra in analysis.feed(block)):
        heard = spectra[next(iter(array.microphones))]
        sound = activity.judge(synthesis.next(heard), abs(heard) ** 2, np.zeros(1))
        if sound.voiced and sound.above[USED].any():
            clues.append(direction.clue(spectra, sound.above))
        if len(clues) >= ENOUGH_SPEECH:
            break
    else:
        return Check("failed", f"Too little speech was heard. Keep talking from {name}'s seat.")
    off_deg = round(math.degrees(direction.offset(direction.peaks(np.sum(clues, axis=0)), at)))
    if abs(off_deg) <= GOOD_YAW_DEG:
        return Check("ok", f"The voice comes from {name}'s seat, within {abs(off_deg) + 1}°.")
    yaw = math.remainder(array.yaw + off_deg, 360)
    return Check(
        "failed",
        f"The voice seems to come from {abs(off_deg)}° beside {name}'s seat. "
        f"Set devices.microphone.array.yaw to {yaw:.0f}. If another seat then needs another yaw, "
        "the channels are in the wrong order: change the sign of every microphone's y.",
    )
