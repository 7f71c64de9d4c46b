"""Where a planner's function runs, and how it is ended once its time is up.

A profile's function gets a process: a thread cannot be ended, and a busy one starves the tick.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from lami_bt.child import CLEAN_UP_S, Child
from lami_bt.errors import BadFile
from lami_bt.planning.conversation import Call
from lami_bt.planning.kind import PlannerKind
from lami_bt.planning.own.answer import Began, Done, Interrupt, Interruption, answer

_log = logging.getLogger(__name__)

LOAD_S = 300.0  # for the file's own imports, and a model
GRACE_S = 1.0  # between the interruption and the kill
LOOK_EVERY_S = 0.05


class Host:
    """Runs the function in a thread, which is how a test runs one that it has defined itself."""

    def __init__(self, kind: PlannerKind) -> None:
        self.kind = kind
        self._messages: SimpleQueue[Any] = SimpleQueue()

    def begin_run(self) -> None:
        """Waits until the function can be asked. Raises BadFile."""

    def end_run(self) -> None:
        pass

    def close(self) -> None:
        self._messages.put(None)

    def ask(
        self,
        request: bytes,
        emit: Callable[[Call], None],
        cancelled: threading.Event,
        deadline_s: float,
    ) -> str:
        """Waits until the function has ended, and gives its text. Raises BadFile."""
        self._start(request)
        self._await(Began, LOAD_S)
        due = time.monotonic() + deadline_s
        while not cancelled.is_set() and time.monotonic() < due:
            with suppress(Empty):
                if isinstance(message := self._next(LOOK_EVERY_S), Done):
                    return message.text
                emit(message)
        self._interrupt()
        try:
            line, sequel = self._await(Done, GRACE_S).line, ""
        except BadFile as error:
            line, sequel = error.line, f" {error.message}"
            if cancelled.is_set():  # No turn is left to tell of it.
                _log.warning("%s", error)
        late = f"It gave no whole reply within {deadline_s:g} s (planner.deadline_s).{sequel}"
        raise self._error(late, line)

    def _await(self, wanted: type, seconds: float) -> Any:
        due = time.monotonic() + seconds
        with suppress(Empty):
            while (left_s := due - time.monotonic()) > 0:
                if isinstance(message := self._next(left_s), wanted):
                    return message
        raise self._error(self._abandon())

    def _next(self, seconds: float) -> Any:
        message = self._messages.get(timeout=seconds)
        if message is None:
            self._abandon()
            raise self._error("Its process has ended. The next turn starts it afresh.")
        if isinstance(message, Done) and message.error:
            _log.debug("%s", message.traceback)
            raise message.error
        return message

    def _error(self, text: str, line: int | None = None) -> BadFile:
        assert self.kind.path
        return BadFile(self.kind.path, text, line or self.kind.line)

    def _start(self, request: bytes) -> None:
        self._messages, self._interruption = SimpleQueue(), Interruption()
        arguments = self.kind, request, self._messages.put, self._interruption
        threading.Thread(target=answer, args=arguments, daemon=True).start()

    def _interrupt(self) -> None:
        self._interruption.wanted = True

    def _abandon(self) -> str:
        """Gives up on the function, and says so."""
        return "It does not respond, and is left behind."


class ProcessHost(Host):
    """Each run executes the file anew, so that none remembers another."""

    def __init__(self, kind: PlannerKind) -> None:
        super().__init__(kind)
        self._child: Child | None = None
        self._loaded = self._closed = False
        self._lock = threading.Lock()  # No process starts after `close`, which any thread calls.

    def begin_run(self) -> None:
        self._loaded = False
        with self._lock:
            if self._closed:
                raise self._error("The run has ended.")
            if not (self._child and self._child.alive):
                self._messages = messages = SimpleQueue[Any]()
                self._child = Child(
                    f"{answer.__module__}:serve",
                    receive=messages.put,
                    ended=lambda: messages.put(None),
                    own_code=True,
                )
        self._send(self.kind)
        self._await(Done, LOAD_S)
        self._loaded = True

    def end_run(self) -> None:
        with suppress(BadFile):
            if self._child:
                self._send(False)
                self._await(Done, GRACE_S)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if child := self._child:
            child.close(CLEAN_UP_S)

    def _send(self, message: object) -> None:
        assert self._child
        self._child.send(message)

    def _start(self, request: bytes) -> None:
        if not (self._loaded and self._child and self._child.alive):
            self.begin_run()
        self._send(request)

    def _interrupt(self) -> None:
        if child := self._child:
            child.send(Interrupt())

    def _abandon(self) -> str:
        child, self._child = self._child, None
        if child:
            child.close()
        return "It did not respond, so its process was ended, and with it what it remembered."
