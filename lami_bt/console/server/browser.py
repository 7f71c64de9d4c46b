"""One browser's connection: what it has yet to get, and how much it may send."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from lami_bt.console.backlog import Backlog

MAX_BEHIND_BYTES = 1024 * 1024
COMMANDS_PER_S = 60.0
BURST = 120.0


class Browser:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket, self._transport = socket, transport
        self._backlog, self._ready = Backlog(MAX_BEHIND_BYTES), asyncio.Event()
        self._allowance, self._counted_at = BURST, time.monotonic()

    def offer(self, type_: str, data: bytes) -> None:
        """A browser that falls too far behind is cut off. It reconnects, and gets the history."""
        self._backlog.add(type_, data)
        self._ready.set()
        if self._backlog.dropped:
            self._transport.abort()

    async def feed(self, history: Sequence[bytes]) -> None:
        with suppress(ConnectionError):
            await self._send(history, b"true")
            while await self._ready.wait():
                self._ready.clear()
                await self._send(self._backlog.take(), b"false")

    def may_send(self) -> bool:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * COMMANDS_PER_S)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    async def _send(self, lines: Sequence[bytes], is_history: bytes) -> None:
        frame = b'{"history":%s,"lines":[%s]}' % (is_history, b",".join(lines))
        await self._socket.send_str(frame.decode())
