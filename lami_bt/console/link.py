"""Starts the console's process, and feeds it the stream without ever waiting."""

import json
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lami_bt.child import Child
from lami_bt.console.address import Address
from lami_bt.console.backlog import Backlog
from lami_bt.phrases import Phrases
from lami_bt.stream import Line

PROCESS = "lami_bt.console.server.process:serve"
MAX_LINE_BYTES = 1024 * 1024
MAX_UNSENT = 4  # batches; after these, lines wait in the backlog
MAX_RESTARTS = 3
GOODBYE_S = 1.0  # for the last lines to reach the browsers


class Link:
    """Owns the listening socket. A process that ends is started again, with the history."""

    def __init__(
        self,
        listener: socket.socket,
        address: Address,
        profile_folder: Path | None,
        phrases: Phrases,
        receive: Callable[[dict[str, Any]], None],
        warn: Callable[[str], None],
    ) -> None:
        """`receive` gets each command, in a thread."""
        self._listener, self._phrases = listener, phrases
        self._receive, self._warn = receive, warn
        words = phrases.section("console") | {"no_reason": phrases("notices.no_reason")}
        self._arguments = address, profile_folder and profile_folder.resolve(), words
        self._history = Backlog()  # for a process that has to be started again
        self._restarts = 0
        self.alive = True
        self._start()

    def send(self, line: Line) -> None:
        data = _encoded(line)
        if len(data) > MAX_LINE_BYTES:
            self._backlog.dropped += 1
            return
        self._history.add(line["type"], data)
        self._backlog.add(line["type"], data)

    def flush(self) -> None:
        if self.alive and not self._child.alive:
            self._restart()
        if self.alive and self._child.unsent < MAX_UNSENT:
            self._send_backlog()

    def close(self) -> None:
        self.alive = False
        self._send_backlog()
        self._child.close(GOODBYE_S)
        self._listener.close()

    def _send_backlog(self) -> None:
        if dropped := self._backlog.dropped:
            text = self._phrases("console.lost", count=dropped)
            self._backlog.add("notice", _encoded({"type": "notice", "text": text}))
        if self._backlog:
            self._child.send(self._backlog.take())

    def _start(self) -> None:
        self._backlog = Backlog()
        self._child = Child(
            PROCESS, *self._arguments, receive=self._receive, listener=self._listener
        )
        if self._history:
            self._child.send(self._history.lines())

    def _restart(self) -> None:
        self._child.close()
        self._restarts += 1
        self.alive = self._restarts <= MAX_RESTARTS
        text = self._phrases("console.restarted" if self.alive else "console.given_up")
        self._warn(f"{text} {self._child.error or ''}".strip())
        if self.alive:
            self._start()
        else:
            self._listener.close()


def _encoded(line: Line) -> bytes:
    return json.dumps(line, separators=(",", ":"), default=str).encode()
