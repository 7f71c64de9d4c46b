"""One microphone: people who speak over the robot, and real voices in kitchen noise.

FOLDER is a checkout of https://github.com/Picovoice/speech-to-intent-benchmark. The sound is fed on
a stepped clock, so a delay is the wait in the sound's own time plus the recogniser's CPU time.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import numpy as np
import soundfile
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from benchmarks.hearing import BLOCK, REPLIES, SEATS, SENTENCES, Result, halts, listen
from emulators.acoustics import LAPTOP, SPEECH_RMS, Acoustics, Line, Loudspeaker
from lami_bt.hardware.hearing import activity, transcriber
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.recognisers.engines import (
    RATE_HZ,
    Recogniser,
    RecogniserSettings,
    Samples,
    open_recogniser,
)
from lami_bt.scene.names import plain_words
from lami_bt.scene.scene import ROBOT

SETTINGS = MicrophoneSettings()
PER_RUN = 5  # sentences of the robot. Each run begins knowing nothing, with another loudspeaker.
FRAME = 2048  # The data set's own noise levels compare the loudest frames of this length.
NUMBERS = {"8": "eight", "12": "twelve", "16": "sixteen", "20": "twenty", "oz": "ounce"}
ALIKE = 85  # "expresso" passes for "espresso"


def over_the_robot(words: Sequence[str], chance: random.Random) -> list[Line]:
    """Each of `words` begins in the middle of a sentence of the robot's, which goes on."""
    lines, at_s = [], 1.0
    for text in words:
        reply = Line(at_s, ROBOT, chance.choice(REPLIES))
        cut_s = chance.uniform(reply.at_s + 1.0, reply.end_s - 1.5)
        lines += [reply, Line(cut_s, chance.choice([*SEATS]), text, chance.choice([1, 2]))]
        at_s = max(line.end_s for line in lines) + 1.6
    return lines


def any_loudspeaker(chance: random.Random) -> Loudspeaker:
    return Loudspeaker(chance.uniform(0.08, 0.4), chance.uniform(-100, 100), chance.uniform(1, 2.5))


def _wrong_words(result: Result, line: Line) -> int:
    heard = plain_words(" ".join(said.words for _, said in result.during(line)))
    return Levenshtein.distance(heard, plain_words(line.text))


def barging_in(recogniser: Recogniser, count: int, seed: int) -> None:
    room, chance = Acoustics(SEATS, [LAPTOP]), random.Random(seed)
    ways = {"cancelled": True, "baseline, not given what is played": False}
    delays_s: dict[str, list[float]] = {way: [] for way in ways}
    wrong: dict[str, list[int]] = {way: [] for way in ways}
    own, words = dict.fromkeys(ways, 0), 0
    for first in range(0, count, PER_RUN):
        texts = [SENTENCES[n % len(SENTENCES)] for n in range(first, min(first + PER_RUN, count))]
        stops, talk = over_the_robot(["Stop!"] * len(texts), chance), over_the_robot(texts, chance)
        alone = [line for line in over_the_robot(texts, chance) if line.speaker == ROBOT]
        words += len(plain_words(" ".join(texts)))
        for lines in (stops, talk, alone):
            sound, played = room.record_laptop(lines, any_loudspeaker(chance), seed + first)
            for way, given in ways.items():
                partly = lines is stops or (given and lines is alone)  # Partial results only halt.
                how: dict[str, Any] = {"played": played if given else None, "charged": True}
                result = listen(sound, SETTINGS, recogniser, lines, partials=partly, **how)
                if lines is stops:
                    delays_s[way] += halts(result, lines)
                elif lines is talk:
                    wrong[way] += [_wrong_words(result, line) for line in lines[1::2]]
                else:
                    own[way] += len(result.said) + any(said.words for _, said in result.under_way)
    for way, delays in delays_s.items():
        after = f", a median {median(delays):.2f} s after its end" if delays else ""
        print(
            f'Over the robot, {way}: "stop" {len(delays)} of {count}{after}; whole sentences '
            f"word for word {wrong[way].count(0)} of {count}, words wrong "
            f"{sum(wrong[way]) / words:.0%}; {own[way]} events from {count} sentences of its own"
        )


