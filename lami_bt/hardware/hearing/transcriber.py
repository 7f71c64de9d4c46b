"""Gives the segments to the recogniser, and keeps what people said."""

import threading
from dataclasses import dataclass

import numpy as np

from lami_bt.hardware.hearing.segments import Segment
from lami_bt.hardware.hearing.sifting import TranscriptFilter
from lami_bt.hardware.hearing.spectra import frames
from lami_bt.hardware.recognisers.protocol import Recogniser, Transcript, Transcription
from lami_bt.phrases import Phrases
from lami_bt.scene.events import SOMEBODY, Utterance

# A recogniser that does not stream is asked at each gap, and else this often.
GUESS_EVERY = frames(1.2)
MAX_WAITING = 8  # segments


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
