"""Starts the console's process, and talks to it through two pipes without ever waiting."""

import json
import os
import socket
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from lami_bt.child import python_command
from lami_bt.console.address import TOKEN_VARIABLE, Address
from lami_bt.console.backlog import Backlog
from lami_bt.phrases import Phrases
from lami_bt.stream import Line

MAX_LINE_BYTES = 1024 * 1024
MAX_RESTARTS = 3
GOODBYE_S = 1.0  # for the last lines to reach the browsers


class Link:
    """Owns the listening socket. The process ends when its input does, so it ends with this one."""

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
        self._opening = {
            "listener": listener.fileno(),
            "host": address.host,
            "port": address.port,
            "token": address.token,
            "profile": profile_folder and str(profile_folder.resolve()),
            "words": phrases.section("console") | {"no_reason": phrases("notices.no_reason")},
        }
        self._history = Backlog()  # for a process that has to be started again
        self._unsent = memoryview(b"")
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
        """Write as much as the pipe takes now."""
        if self.alive and not self._reader.is_alive():
            self._restart()
        with suppress(OSError, ValueError):  # The pipe is full, or its reader has ended.
            while self._unsent or self._backlog:
                self._unsent = self._unsent or memoryview(self._next_lines())
                self._unsent = self._unsent[os.write(self._input.fileno(), self._unsent) :]

    def close(self) -> None:
        self.alive = False
        self.flush()
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GOODBYE_S)
        self._process.kill()
        self._process.wait()
        self._listener.close()

    def _next_lines(self) -> bytes:
        if dropped := self._backlog.dropped:
            text = self._phrases("console.lost", count=dropped)
            self._backlog.add("notice", _encoded({"type": "notice", "text": text}))
        return b"".join(self._backlog.take())

    def _start(self) -> None:
        private = ("OPENAI_", "AZURE_OPENAI_", TOKEN_VARIABLE)
        self._process = process = subprocess.Popen(
            python_command("lami_bt.console.server.process", "main"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[self._listener.fileno()],
            env={name: value for name, value in os.environ.items() if not name.startswith(private)},
        )
        assert process.stdin
        self._input = process.stdin
        os.set_blocking(self._input.fileno(), False)
        self._backlog = Backlog()
        opening = [_encoded(self._opening), *self._history.lines()]
        self._unsent = memoryview(b"".join(opening))
        self._reader: threading.Thread = threading.Thread(
            target=self._read, args=(process.stdout,), name="console", daemon=True
        )
        self._reader.start()

    def _restart(self) -> None:
        self._input.close()
        self._process.kill()
        self._process.wait()
        self._restarts += 1
        self.alive = self._restarts <= MAX_RESTARTS
        self._warn(self._phrases("console.restarted" if self.alive else "console.given_up"))
        if self.alive:
            self._start()
        else:
            self._listener.close()

    def _read(self, output: IO[bytes]) -> None:
        with output:
            for row in output:
                with suppress(json.JSONDecodeError):  # It was killed in the middle of a line.
                    self._receive(json.loads(row))


def _encoded(line: Line) -> bytes:
    return json.dumps(line, separators=(",", ":"), default=str).encode() + b"\n"
