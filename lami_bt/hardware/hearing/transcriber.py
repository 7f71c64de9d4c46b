"""Gives the segments to the recogniser, and keeps what people said."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import dropwhile

import numpy as np
from rapidfuzz import fuzz

from lami_bt.files.text import harmless
from lami_bt.hardware.hearing.activity import frames
from lami_bt.hardware.hearing.segments import Segment
from lami_bt.hardware.recognisers.engines import Recogniser, Transcript, Transcription
from lami_bt.phrases import Phrases
from lami_bt.robot.commands import CommandReader
from lami_bt.scene.events import SOMEBODY, Utterance
from lami_bt.scene.names import plain_set, plain_words

LEAST_CONFIDENCE = 0.3  # A halt needs none.
LEAST_FOR_A_HINT = 0.7  # Given noise, Whisper tends to repeat one.
ALIKE = 80
SHORTEST_ECHO = 2  # words in a row

# A recogniser that does not stream is asked at each gap, and else this often.
GUESS_EVERY = frames(1.2)
MAX_WAITING = 8  # segments


class TranscriptFilter:
    """Decides which words of a transcript were a person's."""

    def __init__(self, phrases: Phrases) -> None:
        self._commands = CommandReader(phrases)
        self._noise, self._urgent, self._no_halt_after = (
            plain_set(phrases.words(key))
            for key in ("hearing.noise", "commands.urgent", "hearing.no_halt_after")
        )
        self._halt_words = sorted(phrases.words("commands.halt"), key=len, reverse=True)

    def words(self, transcript: Transcript, segment: Segment, names: Sequence[str]) -> str:
        """Empty if it was noise, or the robot. Over the robot's voice, only a halt counts."""
        heard = harmless(transcript.words)
        words = _without(heard, segment.robot_said) if segment.overlaid else heard
        if segment.over_the_robot:
            return self._halt_in(heard, words, " ".join(segment.robot_said), names)
        said = plain_words(words)
        if " ".join(said) in self._noise or self._noise.issuperset(said):
            return ""
        if halting := next((w for w in self._readings(words) if self._halts(w, names)), None):
            return halting
        least = LEAST_FOR_A_HINT if said in map(plain_words, names) else LEAST_CONFIDENCE
        return words if transcript.confidence >= least else ""

    def _halts(self, words: str, names: Sequence[str]) -> bool:
        return "halt" in self._commands.read(words, names).commands

    def _readings(self, words: str) -> list[str]:
        """Vosk writes no commas, and puts noise before a word: "the stop", "it spills stop"."""
        if re.search(r"[,.!?]", words):
            return [words]
        tokens, plain = words.split(), ["".join(plain_words(token)) for token in words.split()]
        start = len(plain) - len([*dropwhile(self._noise.__contains__, plain)])
        commas = (
            f"{' '.join(tokens[:i])}, {' '.join(tokens[i:])}"
            for i in range(1, len(tokens))
            if plain[i] in self._urgent and plain[i - 1] not in self._no_halt_after
        )
        return [words, " ".join(tokens[start:]), *commas]

    def _halt_in(self, heard: str, rest: str, own: str, names: Sequence[str]) -> str:
        """A halt word that was heard more often than the robot said it."""
        as_a_clause = any(self._halts(words, names) for words in self._readings(rest))
        for phrase in self._halt_words:
            counts = as_a_clause or plain_set([phrase]) <= self._urgent
            if counts and _count(phrase, rest) and _count(phrase, heard) > _count(phrase, own):
                return str(phrase)
        return ""


def _count(phrase: str, text: str) -> int:
    wanted, words = (plain_words(re.sub("['’]", "", each)) for each in (phrase, text))
    return sum(words[i : i + len(wanted)] == wanted for i in range(len(words)))


def _without(heard: str, texts: Sequence[str]) -> str:
    """Takes out what lines up with the robot's words. Each of those explains one word at most."""
    own, tokens = plain_words(" ".join(texts)), heard.split()
    plain = ["".join(plain_words(token)) for token in tokens]
    likened = [next((o for o in own if fuzz.ratio(o, word) >= ALIKE), word) for word in plain]
    for run in SequenceMatcher(None, likened, own, autojunk=False).get_matching_blocks()[::-1]:
        if run.size >= SHORTEST_ECHO:
            del tokens[run.a : run.a + run.size]
    return " ".join(tokens)


@dataclass
class _Work:
    transcription: Transcription
    guessed_at: tuple[int, int] = (0, 0)  # the segment's pauses, and its frames


class Transcriber:
    """One thread may `add` and `report` while another calls `work`, which takes its time."""

    def __init__(self, recogniser: Recogniser, phrases: Phrases) -> None:
        self.hints: tuple[str, ...] = ()
        self._recogniser, self._filter = recogniser, TranscriptFilter(phrases)
        self._halts = [word.title() for word in phrases.words("commands.urgent")]
        self._segments: list[Segment] = []
        self._works: dict[Segment, _Work] = {}
        self._finished: list[Utterance] = []
        self._lock = threading.Lock()

    @property
    def waiting(self) -> int:
        return len(self._segments)

    def add(self, segment: Segment) -> None:
        with self._lock:
            self._segments.append(segment)

    def report(self) -> tuple[list[Utterance], list[Utterance]]:
        """What has been said since the last call, and what is being said."""
        with self._lock:
            finished, self._finished = self._finished, []
            theirs = (s for s in self._segments if s.words or not s.over_the_robot)
            return finished, [Utterance(s.speaker or SOMEBODY, s.words) for s in theirs]

    def work(self) -> None:
        for segment in self._segments[:]:
            if segment not in self._works:
                self._works[segment] = _Work(self._recogniser.begin([*self.hints, *self._halts]))
            work, ended = self._works[segment], segment.ended
            if blocks := [segment.blocks.popleft() for _ in range(len(segment.blocks))]:
                work.transcription.feed(np.concatenate(blocks))
            if ended:
                self._finish(segment)
            elif self._is_due(segment, work):
                work.guessed_at = segment.pauses, segment.frames
                guess = Transcript(work.transcription.so_far(), 1.0)
                segment.words = self._filter.words(guess, segment, self.hints)

    def _is_due(self, segment: Segment, work: _Work) -> bool:
        pauses, length = work.guessed_at
        if self._recogniser.streams:
            return True
        return segment.pauses > pauses or segment.frames >= length + GUESS_EVERY

    def _finish(self, segment: Segment) -> None:
        transcript = self._works.pop(segment).transcription.finish()
        words = self._filter.words(transcript, segment, self.hints)
        with self._lock:
            self._segments.remove(segment)
            if words:
                self._finished.append(Utterance(segment.speaker or SOMEBODY, words))
