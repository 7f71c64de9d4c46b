"""One small request that shows whether an endpoint answers, and calls tools."""

import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from lami_bt.errors import LamiError
from lami_bt.planning.conversation import Call
from lami_bt.planning.llm.assembly import Assembly
from lami_bt.planning.llm.endpoint import Emit, Endpoint
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.protocol import End, Notice, Piece

PATIENCE_S = 8.0
_TOOL = {"name": "ready", "description": "Report that you are ready."}
_BODY = {
    "messages": [{"role": "user", "content": "Call the tool ready."}],
    "tools": [
        {
            "type": "function",
            "function": _TOOL | {"parameters": {"type": "object", "properties": {}}},
        }
    ],
}


@dataclass(frozen=True)
class Probe:
    model: str | None
    seconds: float
    called: bool
    notices: tuple[str, ...]


def probe(settings: EndpointSettings, *, with_tools: bool) -> Probe:
    """Waits. Raises LamiError with the cause."""
    quick = {"retries": 0, "deadline_s": min(settings.deadline_s, PATIENCE_S)}
    body = _BODY if with_tools else {"messages": _BODY["messages"]}
    with closing(Endpoint(settings.model_copy(update=quick))) as endpoint:

        async def job(emit: Emit) -> End:
            return (
                await endpoint.complete(body, partial(Assembly, emit, {"ready"}), emit)
            ).finish()

        began, reply = time.monotonic(), endpoint.start(job)
        pieces: list[Piece] = []
        while not (pieces and isinstance(pieces[-1], End)):
            time.sleep(0.01)
            pieces += reply.poll()
        if pieces[-1].error:
            raise LamiError(pieces[-1].error)
        notices = tuple(piece.text for piece in pieces if isinstance(piece, Notice))
        called = any(isinstance(piece, Call) for piece in pieces)
        return Probe(endpoint.model, time.monotonic() - began, called, notices)
