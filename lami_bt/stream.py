"""The one stream out of the tree. The terminal, the record file and the judge all read it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lami_bt.clock import Clock

Line = dict[str, Any]
Reader = Callable[[Line], None]


class Stream:
    """Stamps lines with the time and the turn, and passes them to every reader in the tick."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._readers: list[Reader] = []
        self.turn: int | None = None

    def subscribe(self, reader: Reader) -> None:
        """Readers run inside the tick, so they must not wait."""
        self._readers.append(reader)

    def unsubscribe(self, reader: Reader) -> None:
        self._readers.remove(reader)

    @contextmanager
    def within(self, turn: int | None) -> Iterator[None]:
        """An arm call may outlast its turn. Its lines still carry that turn's number."""
        before, self.turn = self.turn, turn
        try:
            yield
        finally:
            self.turn = before

    def emit(self, type_: str, /, **fields: Any) -> None:
        """Send one line. Its fields are plain JSON values."""
        line: Line = {"t": round(self._clock.now, 3), "type": type_}
        if self.turn is not None:
            line["turn"] = self.turn
        line.update(fields)
        for reader in self._readers:
            reader(line)
