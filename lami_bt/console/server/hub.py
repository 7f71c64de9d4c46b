"""Passes lines on to every browser, keeps them for a reload, and passes commands back."""

import asyncio
import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from lami_bt.console.backlog import POSES, Backlog
from lami_bt.console.server.scene import SceneProxy
from lami_bt.diagnostics import tolerated
from lami_bt.files.document import is_shallow
from lami_bt.stream import Line

MAX_BEHIND_BYTES = 1024 * 1024
COMMANDS_PER_S = 60.0
BURST = 120.0

MAX_BROWSERS = 16
MAX_MESSAGE_BYTES = 64 * 1024
MAX_BRACKETS_DEEP = 12
HISTORY_BYTES = 2 * 1024 * 1024
HEARTBEAT_S = 30.0


class Browser:
    """One browser's connection: what it has yet to get, and how much it may send."""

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
        with tolerated(ConnectionError):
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


class Hub:
    """It knows no session: a record can feed `publish` as well as a robot can."""

    def __init__(
        self, send: Callable[[dict[str, Any]], None], scene: SceneProxy, words: Mapping[str, str]
    ) -> None:
        self._send, self._scene, self._words = send, scene, words
        self._history = Backlog(HISTORY_BYTES)
        self._browsers: set[Browser] = set()
        self._previewer: Browser | None = None

    @property
    def watched(self) -> bool:
        return bool(self._browsers)

    def publish(self, line: Line) -> None:
        self._scene.read(line)
        type_ = line["type"]
        if type_ in POSES:
            return
        if type_ == "rewind":
            self._history = Backlog(HISTORY_BYTES)
        data = json.dumps(line, separators=(",", ":")).encode()
        if type_ != "answer":
            self._history.add(type_, data)
        for browser in self._browsers:
            browser.offer(type_, data)

    async def halt(self, _: web.Request) -> web.Response:
        """For a page whose websocket is down, and for a pedal or a script."""
        self._send({"command": "halt"})
        return web.Response(status=204)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._browsers) >= MAX_BROWSERS:
            raise web.HTTPServiceUnavailable(
                text=self._words["refused.full"].format(count=MAX_BROWSERS)
            )
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, heartbeat=HEARTBEAT_S, compress=False
        )
        await socket.prepare(request)
        if request.transport is None:
            return socket
        browser = Browser(socket, request.transport)
        self._browsers.add(browser)
        feeding = asyncio.create_task(browser.feed(self._history.lines()))
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    self._take(_parsed(message.data), browser)
        finally:
            feeding.cancel()
            self._browsers.remove(browser)
            if self._previewer is browser:
                self._preview(None, browser)
        return socket

    def _take(self, command: dict[str, Any] | None, browser: Browser) -> None:
        if command is None:
            _refuse(browser, None, self._words["refused.no_command"])
        elif command["command"] == "halt":
            self._send({"command": "halt"})
        elif not browser.may_send():
            limit = self._words["refused.too_fast"].format(count=int(COMMANDS_PER_S))
            _refuse(browser, command.get("id"), limit)
        elif command["command"] == "preview":
            self._preview(command.get("angles"), browser)
        else:
            self._send(command)

    def _preview(self, angles_deg: object, browser: Browser) -> None:
        """The head goes back to the robot when the page lets go of it, or is closed."""
        if not isinstance(angles_deg, dict):
            self._previewer = None
            self._scene.preview_head(None)
        elif all(isinstance(a, int | float) and abs(a) <= 720 for a in angles_deg.values()):
            self._previewer = browser
            self._scene.preview_head(angles_deg)


def _parsed(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        command = json.loads(text)
        named = isinstance(command, dict) and isinstance(command.get("command"), str)
        if named and is_shallow(command, MAX_BRACKETS_DEEP):
            return dict(command)
    return None


def _refuse(browser: Browser, id_: object, text: str) -> None:
    answer = {"type": "answer", "id": id_ if isinstance(id_, str) else None, "ok": False}
    browser.offer("answer", json.dumps(answer | {"text": text}).encode())
