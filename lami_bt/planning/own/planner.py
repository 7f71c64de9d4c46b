"""A planner's function behind the protocol of all planners."""

import logging
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from lami_bt.diagnostics import in_words
from lami_bt.planning.conversation import Call
from lami_bt.planning.kind import PlannerKind
from lami_bt.planning.own.hosts import GRACE_S, Host, ProcessHost
from lami_bt.planning.own.request import held_still, in_full
from lami_bt.planning.protocol import End, Piece, Request

if TYPE_CHECKING:
    from lami_bt.app.profile import Profile

_log = logging.getLogger(__name__)


class _Reply:
    def __init__(self, request: Request) -> None:
        self.request, self.cancelled = request, threading.Event()
        self.pieces: deque[Piece] = deque()

    def poll(self) -> list[Piece]:
        count = 0 if self.cancelled.is_set() else len(self.pieces)
        return [self.pieces.popleft() for _ in range(count)]

    def cancel(self) -> None:
        self.cancelled.set()


class FunctionPlanner:
    """Its thread puts one request after another to the host, and gives that back at the end."""

    model: str | None = None

    def __init__(self, profile: "Profile", host: Host, give_back: Callable[[], None]) -> None:
        self.name, self._profile, self._host = host.kind.name, profile, host
        self._replies: SimpleQueue[_Reply | None] = SimpleQueue()
        self._latest: _Reply | None = None
        self._thread = threading.Thread(target=self._work, args=(give_back,), daemon=True)
        self._thread.start()

    def ask(self, request: Request) -> _Reply:
        self._latest = _Reply(held_still(request))
        self._replies.put(self._latest)
        return self._latest

    def close(self) -> None:
        if self._latest:
            self._latest.cancel()
        self._replies.put(None)
        self._thread.join(GRACE_S)

    def _work(self, give_back: Callable[[], None]) -> None:
        while reply := self._replies.get():
            if not reply.cancelled.is_set():
                reply.pieces.append(self._answer(reply))
        self._host.end_run()
        give_back()

    def _answer(self, reply: _Reply) -> End:
        def emit(call: Call) -> None:
            reply.pieces.append(replace(call, arguments=self._reveal(call.arguments)))

        try:
            request = pickle.dumps(in_full(reply.request, self._profile))
            deadline_s = self._profile.settings.planner.deadline_s
            return End(self._reveal(self._host.ask(request, emit, reply.cancelled, deadline_s)))
        except Exception as error:  # A planner's fault costs one turn, not the run.
            _log.debug("The planner's reply has failed.", exc_info=error)
            return End(error=in_words(error))

    def _reveal(self, value: Any) -> Any:
        """It may answer with the codes that it finds in its messages."""
        pseudonyms = self._profile.pseudonyms
        return pseudonyms.reveal(value) if pseudonyms else value


@contextmanager
def function_planners(
    kind: PlannerKind, profile: "Profile"
) -> Iterator[Callable[[], FunctionPlanner]]:
    """Making one waits until its file has run. A process serves one run after another."""
    idle: deque[Host] = deque()

    def make() -> FunctionPlanner:
        try:
            host = idle.pop()
        except IndexError:
            host = hosts.enter_context(closing(Host(kind) if kind.function else ProcessHost(kind)))
        host.begin_run()
        return FunctionPlanner(profile, host, partial(idle.append, host))

    with ExitStack() as hosts:
        yield make
