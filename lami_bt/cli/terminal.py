"""How the stream looks in a terminal. A thread of its own shows it, so that no tick waits."""

import queue
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console, RenderableType
from rich.live import Live
from rich.text import Text

from lami_bt.files.text import harmless
from lami_bt.scene.scene import ROBOT
from lami_bt.stream import Line

_LABEL_WIDTH = 8
_CALLS = {"query": ("checks", "blue"), "arms": ("acts", "magenta")}


def describe(line: Line) -> tuple[Text, Text] | None:
    """The margin and the text, or None for a line that only belongs in the record."""
    entry = _entry(line)
    if entry is None:
        return None
    label, colour, text = entry
    margin = Text.assemble((f"{line['t']:6.1f}  ", "dim"), (label.ljust(_LABEL_WIDTH), colour))
    return margin, text


def _entry(line: Line) -> tuple[str, str, Text] | None:
    match line:
        case {"type": "event", "kind": "says"}:
            return "hears", "cyan", _said(line["speaker"], line["addressee"], line["words"], "cyan")
        case {"type": "event"}:
            return "sees", "cyan", _text(line["text"].replace("_", " "), "dim")
        case {"type": "speech", "state": "start"}:
            return "says", "green", _said(ROBOT, line["to"], line["text"], "green")
        case {"type": "call", "uses": uses} if uses in _CALLS:
            return *_CALLS[uses], _text(line["thought"])
        case {"type": "result", "ok": True, "uses": uses} if uses in _CALLS:
            return "", "", _text(f"✓ {line['thought']}", "dim")
        case {"type": "result", "ok": False, "cause": cause} if cause not in ("void", "skipped"):
            return "", "", _text(f"✗ {line['thought']}", "yellow")
        case {"type": "expression", "source": "planner"}:
            gaze = f" at {line['gaze']}" if line["gaze"] else ""
            return "looks", "dim", _text((", ".join(line["clips"]) + gaze).replace("_", " "), "dim")
        case {"type": "summary"}:
            return "thinks", "yellow", _text(line["thought"], "italic")
        case {"type": "motion", "state": "hold"}:
            return "holds", "red", _text(f"The {line['arm']} arm brakes ({line['cause']}).")
        case {"type": "halt"}:
            return "halt", "bold red", _text("Halted." if line["state"] == "on" else "Lifted.")
        case {"type": "notice"}:
            label, colour = ("error", "red") if line.get("error") else ("note", "yellow")
            return label, f"bold {colour}", _text(line["text"], colour)
        case {"type": "verdict"}:
            label, colour = ("passed", "green") if line["passed"] else ("FAILED", "red")
            return label, f"bold {colour}", _text(f"Step {line['step']}: {line['reason']}", colour)
    return None


def running_branches(nodes: Sequence[Sequence[Any]]) -> list[list[str]]:
    """The names along every path from below the root to a running leaf."""
    branches: list[list[str]] = []
    for depth, name, status in nodes[1:]:
        if status != "RUNNING":
            continue
        if branches and len(branches[-1]) == depth - 1:
            branches[-1].append(harmless(name))
        else:
            branches.append([*(branches[-1][: depth - 1] if branches else ()), harmless(name)])
    return branches


def _said(speaker: str, listener: str, words: str, colour: str) -> Text:
    speaker, listener = ("Robot" if name == ROBOT else name for name in (speaker, listener))
    return _text(f"{speaker} → {listener}:", colour).append(f" {harmless(words)}", "bold default")


def _text(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def complain(message: object) -> None:
    print(f"lami: {harmless(message)}", file=sys.stderr)


class Terminal:
    """Shows the stream in the terminal, from a thread of its own so that no tick waits for it."""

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
