"""Decides what sounds next, one block at a time."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.voice.messages import Script
from lami_bt.hardware.voice.synthesis import Synthesis, Take


class Playlist:
    """A block has sounded once the card has taken `buffered_blocks` more."""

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
