"""What the planning side of the tree tells the reflexes."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from lami_bt.expression.expresser import Expression

MAX_PLANNED = 4
TOGETHER_S = 1.0
SAME_MOMENT_S = 0.05

Mood = Literal["looked_up", "good", "bad"]


@dataclass(frozen=True)
class Reaction:
    """A result that the face should react to."""

    kind: Mood
    gaze: str | None
    at: float


@dataclass
class Cues:
    in_turn: bool = False
    speaking_to: str | None = None  # set by the one Speak leaf that has the voice
    last_said: str = ""
    said_at: float = -1.0  # when that ended
    hushed_at: float = -1.0  # Speech that was under way or due by then is cut off.
    reaction: Reaction | None = None
    planned: deque[Expression] = field(default_factory=lambda: deque(maxlen=MAX_PLANNED))
    planned_at: float = -1.0

    def react(self, reaction: Reaction) -> None:
        """Of results that come in together, a bad one counts."""
        earlier = self.reaction
        if not (earlier and earlier.kind == "bad" and reaction.at - earlier.at < TOGETHER_S):
            self.reaction = reaction

    def plan(self, expression: Expression, now: float) -> None:
        """Expressions planned for one moment play in order. A later one takes their place."""
        if now > self.planned_at + SAME_MOMENT_S:
            self.planned.clear()
        self.planned.append(expression)
        self.planned_at = now
