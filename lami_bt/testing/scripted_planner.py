"""A planner that replies what a test tells it to, with no thread and no network."""

from collections import deque
from collections.abc import Sequence

from lami_bt.planning.protocol import End, Piece, Request


class ScriptedReply:
    """Stays open until it is sent an End, so that a test can stream it piece by piece."""

    def __init__(self, pieces: Sequence[Piece] = ()) -> None:
        self._pieces = list(pieces)
        self.cancelled = False

    def send(self, *pieces: Piece) -> None:
        self._pieces += pieces

    def end(self) -> None:
        self.send(End())

    def poll(self) -> list[Piece]:
        pieces, self._pieces = self._pieces, []
        return pieces

    def cancel(self) -> None:
        self.cancelled = True


class ScriptedPlanner:
    """Once its replies are used up it answers with no calls, which ends the turn."""

    name = "scripted"
    model: str | None = None

    def __init__(self, *replies: Sequence[Piece]) -> None:
        self._replies: deque[ScriptedReply] = deque()
        self.requests: list[Request] = []
        for pieces in replies:
            self.reply(*pieces)

    def reply(self, *pieces: Piece) -> None:
        """Add a whole reply."""
        ended = bool(pieces) and isinstance(pieces[-1], End)
        self._replies.append(ScriptedReply(pieces if ended else [*pieces, End()]))

    def open_reply(self) -> ScriptedReply:
        """Add a reply that the test will send itself."""
        self._replies.append(ScriptedReply())
        return self._replies[-1]

    def ask(self, request: Request) -> ScriptedReply:
        self.requests.append(request)
        return self._replies.popleft() if self._replies else ScriptedReply([End()])

    def close(self) -> None:
        self._replies.clear()
