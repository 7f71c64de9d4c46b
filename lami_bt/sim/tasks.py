"""Things that take time. Each is a generator that yields once per step."""

from collections.abc import Hashable, Iterator
from itertools import zip_longest

from lami_bt.clock import Clock

Task = Iterator[None]


class Tasks:
    """Tasks that use the same hand or object run in the order given; others run side by side."""

    def __init__(self) -> None:
        self._queue: list[tuple[Task, frozenset[Hashable]]] = []

    def __len__(self) -> int:
        return len(self._queue)

    def add(self, task: Task, *uses: Hashable) -> None:
        self._queue.append((task, frozenset(uses)))

    def step(self) -> None:
        taken: set[Hashable] = set()
        for task, uses in list(self._queue):
            if taken.isdisjoint(uses) and next(task, "ended") == "ended":
                self._queue.remove((task, uses))
            else:
                taken |= uses


def progress(clock: Clock, seconds: float) -> Iterator[float]:
    """From 0 to exactly 1 over this time."""
    start = clock.now
    while clock.now - start < seconds:
        yield (clock.now - start) / seconds
    yield 1.0


def pause(clock: Clock, seconds: float) -> Task:
    for _ in progress(clock, seconds):
        yield


def together(*tasks: Task) -> Task:
    for _ in zip_longest(*tasks):
        yield
