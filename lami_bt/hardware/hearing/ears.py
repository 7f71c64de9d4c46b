"""From the samples of all channels to segments of speech, each with its speaker."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lami_bt.hardware.hearing.activity import VoiceActivity
from lami_bt.hardware.hearing.direction import DirectionOfArrival, Places
from lami_bt.hardware.hearing.echo import ARRAY_LAGS, LOOPBACK_LAGS, Canceller
from lami_bt.hardware.hearing.segments import AudioFrame, Segment, Segmenter
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.hearing.spectra import Analysis, OverlapAdd, Spectrum, frames
from lami_bt.hardware.recognisers.protocol import Samples
from lami_bt.scene.objects import Array

ECHO = frames(0.35)  # after the robot's last word: the two cards' buffers, and the room
FADE, MUTED = 0.8, 0.02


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
