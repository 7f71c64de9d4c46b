"""What was heard, and what the narrator makes of it."""

from dataclasses import dataclass
from typing import Literal

SOMEBODY = "Somebody"  # a speaker who cannot be told

EventKind = Literal["says", "pours", "picks_up", "puts_down", "takes", "arrives", "leaves", "note"]


@dataclass(frozen=True)
class Utterance:
    """Without an addressee, the narrator works out who was meant."""

    speaker: str
    words: str
    addressee: str | None = None


@dataclass(frozen=True)
class Event:
    """Only speech starts a turn; the other kinds join the conversation as context.

    A `note` is something that the planner should know, such as that the arms were halted.
    """

    kind: EventKind
    text: str  # the whole event in plain language
    person: str = ""  # who said or did it
    addressee: str | None = None  # says: a person, ROBOT or ALL
    words: str = ""  # says
    object: str | None = None
    target: str | None = None  # pours: the container. takes: who held it. puts_down: its support
