"""A device's process, started anew whenever it ends or falls silent."""

import threading
import time
from collections.abc import Callable
from typing import Any

from lami_bt.child import CLEAN_UP_S, Child
from lami_bt.hardware.device import State

LOOK_EVERY_S = 0.05
PAUSES_S = (0.2, 1.0, 3.0)  # before the first, the second and every later try in a row


class SupervisedProcess:
    """The function sends a `State` when it is ready and whenever that changes.

    From then on it sends something at least every `silence_s`; a `State` again will do. Until
    then it may take any time, since it may be fetching a model. `receive` gets the other messages.
    """

    def __init__(
        self,
        function: str,
        *arguments: object,
        receive: Callable[[Any], None],
        silence_s: float,
        on_loss: Callable[[], None] = lambda: None,
    ) -> None:
        self._function, self._arguments, self._receive = function, arguments, receive
        self._silence_s, self._on_loss = silence_s, on_loss
        self.state = State("starting")
        self._heard_at: float | None = None
        self._latest: dict[type, object] = {}
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._child = self._start()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def tell(self, message: object) -> None:
        """Never waits. A new process is told the latest message of each type again."""
        with self._lock:
            self._latest[type(message)] = message
            self._child.send(message)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._child.close(CLEAN_UP_S)

    def _start(self) -> Child:
        self._heard_at = None
        child = Child(self._function, *self._arguments, receive=self._take)
        with self._lock:
            for message in self._latest.values():
                child.send(message)
            self._child = child
        return child

    def _take(self, message: object) -> None:
        if isinstance(message, State):
            self.state = message
        else:
            self._receive(message)
        if self.state.level != "starting" and (self._heard_at or isinstance(message, State)):
            self._heard_at = time.monotonic()

    def _watch(self) -> None:
        failures = 0
        while not self._closing.wait(LOOK_EVERY_S):
            child, heard_at = self._child, self._heard_at
            silent = heard_at is not None and time.monotonic() - heard_at > self._silence_s
            if child.alive and not silent:
                failures = 0 if self.state.level == "ok" else failures
                continue
            child.close()
            why = "It has stopped answering." if silent else "Its process has ended."
            self.state = State("lost", child.error or f"{why} It is being started again.")
            self._on_loss()
            if not self._closing.wait(PAUSES_S[min(failures, len(PAUSES_S) - 1)]):
                failures += 1
                self._start()
