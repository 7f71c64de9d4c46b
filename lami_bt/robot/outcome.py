"""How something that the robot did turned out."""

from collections.abc import Mapping
from dataclasses import dataclass

NEVER_TRIED = ("skipped", "refused", "interrupted", "void", "bad_call")  # causes


@dataclass(frozen=True)
class Suggestion:
    """A tool call that was checked and would work."""

    name: str
    arguments: Mapping[str, str]


@dataclass(frozen=True)
class Outcome:
    """The one result of a call. A failure's text reads `RESULT: … SUGGESTION: …`."""

    ok: bool
    text: str
    # Why not: a motion's cause, or bad_call, refused, skipped, interrupted, void or error.
    cause: str | None = None
    reason: str = ""  # the cause alone, as a sentence that the robot could say
    suggestion: Suggestion | None = None
    hindered: bool | None = None  # what a query about a hindrance found
    transient: bool = False  # the same call may work at once, though the scene is the same

    @classmethod
    def failure(
        cls,
        cause: str,
        result: str,
        advice: str,
        *,
        reason: str = "",
        suggestion: Suggestion | None = None,
    ) -> "Outcome":
        return cls(False, f"RESULT: {result} SUGGESTION: {advice}", cause, reason, suggestion)
