"""Synthesised talk at a table, through a simulated room and array, to the real recogniser."""

import argparse
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from rapidfuzz.distance import Levenshtein

from emulators.acoustics import ARRAY, Acoustics, Line, clatter
from lami_bt.hardware.hearing.device import Seating
from lami_bt.hardware.hearing.ears import Ears
from lami_bt.hardware.hearing.segments import Segment
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.hearing.transcriber import Transcriber
from lami_bt.hardware.recognisers.engines import (
    RATE_HZ,
    Recogniser,
    RecogniserSettings,
    Samples,
    open_recogniser,
)
from lami_bt.hardware.sound_cards import Played
from lami_bt.phrases import Phrases
from lami_bt.robot.commands import CommandReader
from lami_bt.scene.events import Utterance
from lami_bt.scene.names import plain_words
from lami_bt.scene.scene import ROBOT

SEATS = {"Felix": (0.0, -0.8), "Daniel": (0.65, 0.15)}
SEATING = Seating(SEATS, ("Robot", *SEATS, "fanta bottle", "cola bottle", "lego box", "glass one"))
SENTENCES = (
    "Would you pass the fanta?",
    "Robot, hand me the cola bottle.",
    "Where is the lego box?",
    "I had a long day at work.",
    "Please pour some cola into glass one.",
    "Did you see the game last night?",
    "Yes, please.",
    "Can you give me the salt?",
    "That tastes really good.",
    "No, the other one.",
)
REPLIES = (
    "Daniel cannot see the fanta bottle behind the lego box, so I will get it for you.",
    "Please wait, I will hand you the cola bottle in a moment.",
    "Tell me to stop if the glass is full enough, and I will put the bottle back.",
    "Can you pass the salt to Felix? It is too far away for me to reach.",
)
BLOCK = 512


@dataclass
class Result:
    said: list[tuple[float, Utterance]] = field(default_factory=list)
    under_way: list[tuple[float, Utterance]] = field(default_factory=list)

    def during(self, line: Line, *, partly: bool = False) -> list[tuple[float, Utterance]]:
        heard = self.under_way if partly else self.said
        return [(at, said) for at, said in heard if line.at_s < at < line.end_s + 1.5]


def listen(
    sound: Samples,
    settings: MicrophoneSettings,
    recogniser: Recogniser,
    lines: Sequence[Line] = (),
    *,
    partials: bool = True,
    played: Samples | None = None,
    charged: bool = False,
) -> Result:
    """On the sound's own clock, which stands still while the recogniser works.

    If `charged`, the recogniser is busy for its CPU time on that clock, and its results wait.
    """
    transcriber, result = Transcriber(recogniser, Phrases.english()), Result()
    segments: list[Segment] = []

    def begin(segment: Segment) -> None:
        segments.append(segment)
        transcriber.add(segment)

    ears = Ears(settings, begin)
    ears.places, transcriber.hints = SEATING.places, SEATING.hints
    own = [(line.at_s - 0.1, line.end_s, line.text) for line in lines if line.speaker == ROBOT]
    busy_until = 0.0
    for start in range(0, len(sound), BLOCK):
        now = (start + BLOCK) / RATE_HZ
        if played is not None and start < len(played):
            ears.add_played(Played(start, played[start : start + BLOCK]))
        ears.robot_says = next((text for first, end, text in own if first < now < end), None)
        ears.feed(sound[start : start + BLOCK])
        if start + BLOCK >= len(sound):
            ears.end()
        elif now < busy_until:
            continue
        began = time.process_time()
        if partials or any(segment.ended for segment in segments):
            segments[:] = [segment for segment in segments if not segment.ended]
            transcriber.work()
        now = busy_until = max(now, busy_until) + charged * (time.process_time() - began)
        finished, under_way = transcriber.report()
        result.said += [(now, said) for said in finished]
        result.under_way += [(now, said) for said in under_way]
    return result