@dataclass(frozen=True)
class Order:
    samples: Samples
    slots: list[str]  # the data set's labels, such as "light roast"

    @property
    def end_s(self) -> float:
        """Of the last 20 ms that are within 25 dB of the loudest."""
        powers = _powers(self.samples, RATE_HZ // 50)
        return float(np.flatnonzero(powers > powers.max() / 10**2.5)[-1] + 1) / 50

    def is_in(self, heard: str) -> bool:
        words = "".join(NUMBERS.get(w, w) for w in re.findall(r"\d+|[a-z]+", heard.lower()))
        slots = (slot.replace(" ", "") for slot in self.slots)
        return all(len(words) >= len(s) and fuzz.partial_ratio(s, words) >= ALIKE for s in slots)


def _powers(samples: Samples, size: int) -> Samples:
    return np.asarray((samples[: len(samples) // size * size].reshape(-1, size) ** 2).mean(axis=1))


@contextmanager
def by_loudness_alone() -> Iterator[None]:
    """The baseline: no Silero, and the final transcript is begun only when the pause is over."""
    judge = activity.VoiceActivity.judge

    def by_loudness(self: Any, samples: Samples, power: Any, leak: Any, natural: bool) -> Any:
        return judge(self, samples, power, leak + 1e-12, natural=False)

    with ExitStack() as patches:
        patches.enter_context(patch.object(activity.VoiceActivity, "judge", by_loudness))
        patches.enter_context(patch.object(transcriber.Transcriber, "_guess", return_value=None))
        yield


def real_voices(recogniser: Recogniser, folder: Path, count: int, seed: int, snr_db: float) -> None:
    labels, chance = json.loads((folder / "data/label/label.json").read_text()), random.Random(seed)
    kitchen = soundfile.read(folder / "data/noise/kitchen.wav", dtype="float32")[0]
    trials = []
    for name in chance.sample(sorted(labels), count):
        clean = soundfile.read(folder / "data/speech/clean" / name, dtype="float32")[0]
        clean = np.pad(clean * 2 * SPEECH_RMS / _powers(clean, FRAME).max() ** 0.5, RATE_HZ)
        noise = kitchen[chance.randrange(len(kitchen) - len(clean)) :][: len(clean)]
        ratio = _powers(clean, FRAME).max() / _powers(noise, FRAME).max() / 10 ** (snr_db / 10)
        trials.append((Order(clean, [*labels[name]["slots"].values()]), clean + noise * ratio**0.5))
    loud_kitchen = (kitchen * SPEECH_RMS / 2 / kitchen.std())[:, None]
    ways: dict[str, Any] = {"Silero": ExitStack(), "baseline, by loudness": by_loudness_alone()}
    for way, manner in ways.items():
        right, whole, delays_s = 0, 0, []
        with manner:
            for order, sound in trials:
                said = listen(sound[:, None], SETTINGS, recogniser, charged=True).said
                right += order.is_in(" ".join(utterance.words for _, utterance in said))
                whole += len(said) == 1
                delays_s += [at - order.end_s for at, _ in said[-1:]]
            noise_only = listen(loud_kitchen, SETTINGS, recogniser, partials=False)
        print(
            f"Real voices, {snr_db:g} dB above a kitchen, {way}: every labelled word in {right} of "
            f"{count}; exactly one event in {whole}; the event after a median "
            f"{median(delays_s):.2f} s, p90 {np.percentile(delays_s, 90):.2f} s. The kitchen alone "
            f"({len(kitchen) / RATE_HZ:.0f} s): {len(noise_only.said)} events, and somebody seems "
            f"to speak for {len(noise_only.under_way) * BLOCK / len(kitchen):.1%} of the time"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="without it, no real voices")
    parser.add_argument("--model")
    parser.add_argument("--interruptions", type=int, default=20)
    parser.add_argument("--sentences", type=int, default=40)
    parser.add_argument("--snr", type=float, default=12.0, help="in dB")
    parser.add_argument("--seed", type=int, default=100)
    given = parser.parse_args()
    if given.folder and not (given.folder / "data/label/label.json").is_file():
        parser.error(f"{given.folder} has no data/label/label.json. Name the data set's checkout.")
    whisper = open_recogniser(RecogniserSettings(engine="whisper", model=given.model), "en", Path())
    if given.interruptions:
        barging_in(whisper, given.interruptions, given.seed)
    if given.folder:
        real_voices(whisper, given.folder, given.sentences, given.seed, given.snr)
