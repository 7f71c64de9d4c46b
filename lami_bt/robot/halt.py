"""The one halt, and the one function that sets and lifts it."""

from dataclasses import dataclass, replace
from typing import Literal

from lami_bt.scene.events import Event

Source = Literal["operator", "spoken", "partial"]


@dataclass(frozen=True)
class HaltState:
    source: Source
    since: float
    speaker: str = ""
    sentence: Event | None = None  # that set it; it may go on: "Stop, put it down"
    asked_at: float | None = None  # when the robot asked whether to go on


@dataclass(frozen=True)
class Signal:
    """Something that bears on the halt. `at` is when its words were said."""

    kind: Literal[
        "operator_halts",
        "operator_lifts",
        "halt_word",
        "partial_halt_word",  # in a sentence that is not over yet
        "final_transcript",  # of that sentence
        "transcript_lost",
        "go_on",  # or "put it down"
        "robot_asks",
        "yes",
        "request",
    ]
    at: float
    speaker: str = ""
    sentence: Event | None = None


def next_halt(halt: HaltState | None, signal: Signal) -> HaltState | None:
    """None is no halt. Only words said after a halt lift it, so in one tick the halt wins."""
    kind, at = signal.kind, signal.at
    if kind in ("operator_halts", "operator_lifts"):
        return HaltState("operator", at) if kind == "operator_halts" else None
    if halt and halt.source == "operator":
        return halt
    if kind == "halt_word":
        rival = halt and halt.since == at and halt.sentence not in (None, signal.sentence)
        return HaltState("spoken", at, signal.speaker, None if rival else signal.sentence)
    if halt is None:
        return HaltState("partial", at, signal.speaker) if kind == "partial_halt_word" else None
    if kind == "partial_halt_word":
        return replace(halt, since=at, sentence=None)
    if kind == "transcript_lost":
        return replace(halt, source="spoken")
    if kind == "robot_asks":
        return replace(halt, asked_at=at)
    own_sentence = signal.sentence is not None and signal.sentence is halt.sentence
    lifts = {
        "final_transcript": halt.source == "partial" and signal.speaker == halt.speaker,
        "go_on": at > halt.since or own_sentence,
        "yes": halt.asked_at is not None and at > max(halt.asked_at, halt.since),
        "request": at > halt.since or own_sentence,
    }
    return None if lifts[kind] else halt
