"""One request through the `openai` client. Importing this module takes most of a second.

Bodies and chunks stay plain JSON. The client's typed layer would walk every message of every
request in Python, holding the interpreter's lock for longer than a tick may be late.
"""

import json
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

import anyio
import httpx2
import openai

from lami_bt.planning.llm.faults import Fault, TransientError, from_error
from lami_bt.planning.llm.settings import EndpointAddress

MAX_EVENT_BYTES = 1 << 20
_CONNECT_S = 5.0
_BREATH_S = 1e-5  # frees the interpreter, so that a burst of chunks does not delay a tick
_NO_KEY = "none"  # the client insists on one
_AS_USER: openai.RequestOptions = {"security": {"bearer_auth": True}}  # never OPENAI_ADMIN_KEY


class Wire:
    def __init__(self, address: EndpointAddress, stall_s: float) -> None:
        self._address, self._stall_s = address, stall_s
        self._client = self._connect(
            # A proxy from the environment could not reach this machine's loopback.
            httpx2.AsyncHTTPTransport() if address.is_loopback else None
        )

    async def chunks(
        self, body: Mapping[str, Any], *, patient: bool
    ) -> AsyncGenerator[dict[str, Any], None]:
        """The chunks of one whole reply. Raises a Fault, also for a stream that just stops.

        If `patient`, silence before the first chunk is no stall.
        """
        with self._faults(body):
            response = await self._post(self._client, body, patient=patient)
            try:
                ended = False
                events = _events(response)
                async for data in _unless_stalled(events, self._stall_s) if patient else events:
                    if data == b"[DONE]":
                        ended = True
                    elif not ended or data.startswith(b"{"):
                        chunk = self._parse(data, body)
                        ended = ended or _is_last(chunk)
                        yield chunk
                    if data == b"[DONE]" and "chunked" not in _framing(response):
                        break
                    time.sleep(_BREATH_S)
                if not ended:
                    raise TransientError(f"The reply from {self._address.url} broke off.")
            except (httpx2.TransportError, TimeoutError):
                if not ended:
                    raise
            finally:
                await response.aclose()

    async def models(self) -> list[str]:
        """The names that the server lists; none if it keeps no list."""
        with self._faults({}):
            try:
                listing = await self._client.get("/models", cast_to=object, options=_AS_USER)
            except (openai.APIStatusError, ValueError):
                return []
        entries = listing.get("data") if isinstance(listing, dict) else None
        return [str(e["id"]) for e in entries or () if isinstance(e, dict) and e.get("id")]

    async def warm_up(self) -> None:
        """Have the client do its lazy imports and build its models now, without any network."""
        async with self._connect(httpx2.MockTransport(lambda _: httpx2.Response(200))) as client:
            await (await self._post(client, {"model": "none"})).aclose()

    async def close(self) -> None:
        await self._client.close()

    def _connect(self, transport: httpx2.AsyncBaseTransport | None) -> openai.AsyncOpenAI:
        address = self._address
        login = {"Authorization": f"Basic {address.basic_token}"} if address.login else None
        options: dict[str, Any] = {
            "base_url": address.url,
            "api_key": address.key or _NO_KEY,
            "default_headers": login,
            "default_query": dict(address.query),
            "max_retries": 0,
            "timeout": self._timeout(self._stall_s),
            "http_client": httpx2.AsyncClient(transport=transport) if transport else None,
        }
        if address.api_version:
            return openai.AsyncAzureOpenAI(api_version=address.api_version, **options)
        return openai.AsyncOpenAI(**options)

    def _timeout(self, read_s: float | None) -> httpx2.Timeout:
        return httpx2.Timeout(self._stall_s, connect=min(self._stall_s, _CONNECT_S), read=read_s)

    async def _post(
        self, client: openai.AsyncOpenAI, body: Mapping[str, Any], *, patient: bool = False
    ) -> httpx2.Response:
        response = await client.post(
            self._address.chat_url,
            body=body,
            cast_to=httpx2.Response,
            options={**_AS_USER, "timeout": self._timeout(None if patient else self._stall_s)},
            stream=True,
            stream_cls=openai.AsyncStream[object],
        )
        return cast(httpx2.Response, response)  # for this `cast_to`, the client returns it unread

    def _parse(self, data: bytes, body: Mapping[str, Any]) -> dict[str, Any]:
        try:
            chunk = json.loads(data.decode(errors="replace"))
        except (ValueError, RecursionError):
            chunk = None
        if not isinstance(chunk, dict):
            raise TransientError(f"{self._address.url} sent something that is not a chat reply.")
        if error := chunk.get("error"):
            code = error.get("code") if isinstance(error, dict) else None
            raise from_error(code if isinstance(code, int) else 500, error, {}, body, self._address)
        return chunk

    @contextmanager
    def _faults(self, body: Mapping[str, Any]) -> Iterator[None]:
        url = self._address.url
        try:
            yield
        except openai.APIStatusError as error:
            headers = error.response.headers
            raise from_error(error.status_code, error.body, headers, body, self._address) from None
        except (openai.APIConnectionError, httpx2.RequestError, TimeoutError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIError) else error
            if isinstance(cause, httpx2.ReadTimeout | TimeoutError):
                raise TransientError(
                    f"{url} was silent for {self._stall_s:g} s. "
                    "For a slow model, raise planner.stall_s."
                ) from None
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                detail = self._address.redact(str(cause)).rstrip(".") or "timed out"
                raise TransientError(
                    f"Cannot connect to {url} ({detail}). Start the server, or check --base-url."
                ) from None
            raise TransientError(f"The reply from {url} broke off.") from None


def _framing(response: httpx2.Response) -> str:
    """A chunked body is read to its end, so that the connection can be used again."""
    return str(response.headers.get("transfer-encoding", ""))


def _is_last(chunk: Mapping[str, Any]) -> bool:
    choices = chunk.get("choices")
    return isinstance(choices, list) and any(
        isinstance(c, dict) and (c.get("finish_reason") or ("delta" not in c and "message" in c))
        for c in choices
    )


async def _unless_stalled(events: AsyncIterator[bytes], stall_s: float) -> AsyncIterator[bytes]:
    """Raises TimeoutError for a silence after the first event."""
    event = await anext(events, None)
    while event is not None:
        yield event
        with anyio.fail_after(stall_s):  # asyncio.wait_for can swallow a cancellation
            event = await anext(events, None)


async def _events(response: httpx2.Response) -> AsyncIterator[bytes]:
    """The data of each server-sent event, or the whole body from a server that does not stream.

    The client's own reader hides whether `[DONE]` came, and so whether a reply is whole.
    """
    rest, streamed = b"", None
    async for received in response.aiter_bytes():
        rest += received
        if streamed is None and rest.strip():
            streamed = not rest.lstrip().startswith((b"{", b"<"))
        if streamed:
            *lines, rest = rest.split(b"\n")
            for line in lines:
                name, _, data = line.partition(b":")
                if name == b"data" and data.strip():
                    yield data.strip()
                elif name == b"error":  # older llama.cpp
                    yield b'{"error": %s}' % data
        if len(rest) > MAX_EVENT_BYTES:
            raise Fault(f"The server sent more than {MAX_EVENT_BYTES >> 20} MiB in one piece.")
    if rest.strip() and (not streamed or rest.rstrip().endswith((b"}", b"[DONE]"))):
        yield rest.removeprefix(b"data:").strip()
