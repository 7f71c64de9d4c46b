"""Runs a function in a process of its own, with pickled messages in both directions."""

import contextlib
import logging
import os
import pickle
import socket
import subprocess
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO

from lami_bt import system
from lami_bt.diagnostics import in_words, log_to_stderr, tolerated

_log = logging.getLogger(__name__)

CLEAN_UP_S = 1.0  # what a child gets between its parent's end and its own
LAST_LINES, MAX_LINE_BYTES = 20, 2000

_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_SECRETS = ("OPENAI_", "AZURE_OPENAI_", "LAMI_CONSOLE_TOKEN")
# It takes our import path: with one of its own, a file in the working folder could shadow a module.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"


class Child:
    """Calls `function(parent, *arguments)`, named as `module:function` so that we import nothing.

    `receive` gets the child's messages in a thread of ours. What the function raises is kept as
    `error`, in words, and `ended` is called once no more can come. What the child prints goes to
    the log. It ends when this process does, however that ends. It runs at a lower priority, is
    deaf to Ctrl-C, and inherits no key. A `listener` becomes its `parent.listener`.

    A user's `own_code` gets our whole environment, and prints to our stderr.
    """

    def __init__(
        self,
        function: str,
        *arguments: object,
        receive: Callable[[Any], None],
        ended: Callable[[], None] = lambda: None,
        listener: socket.socket | None = None,
        threads: int = 1,
        own_code: bool = False,
    ) -> None:
        environment = {k: v for k, v in os.environ.items() if not k.startswith(_SECRETS)}
        environment |= dict.fromkeys(_THREADS, str(threads)) | {"PYTHONIOENCODING": "utf-8"}
        self._process = system.start_python(
            ["-c", _START, *map(str, sys.path)],
            dict(os.environ) if own_code else environment,
            listener,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if own_code else subprocess.PIPE,
        )
        self.error: str | None = None
        self._closed = False
        self._printed: deque[str] = deque(maxlen=LAST_LINES)
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put((function, arguments, listener and system.shared(listener, self.pid)))
        self._reader = threading.Thread(target=self._read, args=(receive, ended), daemon=True)
        self._logger = threading.Thread(target=self._log_output, args=(function,), daemon=True)
        for thread in (
            self._reader,
            self._logger,
            threading.Thread(target=self._write, daemon=True),
        ):
            thread.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        """False once it has ended, and all its messages have been received."""
        return self._reader.is_alive()

    @property
    def unsent(self) -> int:
        """How many messages wait for it to read on."""
        return self._outbox.qsize()

    def last_words(self) -> list[str]:
        """What it printed before it ended."""
        self._logger.join(CLEAN_UP_S)
        return [*self._printed]

    def send(self, message: object) -> None:
        """Never waits. The message must not be None."""
        self._outbox.put(message)

    def close(self, patience_s: float = 0.0) -> None:
        """Asks the function to return, and kills it if it has not after so long."""
        self._closed = True
        self._outbox.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience_s)
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in a driver
            self._process.wait(CLEAN_UP_S)

    def _write(self) -> None:
        assert self._process.stdin
        with tolerated(OSError), self._process.stdin as pipe:
            while (message := self._outbox.get()) is not None:
                pipe.write(pickle.dumps(message))
                pipe.flush()

    def _read(self, receive: Callable[[Any], None], ended: Callable[[], None]) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while True:
                try:
                    failed, message = pickle.load(pipe)
                except (EOFError, OSError, pickle.UnpicklingError):
                    return ended()
                if failed:
                    self.error = message
                else:
                    receive(message)

    def _log_output(self, function: str) -> None:
        """Its last words are a warning if it dies, since they are all that tells why."""
        if not self._process.stderr:
            return
        last = self._printed
        with self._process.stderr as pipe:
            while line := pipe.readline(MAX_LINE_BYTES):
                last.append(line.decode(errors="replace").rstrip())
                _log.debug("%s: %s", function, last[-1])
        if (status := self._process.wait()) and not self._closed:
            _log.warning("%s ended with status %d.\n%s", function, status, "\n".join(last))


class Parent:
    """The other end, as the child's function sees it. Any thread may send."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe, self._lock = pipe, threading.Lock()
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self.listener: socket.socket | None = None
        self.gone = threading.Event()  # Return soon once it is set.

    def send(self, message: object, *, failed: bool = False) -> None:
        with self._lock, contextlib.suppress(OSError):
            self._pipe.write(pickle.dumps((failed, message)))
            self._pipe.flush()

    def next(self) -> Any:
        """Waits for one message. None says that no more will come."""
        return self._inbox.get()

    def take(self) -> list[Any]:
        """The messages that have come in. Never waits."""
        messages = []
        with contextlib.suppress(Empty):
            while True:
                messages.append(self._inbox.get_nowait())
        return [message for message in messages if message is not None]

    def _listen(self, pipe: BinaryIO) -> None:
        """The pipe closes however the parent ends, and that ends this process even if it hangs."""
        try:
            while True:
                self._inbox.put(pickle.load(pipe))
        except Exception as error:
            if not isinstance(error, EOFError):
                self.send(in_words(error), failed=True)
            self.gone.set()
            self._inbox.put(None)
            time.sleep(CLEAN_UP_S)
            os._exit(0)


def _serve() -> None:
    system.enter_background()
    # Whatever a library prints or reads must not be among the messages.
    parent = Parent(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    messages = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    threading.Thread(target=parent._listen, args=(messages,), daemon=True).start()
    name, arguments, shared = parent.next()
    log_to_stderr(verbose=True)  # Our parent decides how much of it is shown.
    parent.listener = shared and system.adopted(shared)
    module, _, function = name.partition(":")
    try:
        getattr(import_module(module), function)(parent, *arguments)
    except Exception as error:
        traceback.print_exc()
        parent.send(in_words(error), failed=True)
    os._exit(0)
