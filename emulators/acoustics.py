"""A room with people, a loudspeaker and microphones, simulated by pyroomacoustics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyroomacoustics as pra
import soxr
from scipy.signal import butter, fftconvolve, sosfilt

from emulators.speech import synthesise
from lami_bt.hardware.recognisers.engines import RATE_HZ, Samples
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.scene import ROBOT

ROOM_M, TABLE_M, REVERBERATION_S = (5.0, 4.2, 2.8), (2.3, 2.0, 0.75), 0.35
MOUTH_M, LOUDSPEAKER = 0.45, (-0.52, 0.0, 0.1)
ARRAY_AT, ARRAY_HEIGHT_M = (-0.45, 0.0), 0.4
_SQUARE = [[0.032, 0.0], [0.0, 0.032], [-0.032, 0.0], [0.0, -0.032]]
ARRAY: dict[str, Any] = {"at": list(ARRAY_AT), "microphones": dict(enumerate(_SQUARE))}
SPEECH_RMS, NOISE_DB = 0.03, -25  # direct, at 1 m; and the background beside that
LAPTOP = (LOUDSPEAKER[0] + 0.1, 0.1, 0.3)  # its microphone, 24 cm from the loudspeaker
PLAYED_RMS = 0.12


@dataclass(frozen=True)
class Line:
    at_s: float
    speaker: str  # a seat's name, or ROBOT
    text: str
    voice: int = 0

    @property
    def end_s(self) -> float:
        return self.at_s + len(synthesise(self.text, self.voice)) / RATE_HZ


@dataclass(frozen=True)
class Loudspeaker:
    """A small one, on a card with a clock of its own."""

    delay_s: float = 0.15  # from the program to the air, and back to the program
    drift_ppm: float = 40.0
    drive: float = 1.5  # At 1.5, a tone at half of the full scale gets 5% of harmonics.

    def sound(self, played: Samples) -> Samples:
        bent = np.tanh(self.drive * played) / self.drive + 0.1 * self.drive * played**2
        thin = sosfilt(butter(2, 200, "highpass", fs=RATE_HZ, output="sos"), bent)
        drifted = soxr.resample(thin, RATE_HZ, RATE_HZ * (1 + self.drift_ppm / 1e6))
        late = np.pad(drifted, (round(self.delay_s * RATE_HZ), RATE_HZ))
        return np.asarray(late[: len(played)], np.float32)


class Acoustics:
    """Everybody is equally loud at their mouth, so the robot is the loudest at its own array."""

    def __init__(
        self, seats: Mapping[str, tuple[float, float]], microphones: Sequence[Vec3] | None = None
    ) -> None:
        mouths = {name: (*at, MOUTH_M) for name, at in seats.items()} | {ROBOT: LOUDSPEAKER}
        array = [(ARRAY_AT[0] + x, ARRAY_AT[1] + y, ARRAY_HEIGHT_M) for x, y in _SQUARE]
        absorption, order = pra.inverse_sabine(REVERBERATION_S, ROOM_M)
        room = pra.ShoeBox(ROOM_M, RATE_HZ, materials=pra.Material(absorption), max_order=order)
        room.add_microphone_array(np.add(microphones or array, TABLE_M).T)
        for mouth in mouths.values():
            room.add_source(np.add(mouth, TABLE_M))
        room.compute_rir()
        self._responses = {name: [each[i] for each in room.rir] for i, name in enumerate(mouths)}
        self.channels = len(room.rir)

    def record(self, lines: Sequence[Line], *, loopback: bool = False, seed: int = 0) -> Samples:
        """(samples, channels), until 1.5 s after the last line. The loopback comes last."""
        length = round((max(line.end_s for line in lines) + 1.5) * RATE_HZ)
        sound = np.zeros((length, self.channels + loopback), np.float32)
        sound[:, : self.channels] = background(length, self.channels, seed)
        for line in lines:
            dry, start = synthesise(line.text, line.voice), round(line.at_s * RATE_HZ)
            dry = dry * SPEECH_RMS / dry.std()
            for channel, response in enumerate(self._responses[line.speaker]):
                wet = fftconvolve(dry, response)[: length - start]
                sound[start : start + len(wet), channel] += wet
            if loopback and line.speaker == ROBOT:
                sound[start : start + len(dry), -1] += dry
        return np.clip(sound, -1, 1)

    def carry(self, speaker: str, dry: Samples) -> Samples:
        """What the first microphone gets of a sound that is made at this speaker's place."""
        return np.asarray(fftconvolve(dry, self._responses[speaker][0])[: len(dry)], np.float32)

    def record_laptop(
        self, lines: Sequence[Line], loudspeaker: Loudspeaker, seed: int = 0
    ) -> tuple[Samples, Samples]:
        """The first microphone's (samples, 1), and what the robot gave its loudspeaker."""
        length = round((max(line.end_s for line in lines) + 1.5) * RATE_HZ)
        dry = {line.speaker: np.zeros(length, np.float32) for line in lines}
        for line in lines:
            words, start = synthesise(line.text, line.voice), round(line.at_s * RATE_HZ)
            level = PLAYED_RMS if line.speaker == ROBOT else SPEECH_RMS
            dry[line.speaker][start : start + len(words)] += words * level / words.std()
        played = np.clip(dry.get(ROBOT, np.zeros(length, np.float32)), -1, 1)
        dry[ROBOT] = loudspeaker.sound(played) * SPEECH_RMS / PLAYED_RMS
        sound = sum(self.carry(speaker, own) for speaker, own in dry.items())
        return np.clip(np.asarray(sound)[:, None] + background(length, 1, seed), -1, 1), played


def background(length: int, channels: int, seed: int) -> Samples:
    """Like a fan, and independent in each microphone."""
    white = np.random.default_rng(seed).standard_normal((length, channels))
    noise = sosfilt(butter(1, 300, fs=RATE_HZ, output="sos"), white, axis=0) + 0.03 * white
    return np.asarray(noise * SPEECH_RMS * 10 ** (NOISE_DB / 20) / noise.std(), np.float32)


def clatter(seconds: float, channels: int, seed: int) -> Samples:
    """The background with hum, and every few seconds a knock, clink, rustle or scraping chair."""
    random, length = np.random.default_rng(seed), round(seconds * RATE_HZ)
    times = np.arange(length) / RATE_HZ
    sound = sum(0.002 / n * np.sin(2 * np.pi * 50 * n * times) for n in (1, 2, 3, 5))
    assert isinstance(sound, np.ndarray)
    for start in random.integers(0, length - 2 * RATE_HZ, round(seconds / 3)):
        t, hiss = times[: 2 * RATE_HZ], random.standard_normal(2 * RATE_HZ)
        swell = np.sin(np.pi * np.minimum(t / random.uniform(0.3, 2), 1)) ** 2
        rasp = np.diff(np.cumsum(random.uniform(60, 140) * (1 + 0.5 * hiss)) // RATE_HZ, prepend=0)
        event = [
            np.sin(2 * np.pi * random.uniform(80, 300) * t) * np.exp(-t / 0.04)
            + hiss * 0.01 ** (t * 30),
            sum(np.sin(2 * np.pi * f * t) for f in random.uniform(900, 6000, 3)) * np.exp(-t / 0.2),
            hiss * swell,
            fftconvolve(rasp, hiss[:80])[: len(t)] * swell,
        ][random.integers(4)]
        sound[start : start + len(t)] += event / abs(event).max() * random.uniform(0.02, 0.4)
    return np.asarray(sound[:, None] + background(length, channels, seed), np.float32)