def talk(count: int, seed: int = 0) -> list[Line]:
    """The two speak in random order and swap voices, and the robot answers every other time."""
    chance, lines, at_s = random.Random(seed), [], 2.0
    for number in range(count):
        text = SENTENCES[number % len(SENTENCES)]
        lines.append(Line(at_s, chance.choice([*SEATS]), text, chance.choice([1, 2])))
        if number % 2:
            lines.append(Line(lines[-1].end_s + 1.6, ROBOT, REPLIES[number // 2 % len(REPLIES)]))
        at_s = lines[-1].end_s + 1.6
    return lines


def interruptions(count: int, seed: int = 0) -> list[Line]:
    """ "Stop", in the middle of the robot's sentences that do not have that word."""
    chance, lines, at_s = random.Random(seed), [], 2.0
    for number in range(count):
        reply = Line(at_s, ROBOT, REPLIES[(0, 1, 3)[number % 3]])
        cut_s = chance.uniform(reply.at_s + 1.0, reply.end_s - 1.0)
        lines += [reply, Line(cut_s, chance.choice([*SEATS]), "Stop!", chance.choice([1, 2]))]
        at_s = reply.end_s + 1.6
    return lines


def halts(result: Result, lines: Sequence[Line]) -> list[float]:
    """For each "stop" that was heard, the seconds from its end to the first result that has it."""
    reader = CommandReader(Phrases.english())
    heard = sorted([*result.under_way, *result.said], key=lambda pair: pair[0])
    times = [at for at, said in heard if "halt" in reader.read(said.words).commands]
    stops = (line for line in lines if line.speaker != ROBOT)
    firsts = ((next((t for t in times if 0 < t - s.at_s < 3.5), None), s) for s in stops)
    return [at - stop.end_s for at, stop in firsts if at]


def conversation(room: Acoustics, recogniser: Recogniser, count: int) -> None:
    lines = talk(count)
    sound = room.record(lines)
    began = time.process_time()
    result = listen(sound, MicrophoneSettings(array=ARRAY), recogniser, lines)
    share = (time.process_time() - began) / lines[-1].end_s
    theirs = [line for line in lines if line.speaker != ROBOT]
    right = sum({s.speaker for _, s in result.during(x)} == {x.speaker} for x in theirs)
    stray = len(result.said) - sum(len(result.during(line)) for line in theirs)
    heard = [plain_words(" ".join(said.words for _, said in result.during(x))) for x in theirs]
    spoken = [plain_words(line.text) for line in theirs]
    wrong = sum(map(Levenshtein.distance, heard, spoken)) / sum(map(len, spoken))
    onsets = [found[0][0] - x.at_s for x in theirs if (found := result.during(x, partly=True))]
    print(
        f"Talk: the right speaker in {right} of {count}; {stray} events from the robot's "
        f"{len(lines) - count} sentences; {wrong:.1%} of words wrong; noticed after "
        f"{median(onsets):.2f} s; {share:.0%} of a core"
    )
    untold = listen(sound, MicrophoneSettings(array=ARRAY), recogniser, partials=False)
    stray = len(untold.said) - sum(len(untold.during(line)) for line in theirs)
    print(f"Baseline, not told when the robot speaks: {stray} events from its sentences")


def stopping(room: Acoustics, recogniser: Recogniser, count: int) -> None:
    lines = interruptions(count)
    sound = room.record(lines, loopback=True)
    for name, settings in {
        "array": MicrophoneSettings(array=ARRAY),
        "one microphone and a loopback": MicrophoneSettings(channel=0, loopback=4),
        "one microphone alone (baseline)": MicrophoneSettings(channel=0),
    }.items():
        delays_s = halts(listen(sound, settings, recogniser, lines), lines)
        after = f", {median(delays_s):.2f} s after its end" if delays_s else ""
        print(f'"Stop" over the robot, {name}: {len(delays_s)} of {count}{after}')


def noise(recogniser: Recogniser, minutes: int) -> None:
    settings = MicrophoneSettings(array=ARRAY)
    results = [listen(clatter(60, 4, seed), settings, recogniser) for seed in range(minutes)]
    said = [said.words for result in results for _, said in result.said]
    print(f"Noise: {len(said)} events in {minutes} minutes", *said)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="whisper")
    parser.add_argument("--model")
    parser.add_argument("--sentences", type=int, default=40)
    given = parser.parse_args()
    chosen = RecogniserSettings(engine=given.engine, model=given.model)
    engine, acoustics = open_recogniser(chosen, "en", Path()), Acoustics(SEATS)
    conversation(acoustics, engine, given.sentences)
    stopping(acoustics, engine, given.sentences // 2)
    noise(engine, 10)
