"""Synthesises in a thread, a little ahead of the loudspeaker."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field
from queue import SimpleQueue

import numpy as np
import soxr
from numpy.typing import NDArray

from lami_bt.errors import LamiError
from lami_bt.hardware.voice.engine import Engine
from lami_bt.hardware.voice.messages import Line

BLOCK_S = 0.02
AHEAD_S = 10.0  # no more is synthesised while so much waits: it may never be wanted
PATIENCE_S = 20.0  # for one piece


@dataclass
class Take:
    """A line on its way to the loudspeaker."""

    line: Line
    blocks: deque[NDArray[np.float32]] = field(default_factory=deque)
    complete: bool = False
    cut: bool = False


class Synthesis:
    """Fills each take with blocks of `block_frames` samples at `rate_hz`, in the order given."""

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
