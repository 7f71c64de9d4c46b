"""A chat endpoint, served by one background thread, with retries within a deadline."""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import aclosing, suppress
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from lami_bt.errors import LamiError
from lami_bt.planning.llm.address import find_address
from lami_bt.planning.llm.assembly import Assembly
from lami_bt.planning.llm.faults import Fault, Overflow, Passing, Rejected
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.llm.verbatim import add_chunk
from lami_bt.planning.protocol import End, Notice, Piece
from lami_bt.scene.pseudonyms import Pseudonyms

OPENAI_MODEL = "gpt-4.1"
_LISTING_S = 2.0
_HEAD_START_S = 0.003  # for the tick that asked: this thread would take the interpreter from it

Emit = Callable[[Piece], None]

_completions: ContextVar[list[dict[str, Any]]] = ContextVar("completions")  # of the running job


class Receiver(Protocol):
    """Takes the chunks of one attempt."""

    @property
    def acted(self) -> bool:
        """Whether something has been passed on, so that the request must not be sent again."""

    def feed(self, chunk: Mapping[str, Any]) -> None: ...


SomeReceiver = TypeVar("SomeReceiver", bound=Receiver)


class PendingReply:
    """The pieces that a job on the endpoint's thread has emitted."""

    def __init__(self, pieces: deque[Piece], job: Future[None]) -> None:
        self._pieces, self._job = pieces, job
        self._cancelled = False

    def poll(self) -> list[Piece]:
        return [] if self._cancelled else [self._pieces.popleft() for _ in range(len(self._pieces))]

    def cancel(self) -> None:
        self._cancelled = True
        self._job.cancel()


