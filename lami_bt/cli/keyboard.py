"""Reads the user's lines in a thread: from a prompt with a status line, or from a pipe."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from lami_bt.diagnostics import tolerated

MAX_LINE_BYTES = 64 * 1024


@dataclass
class Typed:
    lines: deque[tuple[float, str]] = field(default_factory=deque)  # with their wall time
    ended: bool = False  # no more lines will come
    quit: bool = False  # do not even finish what is running

    def add(self, line: str) -> None:
        self.lines.append((time.monotonic(), line))


@contextmanager
def piped_lines() -> Iterator[Typed]:
    typed = Typed()

    def read() -> None:
        # Unbuffered, since a thread that is blocked inside sys.stdin would hang the exit.
        rest = b""
        with tolerated(OSError, ValueError):
            while chunk := os.read(sys.stdin.fileno(), MAX_LINE_BYTES):
                *lines, rest = (rest[:MAX_LINE_BYTES] + chunk).split(b"\n")
                for line in lines:
                    typed.add(line.decode("utf-8-sig", "replace"))
        typed.add(rest.decode("utf-8-sig", "replace"))
        typed.ended = True

    threading.Thread(target=read, name="keyboard", daemon=True).start()
    yield typed


@contextmanager
def prompted_lines(
    status: Callable[[], str], halt: Callable[[], None], words: list[str]
) -> Iterator[Typed]:
    """Esc halts the arms. Tab completes `words`."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.patch_stdout import patch_stdout

    typed, keys = Typed(), KeyBindings()
    keys.add("escape", eager=True)(lambda _: halt())
    prompt: PromptSession[str] = PromptSession(
        "> ",
        bottom_toolbar=lambda: f" Esc halts  │  {status()}",
        completer=WordCompleter(words, ignore_case=True, WORD=True),
        complete_while_typing=False,
        reserve_space_for_menu=0,
        key_bindings=keys,
        refresh_interval=0.2,
        erase_when_done=True,
    )
    prompt.app.ttimeoutlen = 0.02  # how long a lone Esc could still become an arrow key

    def read() -> None:
        with suppress(EOFError, KeyboardInterrupt):
            while not typed.quit:
                typed.add(prompt.prompt(handle_sigint=False))
        typed.quit = True

    thread = threading.Thread(target=read, name="keyboard", daemon=True)
    with patch_stdout(raw=True):
        thread.start()
        try:
            yield typed
        finally:
            typed.quit = True
            while thread.is_alive():  # The prompt must end by itself, to restore the terminal.
                if prompt.app.is_running and prompt.app.loop and not prompt.app.is_done:
                    prompt.app.loop.call_soon_threadsafe(
                        lambda: prompt.app.exit(exception=EOFError)
                    )
                thread.join(0.1)
