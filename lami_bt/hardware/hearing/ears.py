"""From the samples of all channels to segments of speech, each with its speaker."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.hearing.activity import (
    HERTZ,
    Analysis,
    OverlapAdd,
    Spectrum,
    VoiceActivity,
    band,
    frames,
)
from lami_bt.hardware.hearing.echo import ARRAY_LAGS, LOOPBACK_LAGS, Canceller
from lami_bt.hardware.hearing.segments import AudioFrame, Segment, Segmenter
from lami_bt.hardware.hearing.settings import ArraySettings, MicrophoneSettings
from lami_bt.hardware.recognisers.engines import Samples
from lami_bt.scene.objects import Array

SOUND_M_S = 343.0
USED = band(300, 5000)
BEARINGS = np.radians(np.arange(0, 360, 3))
ELEVATIONS = np.radians([0, 20, 40])
SEAT_RAD = math.radians(21)  # to either side of a person
AS_GOOD = 0.97  # A row of microphones cannot tell ahead from behind, so there may be two peaks.

Places = Mapping[str, tuple[float, float]]

ECHO = frames(0.35)  # after the robot's last word: the two cards' buffers, and the room
FADE, MUTED = 0.8, 0.02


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


class _Lane:
    """One sound to recognise: a channel, or with None the mean of all."""

    def __init__(
        self, channel: int | None, settings: MicrophoneSettings, cutter: Segmenter
    ) -> None:
        self.channel, self.cutter, self.power = channel, cutter, np.zeros(1)
        self.activity, self.synthesis = VoiceActivity(), OverlapAdd()
        self.canceller: Canceller | None = None
        if settings.loopback is not None:
            self.canceller = Canceller([settings.loopback], LOOPBACK_LAGS)
        elif settings.array and channel in settings.array.microphones:
            others = [other for other in settings.array.microphones if other != channel]
            self.canceller = Canceller(others, ARRAY_LAGS)


class Ears:
    """Set `places` to where the persons are, and `robot_says` while the robot speaks."""

    def __init__(self, settings: MicrophoneSettings, on_start: Callable[[Segment], None]) -> None:
        self.places: Places = {}
        self.robot_says: str | None = None
        self._echo_of: str | None = None
        self._since_robot = 0
        self._analysis, self._direction = (
            Analysis(),
            settings.array and DirectionOfArrival(settings.array),
        )
        channel = settings.recognised
        owners: dict[int | None, str | None] = {c: name for name, c in settings.persons.items()}
        self._lanes = [
            _Lane(own, settings, Segmenter(settings.pause_s, partial(self._who, name), on_start))
            for own, name in (owners or {channel: None}).items()
        ]

    def feed(self, block: Samples) -> None:
        """(samples, channels), at the recogniser's rate."""
        for spectra in self._analysis.feed(block):
            self._since_robot = 0 if self.robot_says else self._since_robot + 1
            self._echo_of = self.robot_says or (self._echo_of if self._since_robot < ECHO else None)
            heard = [
                spectra.mean(axis=0) if lane.channel is None else spectra[lane.channel]
                for lane in self._lanes
            ]
            for lane, spectrum in zip(self._lanes, heard, strict=True):
                lane.power = np.maximum(abs(spectrum) ** 2, lane.power * FADE)
            for lane, spectrum in zip(self._lanes, heard, strict=True):
                others = [other.power for other in self._lanes if other is not lane]
                self._listen(lane, spectrum, spectra, np.max(others, axis=0) if others else None)

    def end(self) -> None:
        for lane in self._lanes:
            lane.cutter.end()

    def _listen(
        self, lane: _Lane, heard: Spectrum, spectra: Spectrum, others: Array | None
    ) -> None:
        """`others` is the most power that another person's microphone has, at each frequency."""
        leak = np.zeros(1)
        if lane.canceller:
            heard, leak = lane.canceller.clean(heard, spectra, self._echo_of is not None)
        if others is not None:
            # A voice is loudest in its own microphone, and two voices seldom share a frequency.
            leak = np.where(lane.power >= others, leak, np.inf)
        sound = lane.activity.judge(heard.real**2 + heard.imag**2, leak)
        clue = (
            self._direction.clue(spectra, sound.above) if self._direction and sound.loud else None
        )
        samples = lane.synthesis.next(np.where(np.isinf(leak), heard * MUTED, heard))
        lane.cutter.take(AudioFrame(samples, sound, clue, self._echo_of))

    def _who(self, owner: str | None, clues: Spectrum | None) -> str | None:
        if self._direction and clues is not None:
            return self._direction.speaker(clues, self.places)
        return owner or (next(iter(self.places)) if len(self.places) == 1 else None)