class Endpoint:
    """Building one takes about a second. Raises LamiError for a bad URL or a missing key."""

    def __init__(self, settings: EndpointSettings, pseudonyms: Pseudonyms | None = None) -> None:
        """No name that `pseudonyms` knows is sent. Whoever reads a reply puts them back."""
        self._settings, self._pseudonyms = settings, pseudonyms
        self._address = find_address(settings)
        self._rejected: set[str] = set()
        self._notices: list[Piece] = []
        self.model = settings.model or (OPENAI_MODEL if self._address.is_openai else None)

        from lami_bt.planning.llm.wire import Wire  # only a run with a model pays for the import

        self._wire = Wire(self._address, settings.stall_s)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="model", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._prepare(), self._loop).result()

    def start(self, job: Callable[[Emit], Awaitable[End]]) -> PendingReply:
        """Run `job` within the deadline. Whatever happens to it, the reply gets its `End`."""
        pieces: deque[Piece] = deque()
        running = asyncio.run_coroutine_threadsafe(self._run(job, pieces.append), self._loop)
        return PendingReply(pieces, running)

    async def complete(
        self, body: Mapping[str, Any], receiver: Callable[[], SomeReceiver], emit: Emit
    ) -> SomeReceiver:
        """Stream one reply into a new receiver per attempt. Returns the last, or raises a Fault."""
        settings, retries = self._settings, 0
        deadline = self._loop.time() + settings.deadline_s
        while True:
            attempt = receiver()
            try:
                await self._choose_model()
                while self._notices:
                    emit(self._notices.pop(0))
                _completions.get().append(completion := dict[str, Any]())
                async with aclosing(self._wire.chunks(self._whole(body))) as chunks:
                    async for chunk in chunks:
                        add_chunk(completion, chunk)
                        attempt.feed(chunk)
                return attempt
            except Overflow as fault:
                if attempt.acted:  # the context filled up in mid-reply
                    raise Passing(str(fault)) from None
                raise
            except Rejected as fault:
                if attempt.acted:
                    raise
                if fault.parameter not in self._rejected:
                    self._rejected.add(fault.parameter)
                    emit(Notice(f'{fault} "{fault.parameter}" is no longer sent.'))
            except Passing as fault:
                wait_s = fault.wait_s or settings.retry_wait_s * 2**retries
                if attempt.acted or retries == settings.retries:
                    raise
                if self._loop.time() + wait_s >= deadline:
                    raise Fault(f"{fault} A retry in {wait_s:.0f} s would be too late.") from None
                retries += 1
                emit(Notice(f"{fault} Retry {retries} of {settings.retries} in {wait_s:.1f} s."))
                await asyncio.sleep(wait_s)

    def reveal(self, value: Any) -> Any:
        return self._pseudonyms.reveal(value) if self._pseudonyms else value

    def warm_up(self, prefix: Sequence[Mapping[str, Any]], **parameters: Any) -> None:
        """Send the messages that every request begins with, and wait. Raises LamiError."""
        messages = [*prefix, {"role": "user", "content": "Hello."}]

        async def job(emit: Emit) -> End:
            await self.complete(
                {"messages": messages, "max_tokens": 1, **parameters}, Assembly, emit
            )
            return End()

        pieces: list[Piece] = []
        asyncio.run_coroutine_threadsafe(self._run(job, pieces.append), self._loop).result()
        *notices, end = pieces
        self._notices += notices  # they are shown with the first reply
        if isinstance(end, End) and end.error:
            raise LamiError(end.error)

    def close(self) -> None:
        if self._loop.is_closed():
            return
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _whole(self, body: Mapping[str, Any]) -> dict[str, Any]:
        settings = self._settings
        whole = {
            "model": self.model,
            "stream": True,
            "stream_options": {"include_usage": True},
            "seed": settings.seed,
            "temperature": settings.temperature,
            "reasoning_effort": settings.reasoning_effort,
            "max_tokens": settings.max_reply_tokens,
            **body,
        }
        if self._pseudonyms:
            whole |= {key: self._pseudonyms.hide(whole.get(key)) for key in ("messages", "tools")}
        # OpenAI's reasoning models know only the new name, and Ollama only the old one.
        if self._address.is_openai or "max_tokens" in self._rejected:
            whole["max_completion_tokens"] = whole.pop("max_tokens")
        if "logprobs" in self._rejected:
            whole.pop("top_logprobs", None)
        return {k: v for k, v in whole.items() if v is not None and k not in self._rejected}

    async def _run(self, job: Callable[[Emit], Awaitable[End]], emit: Emit) -> None:
        deadline_s = self._settings.deadline_s
        await asyncio.sleep(_HEAD_START_S)
        _completions.set(completions := list[dict[str, Any]]())
        try:
            end = await asyncio.wait_for(job(emit), deadline_s)
        except Fault as fault:
            end = End(error=str(fault))
        except asyncio.TimeoutError:
            late = f"{self._address.url} gave no whole reply within {deadline_s:g} s."
            end = End(error=f"{late} For a slow model, raise planner.deadline_s.")
        except Exception as error:  # without an End, the turn would wait for ever
            cause = self._address.redact(f"{type(error).__name__}: {error}")[:300]
            end = End(error=f"The request to {self._address.url} failed. {cause}")
        emit(replace(end, raw=[completion for completion in completions if completion]))

    async def _prepare(self) -> None:
        await self._wire.warm_up()
        with suppress(Fault, asyncio.TimeoutError):  # the first request tries again, and reports
            await asyncio.wait_for(self._choose_model(), _LISTING_S)

    async def _choose_model(self) -> None:
        if self.model:
            return
        names = [name for name in await self._wire.models() if "embed" not in name]
        self.model = names[0] if names and OPENAI_MODEL not in names else OPENAI_MODEL
        if len(names) > 1:
            chosen = f'The server has {len(names)} models. Using "{self.model}"'
            self._notices.append(Notice(f"{chosen}; name another with --model."))

    async def _shut_down(self) -> None:
        jobs = asyncio.all_tasks() - {asyncio.current_task()}
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)
        await self._wire.close()
        await self._loop.shutdown_asyncgens()
