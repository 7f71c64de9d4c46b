"""From the samples of all channels to segments of speech, each with its speaker."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lami_bt.hardware.hearing.activity import (
    Analysis,
    OverlapAdd,
    Spectrum,
    VoiceActivity,
    frames,
)
from lami_bt.hardware.hearing.alignment import AUDIBLE, Aligner
from lami_bt.hardware.hearing.direction import DirectionOfArrival, Places
from lami_bt.hardware.hearing.echo import (
    ARRAY_LAGS,
    LOOPBACK_LAGS,
    PLAYED_TAPS,
    Canceller,
    taps_of,
    with_distortion,
)
from lami_bt.hardware.hearing.segments import AudioFrame, Segment, Segmenter
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.recognisers.engines import Samples
from lami_bt.hardware.sound_cards import Played
from lami_bt.scene.objects import Array

ECHO = frames(0.35)  # after the robot's last word: the two cards' buffers, and the room
FADE, MUTED = 0.8, 0.02
SUPPRESSION, LEAST_GAIN = 2.0, 0.1  # of what the canceller leaves


class _Lane:
    """One sound to recognise: a channel, or with None the mean of all."""

    def __init__(
        self, channel: int | None, settings: MicrophoneSettings, cutter: Segmenter
    ) -> None:
        self.channel, self.cutter, self.power = channel, cutter, np.zeros(1)
        self.activity, self.synthesis = VoiceActivity(), OverlapAdd()
        self.canceller: Canceller | None = None
        if settings.loopback is not None:
            self.canceller = Canceller(taps_of([settings.loopback], LOOPBACK_LAGS))
        elif settings.array and channel in settings.array.microphones:
            others = [other for other in settings.array.microphones if other != channel]
            self.canceller = Canceller(taps_of(others, ARRAY_LAGS))
        elif settings.needs_played:
            self.canceller = Canceller(PLAYED_TAPS)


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
        self._aligner = Aligner() if settings.needs_played else None
        self._played_analysis, self._has_loopback = Analysis(), settings.loopback is not None
        channel = settings.recognised
        owners: dict[int | None, str | None] = {c: name for name, c in settings.persons.items()}
        self._lanes = [
            _Lane(own, settings, Segmenter(settings.pause_s, partial(self._who, name), on_start))
            for own, name in (owners or {channel: None}).items()
        ]

    def add_played(self, played: Played) -> None:
        if self._aligner:
            self._aligner.add(played)

    def feed(self, block: Samples) -> None:
        """(samples, channels), at the recogniser's rate."""
        analysed = references = list(self._analysis.feed(block))
        sounding, known = False, self._has_loopback
        if self._aligner:
            channel = self._lanes[0].channel
            played = self._aligner.align(block.mean(1) if channel is None else block[:, channel])
            references = list(self._played_analysis.feed(with_distortion(played)))
            sounding, known = bool((abs(played) > AUDIBLE).any()), self._aligner.in_step
        for spectra, reference in zip(analysed, references, strict=True):
            self._since_robot = 0 if self.robot_says or sounding else self._since_robot + 1
            self._echo_of = self.robot_says or (self._echo_of if self._since_robot < ECHO else None)
            heard = [
                spectra.mean(axis=0) if lane.channel is None else spectra[lane.channel]
                for lane in self._lanes
            ]
            for lane, spectrum in zip(self._lanes, heard, strict=True):
                lane.power = np.maximum(abs(spectrum) ** 2, lane.power * FADE)
            for lane, spectrum in zip(self._lanes, heard, strict=True):
                self._listen(lane, spectrum, spectra, reference, known)

    def end(self) -> None:
        for lane in self._lanes:
            lane.cutter.end()

    def _listen(
        self, lane: _Lane, heard: Spectrum, spectra: Spectrum, reference: Spectrum, known: bool
    ) -> None:
        """The echo is predicted from `reference`. If `known`, that is the robot's voice alone."""
        leak: Array = np.zeros(1)
        if lane.canceller:
            heard, leak = lane.canceller.clean(heard, reference, self._echo_of is not None)
        cancelled = known and lane.canceller is not None and lane.canceller.fits
        power = heard.real**2 + heard.imag**2
        if known:
            heard = heard * np.maximum(power / (power + SUPPRESSION * leak + 1e-12), LEAST_GAIN)
        if others := [other.power for other in self._lanes if other is not lane]:
            # A voice is loudest in its own microphone, and two voices seldom share a frequency.
            leak = np.where(lane.power >= np.max(others, axis=0), leak, np.inf)
        samples = lane.synthesis.next(np.where(np.isinf(leak), heard * MUTED, heard))
        sound = lane.activity.judge(samples, power, leak, natural=known or not self._direction)
        clue = (
            self._direction.clue(spectra, sound.above) if self._direction and sound.loud else None
        )
        lane.cutter.take(AudioFrame(samples, sound, clue, self._echo_of, cancelled))

    def _who(self, owner: str | None, clues: Spectrum | None) -> str | None:
        if self._direction and clues is not None:
            return self._direction.speaker(clues, self.places)
        return owner or (next(iter(self.places)) if len(self.places) == 1 else None)
