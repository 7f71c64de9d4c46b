"""A chat endpoint, served by one background thread, with retries within a deadline."""

import asyncio
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, aclosing
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from lami_bt.diagnostics import tolerated
from lami_bt.errors import LamiError
from lami_bt.planning.llm.assembly import Assembly, add_chunk
from lami_bt.planning.llm.dialect import Dialect
from lami_bt.planning.llm.faults import Fault, Loading, Overflow, Rejected, TransientError
from lami_bt.planning.llm.pending import Emit, Job, PendingReply, ProgressNotice
from lami_bt.planning.llm.settings import EndpointSettings, find_address
from lami_bt.planning.protocol import End, Notice, Piece
from lami_bt.scene.pseudonyms import Pseudonyms

__all__ = ["Emit", "Endpoint"]

OPENAI_MODEL = "gpt-4.1"
LOAD_S = 180.0  # the longest wait for a model to load, unless `stall_s` is longer
IDLE_S = 240.0  # after so long without a request, a server may have unloaded its model
_LOAD_POLL_S = 0.5
_LISTING_S = 2.0
_HEAD_START_S = 0.003  # for the tick that asked: this thread would take the interpreter from it

_current: ContextVar[PendingReply] = ContextVar("reply")  # of the running job


class Receiver(Protocol):
    """Takes the chunks of one attempt."""

    @property
    def acted(self) -> bool:
        """Whether something has been passed on, so that the request must not be sent again."""

    def feed(self, chunk: Mapping[str, Any]) -> None: ...


SomeReceiver = TypeVar("SomeReceiver", bound=Receiver)


class Endpoint:
    """Building one takes about a second. Raises LamiError for a bad URL or a missing key."""

    def __init__(self, settings: EndpointSettings, pseudonyms: Pseudonyms | None = None) -> None:
        """No name that `pseudonyms` knows is sent. Whoever reads a reply puts them back."""
        self._settings, self._pseudonyms = settings, pseudonyms
        self._address = find_address(settings)
        self._dialect = Dialect(settings, pseudonyms, is_openai=self._address.is_openai)
        self._loaded_until = float("-inf")
        self._notices: list[Piece] = []
        default = OPENAI_MODEL if self._address.is_openai else self._address.deployment
        self.model = settings.model or default

        from lami_bt.planning.llm.wire import Wire  # only a run with a model pays for the import

        self._wire = Wire(self._address, settings.stall_s)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="model", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._prepare(), self._loop).result()

    def start(self, job: Job) -> PendingReply:
        """Run `job` within the deadline. Whatever happens to it, the reply gets its `End`."""
        reply = PendingReply(self._loop, self._address.url)
        asyncio.run_coroutine_threadsafe(self._run(job, reply), self._loop)
        return reply

    async def complete(
        self, body: Mapping[str, Any], receiver: Callable[[], SomeReceiver], emit: Emit
    ) -> SomeReceiver:
        """Stream one reply into a new receiver per attempt. Returns the last, or raises a Fault."""
        settings, retries = self._settings, 0
        changes: set[tuple[str, str | None]] = set()
        while True:
            attempt = receiver()
            try:
                await self._choose_model()
                while self._notices:
                    emit(self._notices.pop(0))
                await self._stream(self._dialect.write({"model": self.model, **body}), attempt)
                return attempt
            except Overflow as fault:
                if attempt.acted:  # the context filled up in mid-reply
                    raise TransientError(str(fault)) from None
                raise
            except Rejected as fault:
                if attempt.acted or (fault.parameter, fault.value) in changes:
                    raise
                changes.add((fault.parameter, fault.value))
                if warning := self._dialect.learn(fault):
                    emit(Notice(warning))
            except TransientError as fault:
                wait_s = fault.wait_s or settings.retry_wait_s * 2**retries
                if attempt.acted or retries == settings.retries:
                    raise
                if wait_s >= _current.get().left_s:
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

        reply = PendingReply(self._loop, self._address.url)
        asyncio.run_coroutine_threadsafe(self._run(job, reply), self._loop).result()
        *notices, end = reply.poll()
        # They are shown with the first reply.
        self._notices += [notice for notice in notices if not isinstance(notice, ProgressNotice)]
        if isinstance(end, End) and end.error:
            raise LamiError(end.error)

    def close(self) -> None:
        if self._loop.is_closed():
            return
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stream(self, body: Mapping[str, Any], attempt: Receiver) -> None:
        reply, patient = _current.get(), self._loop.time() > self._loaded_until
        reply.completions.append(completion := dict[str, Any]())
        with ExitStack() as loading:
            if patient:
                loading.enter_context(reply.while_loading(max(LOAD_S, self._settings.stall_s)))
            while True:
                try:
                    async with aclosing(self._wire.chunks(body, patient=patient)) as chunks:
                        async for chunk in chunks:
                            self._loaded_until = self._loop.time() + IDLE_S
                            loading.close()
                            add_chunk(completion, chunk)
                            attempt.feed(chunk)
                    return
                except Loading:
                    if completion or not patient:
                        raise
                    await asyncio.sleep(_LOAD_POLL_S)

    async def _run(self, job: Job, reply: PendingReply) -> None:
        await asyncio.sleep(_HEAD_START_S)
        _current.set(reply)
        try:
            end = await reply.run(job, self._settings.deadline_s)
        except Fault as fault:
            end = End(error=str(fault))
        except Exception as error:  # without an End, the turn would wait for ever
            cause = self._address.redact(f"{type(error).__name__}: {error}")[:300]
            end = End(error=f"The request to {self._address.url} failed. {cause}")
        reply.emit(replace(end, raw=list(filter(None, reply.completions))))

    async def _prepare(self) -> None:
        await self._wire.warm_up()
        with tolerated(Fault, asyncio.TimeoutError):  # the first request tries again, and reports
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
