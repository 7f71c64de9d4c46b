"""How each line of the stream looks in a terminal."""

from collections.abc import Sequence
from typing import Any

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
