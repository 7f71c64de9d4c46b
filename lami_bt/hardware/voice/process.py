"""The voice's own process. Any failure ends it, since only a new one finds a replugged card."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.device import State
from lami_bt.hardware.recognisers.engines import RATE_HZ
from lami_bt.hardware.sound_cards import Played, find_card, open_sounddevice
from lami_bt.hardware.voice.device import Finished, Line, Script
from lami_bt.hardware.voice.engine import Engine, open_engine
from lami_bt.hardware.voice.settings import VoiceSettings

BLOCK_S = 0.02
AHEAD_S = 10.0  # no more is synthesised while so much waits: it may never be wanted
PATIENCE_S = 20.0  # for one piece

LATENCY_S = 0.08  # a busy machine empties a shorter buffer, and a longer one delays a hush
UNREPORTED_BLOCKS = 2  # PortAudio's latency leaves out the period that is being played
BLOCKS_PER_STATE = 10
ECHO_BLOCKS = 75  # of silence are still reported: the echo may be that late


@dataclass
class Take:
    """A line on its way to the loudspeaker."""

    line: Line
    blocks: deque[NDArray[np.float32]] = field(default_factory=deque)
    complete: bool = False
    cut: bool = False


class Synthesis:
    """Synthesises in a thread, a little ahead of the loudspeaker.

    Fills each take with blocks of `block_frames` samples at `rate_hz`, in the order given.
    """

    def __init__(self, engine: Engine, rate_hz: float, volume: float) -> None:
        self._engine, self._rate_hz, self._volume = engine, rate_hz, volume
        self.block_frames = round(BLOCK_S * rate_hz)
        self._waiting: SimpleQueue[Take] = SimpleQueue()
        self._current: Take | None = None
        self._lock = threading.Lock()
        self._due = float("inf")
        self._error: Exception | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def begin(self, line: Line) -> Take:
        self._waiting.put(take := Take(line))
        return take

    def cut(self, take: Take) -> None:
        with self._lock:  # or the next take might be the one that is interrupted
            take.cut = True
            if take is self._current:
                self._engine.interrupt()

    def raise_failure(self) -> None:
        if self._error:
            raise self._error
        if time.monotonic() > self._due:
            raise LamiError(
                f"A sentence took over {PATIENCE_S:.0f} s to synthesise. "
                "Choose a smaller voice, or the engine espeak-ng."
            )

    def _work(self) -> None:
        try:
            while True:
                take = self._waiting.get()
                with self._lock:
                    self._current = take
                self._fill(take)
        except Exception as error:
            self._error = error

    def _fill(self, take: Take) -> None:
        for piece in take.line.pieces:
            while len(take.blocks) * BLOCK_S > AHEAD_S and not take.cut:
                time.sleep(BLOCK_S)
            if take.cut:
                return
            self._due = time.monotonic() + PATIENCE_S
            samples, rate_hz = self._engine.synthesise(piece)
            self._due = float("inf")
            samples = np.clip(soxr.resample(samples, rate_hz, self._rate_hz) * self._volume, -1, 1)
            samples = np.pad(samples, (0, -len(samples) % self.block_frames))
            take.blocks.extend(samples.reshape(-1, self.block_frames))
        take.complete = True


class Playlist:
    """Decides what sounds next, one block at a time.

    A block has sounded once the card has taken `buffered_blocks` more.
    """

    def __init__(self, synthesis: Synthesis, buffered_blocks: int) -> None:
        self._synthesis, self._buffered_blocks = synthesis, buffered_blocks
        self._silence = np.zeros(synthesis.block_frames, np.float32)
        self._takes: deque[Take] = deque()
        self._ends: deque[tuple[int, int]] = deque()  # a count of blocks, and a line's number
        self._count, self._newest = 0, -1
        self._sounding: Take | None = None

    def follow(self, script: Script) -> None:
        wanted = {line.number for line in script.lines}
        for take in self._takes:
            if take.line.number not in wanted:
                self._synthesis.cut(take)
        for line in script.lines:
            if line.number > self._newest:
                self._newest = line.number
                self._takes.append(self._synthesis.begin(line))

    def next_block(self) -> NDArray[np.float32]:
        self._count += 1
        if not self._takes:
            return self._silence
        take = self._takes[0]
        complete = take.complete  # read first: more blocks may come in meanwhile
        block = take.blocks.popleft() if take.blocks else self._silence
        if take.cut:
            self._takes = deque(other for other in self._takes if not other.cut)
            fade = np.linspace(1, 0, len(block), dtype=np.float32)  # a hard cut would click
            return block * fade if self._sounding is take else self._silence
        self._sounding = take if block is not self._silence else None
        if complete and not take.blocks:
            self._ends.append((self._count + self._buffered_blocks, take.line.number))
            self._takes.popleft()
        return block

    def finished(self) -> list[int]:
        """The lines that have sounded to their end since the last call."""
        numbers = []
        while self._ends and self._ends[0][0] <= self._count:
            numbers.append(self._ends.popleft()[1])
        return numbers


class Monitor:
    """Copies what the card is given for the echo canceller, but for long silences."""

    def __init__(self, rate_hz: float) -> None:
        self._resampler = soxr.ResampleStream(rate_hz, RATE_HZ, 1)
        self._count, self._silent_blocks = 0, ECHO_BLOCKS

    def copy(self, block: NDArray[np.float32]) -> Played | None:
        played = Played(self._count, self._resampler.resample_chunk(block))
        self._count += len(played.samples)
        self._silent_blocks = 0 if block.any() else self._silent_blocks + 1
        return played if len(played.samples) and self._silent_blocks <= ECHO_BLOCKS else None


def speak(parent: Parent, settings: VoiceSettings, language: str, folder: Path) -> None:
    """Plays silence between lines: an unplugged card is noticed, and none falls asleep."""
    with open_output(settings.card) as stream:  # before the voice, so that a retry costs little
        synthesis = Synthesis(
            open_engine(settings, language, folder), stream.samplerate, settings.volume
        )
        playlist = Playlist(synthesis, math.ceil(stream.latency / BLOCK_S) + UNREPORTED_BLOCKS)
        monitor = Monitor(stream.samplerate)
        stream.start()
        for blocks in count():
            if parent.gone.is_set():
                return
            if blocks % BLOCKS_PER_STATE == 0:
                parent.send(State("ok"))
            for script in parent.take()[-1:]:
                playlist.follow(script)
            synthesis.raise_failure()
            block = playlist.next_block()
            if played := monitor.copy(block):
                parent.send(played)
            stream.write(np.repeat(block[:, None], stream.channels, axis=1))
            for number in playlist.finished():
                parent.send(Finished(number))


@contextmanager
def open_output(card: str | int | None) -> Iterator[Any]:
    """A stream at the card's own rate, not yet started."""
    sounddevice, number = open_sounddevice(), find_card(card, "output")
    about = sounddevice.query_devices(number)
    try:
        stream = sounddevice.OutputStream(
            device=number,
            channels=min(about["max_output_channels"], 2),
            blocksize=round(BLOCK_S * about["default_samplerate"]),
            latency=LATENCY_S,
        )
        with closing(stream):
            yield stream
    except sounddevice.PortAudioError as error:
        raise LamiError(
            f'The sound card "{about["name"]}" does not play: {error}\n'
            "Plug it in again, and close any program that has it to itself."
        ) from None
