"""What the speaker and its process tell each other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    """The text of one `say`. Numbers only ever grow."""

    number: int
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class Script:
    """All that is still to be said. A line that is no longer in it is cut off."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Finished:
    """The line's last sample has sounded."""

    number: int
