"""A reply that is under way on the endpoint's thread: its pieces, and how long it may take."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from lami_bt.planning.llm.faults import Fault
from lami_bt.planning.protocol import End, Notice, Piece

PROGRESS_S = 10.0

Emit = Callable[[Piece], None]
Job = Callable[[Emit], Awaitable[End]]


class ProgressNotice(Notice):
    """It is of use only while the wait lasts."""


class PendingReply:
    """`poll` and `cancel` are for any thread; the rest runs on the loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop, url: str) -> None:
        self.completions: list[dict[str, Any]] = []
        self._loop, self._url = loop, url
        self._pieces: deque[Piece] = deque()
        self._task: asyncio.Task[Any] | None = None
        self._cancelled = self._loading = self._expired = False

    def poll(self) -> list[Piece]:
        return [] if self._cancelled else [self._pieces.popleft() for _ in range(len(self._pieces))]

    def cancel(self) -> None:
        self._cancelled = True
        with suppress(RuntimeError):  # the endpoint has been closed
            self._loop.call_soon_threadsafe(self._hang_up)

    def emit(self, piece: Piece) -> None:
        self._pieces.append(piece)

    @property
    def left_s(self) -> float:
        return self._timer.when() - self._loop.time()

    async def run(self, job: Job, deadline_s: float) -> End:
        """Raises a Fault once the time is up."""
        self._task = asyncio.current_task()
        self._timer = self._loop.call_later(deadline_s, self._expire)
        try:
            return End() if self._cancelled else await job(self.emit)
        except asyncio.CancelledError:
            if not self._expired:
                raise
            late = f"{self._url} gave no whole reply within {deadline_s:g} s."
            raise Fault(f"{late} For a slow model, raise planner.deadline_s.") from None
        finally:
            self._timer.cancel()

    @contextmanager
    def while_loading(self, limit_s: float) -> Iterator[None]:
        """The deadline and `cancel` wait: a server stops loading when its client hangs up."""
        left_s, self._loading = self.left_s, True
        self._reschedule(limit_s)
        reporting = self._loop.create_task(self._report(limit_s))
        try:
            yield
        except asyncio.CancelledError:
            if not self._expired:
                raise
            late = f"{self._url} did not begin to answer within {limit_s:g} s."
            raise Fault(f"{late} If the model loads so slowly, raise planner.stall_s.") from None
        finally:
            self._loading = False
            self._reschedule(left_s)
            reporting.cancel()
            if self._cancelled:
                raise asyncio.CancelledError

    async def _report(self, limit_s: float) -> None:
        while True:
            await asyncio.sleep(PROGRESS_S)
            waited = f"{limit_s - self.left_s:.0f} s of at most {limit_s:g}"
            self.emit(ProgressNotice(f"Waiting for {self._url}, which may be loading: {waited}."))

    def _reschedule(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._expire)

    def _expire(self) -> None:
        self._expired, self._loading = True, False
        self._hang_up()

    def _hang_up(self) -> None:
        if self._task and not self._loading:
            self._task.cancel()
