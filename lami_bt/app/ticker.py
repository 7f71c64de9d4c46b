"""Ticks a session at 50 Hz, or as fast as it can. This alone reads the wall clock."""

import gc
import sys
import time
from collections import Counter
from collections.abc import Callable

from lami_bt.app.controller import Controller
from lami_bt.clock import TICK_S

# Python's default of 5 ms is how long a background thread could keep a due tick waiting.
SWITCH_INTERVAL_S = 0.0005


class Timings:
    """Counts durations to 10 µs, so that memory stays level however long the run."""

    def __init__(self) -> None:
        self._counts: Counter[float] = Counter()

    def add(self, seconds: float) -> None:
        self._counts[round(max(seconds, 0.0) * 1000, 2)] += 1

    def summary_ms(self) -> dict[str, float]:
        return {"p50": self._quantile(0.5), "p99": self._quantile(0.99), "max": self._quantile(1)}

    def _quantile(self, share: float) -> float:
        remaining = share * self._counts.total()
        for milliseconds in sorted(self._counts):
            remaining -= self._counts[milliseconds]
            if remaining <= 0:
                return milliseconds
        return 0.0


class Ticker:
    """Use it in a `with`, which closes the session and writes the record's `end` line.

    With `fast`, time stands still while a motion is planned, and runs at real speed while a
    request to a model is open.
    """

    def __init__(
        self, session: Controller, *, fast: bool, wait: Callable[[float], None] = time.sleep
    ) -> None:
        """`wait` spends the seconds between two ticks."""
        self._session, self._fast, self._wait = session, fast, wait
        self._ticks, self._tick_times, self._lateness = 0, Timings(), Timings()

    def __enter__(self) -> "Ticker":
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        gc.freeze()  # A full collection over the imported libraries would take several ticks.
        return self

    def __exit__(self, *_: object) -> None:
        gc.unfreeze()
        self._session.close()
        self._session.stream.emit(
            "end",
            ticks=self._ticks,
            tick_ms=self._tick_times.summary_ms(),
            late_ms=self._lateness.summary_ms(),
        )

    def run(
        self,
        step: Callable[[], None],
        done: Callable[[], bool],
        *,
        send: Callable[[], None] = lambda: None,
        paced_when_idle: bool = False,
    ) -> None:
        """Call `step` before each tick, until `done`.

        `send` passes a tick's lines on once it is over. A process that is woken during the tick
        would take the core from it.
        """
        session = self._session
        due = time.perf_counter()
        while not done():
            resting = paced_when_idle and session.waits_for_people
            paced = (
                not self._fast
                or session.context.asking
                or session.context.approvals.waiting
                or resting
            )
            due = self._wait_until(due) if paced else time.perf_counter()
            began = time.perf_counter()
            step()
            session.tick()
            self._tick_times.add(time.perf_counter() - began)
            send()
            self._ticks += 1
            due += TICK_S
            if self._fast:
                waited_from = time.perf_counter()
                session.robot.arms.planner.wait()
                due += time.perf_counter() - waited_from

    def _wait_until(self, due: float) -> float:
        """Ticks that were missed are dropped, not caught up, and the clock moves past them."""
        self._wait(max(due - time.perf_counter(), 0.0))
        late = time.perf_counter() - due
        self._lateness.add(late)
        missed_s = max(late, 0.0) // TICK_S * TICK_S
        self._session.clock.advance(missed_s)
        return due + missed_s
