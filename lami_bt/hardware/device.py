"""What all devices have in common: a state while they run, and a check before."""

from dataclasses import dataclass
from typing import Literal, Protocol

Level = Literal["starting", "ok", "warning", "lost"]


@dataclass(frozen=True)
class State:
    """`text` gives the operator the cause and the cure. It changes only when they do."""

    level: Level
    text: str = ""

    @property
    def works(self) -> bool:
        return self.level in ("ok", "warning")


class Device(Protocol):
    """It starts in its constructor, and mends itself. No method but `close` waits."""

    @property
    def state(self) -> State: ...

    def close(self) -> None:
        """Ends within a few seconds, whatever the hardware does."""


@dataclass(frozen=True)
class Check:
    """One line of `lami check`. A failure's text ends with what to do about it."""

    level: Literal["ok", "warning", "failed"]
    text: str
