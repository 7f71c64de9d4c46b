"""Shows the stream in the terminal, from a thread of its own so that no tick waits for it."""

import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console, RenderableType
from rich.live import Live
from rich.text import Text

from lami_bt.cli.transcript import describe, running_branches
from lami_bt.files.text import harmless
from lami_bt.stream import Line


def complain(message: object) -> None:
    print(f"lami: {harmless(message)}", file=sys.stderr)


class Terminal:
    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.branch = ""  # the running leaves, for a status line
        self._live: Live | None = None
        self._last_printed = ""
        self._jobs: queue.Queue[Callable[[], None]] = queue.Queue()
        threading.Thread(target=self._work, name="terminal", daemon=True).start()

    def read(self, line: Line) -> None:
        self._jobs.put(lambda: self._show(line))

    def print(self, text: RenderableType = "", style: str = "") -> None:
        """In order with the stream's lines."""
        self._jobs.put(lambda: self.console.print(text, style=style or None, soft_wrap=True))

    def warn(self, message: str) -> None:
        self.print(harmless(message), "yellow")

    def flush(self) -> None:
        self._jobs.join()

    @contextmanager
    def status_line(self) -> Iterator[None]:
        """Keeps the running branch below the transcript."""
        self.flush()
        if not self.console.is_terminal:
            yield
            return
        with Live(console=self.console, auto_refresh=False, transient=True) as self._live:
            try:
                yield
            finally:
                self.flush()
                self._live = None

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            try:
                with suppress(OSError, SystemExit):  # A closed pipe must not stop the robot.
                    job()
            finally:
                self._jobs.task_done()

    def _show(self, line: Line) -> None:
        if line["type"] == "tree":
            self._show_branch(line)
        elif entry := describe(line):
            if line.get("kind") == "says":
                self.console.print()
            self._print_entry(*entry)

    def _print_entry(self, margin: Text, text: Text) -> None:
        """Wraps beside the margin on a screen. In a file, each entry stays on one line."""
        width = max(self.console.width - len(margin), 20)
        for row in text.wrap(self.console, width) if self.console.is_terminal else [text]:
            self.console.print(Text.assemble(margin, row), soft_wrap=True)
            margin = Text(" " * len(margin))

    def _show_branch(self, line: Line) -> None:
        branches = running_branches(line["nodes"])
        homes = ("Arms", "Calls")
        calls = [b[b.index(home) + 1 :] for home in homes for b in branches if home in b[:-1]]
        calls = [[name.partition("(")[0] for name in branch] for branch in calls]
        others = [b for b in branches if "Calls" not in b and b[0] not in ("Halt", "Arms")]
        shown = [f"{b[0]} › {b[-1]}" for b in (*calls, *others) if not (calls and "Turn" in b)]
        self.branch = "  │  ".join(shown)
        if self._live:
            status = Text(f"\n  ▸ {self.branch}", "dim", no_wrap=True, overflow="ellipsis")
            self._live.update(status, refresh=True)
        elif not self.console.is_terminal and calls and shown[0] != self._last_printed:
            self._last_printed = shown[0]
            self._print_entry(Text(f"{line['t']:6.1f}  tree    "), Text(shown[0]))
