"""Serves the 3D view under the console's own address, so that the gate guards it too."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aiohttp import ClientError, ClientSession, ClientWebSocketResponse, WSMsgType, web

from lami_bt.console.address import LOOPBACK
from lami_bt.diagnostics import tolerated
from lami_bt.stream import Line

if TYPE_CHECKING:
    from lami_bt.console.view3d.view import SceneView

MAX_MESSAGE_BYTES = 64 * 1024  # from the browser

Socket = web.WebSocketResponse | ClientWebSocketResponse


class SceneProxy:
    """The view starts when a page first asks for it, so a run that nobody watches is spared it."""

    def __init__(self, profile_folder: Path | None, send: Callable[[dict[str, Any]], None]) -> None:
        self._profile_folder, self._send = profile_folder, send
        self._starting: asyncio.Task[ClientSession] | None = None
        self._view: SceneView | None = None
        self._latest: dict[str, Line] = {}  # by type, in their order

    def read(self, line: Line) -> None:
        if self._view:
            self._view.read(line)
        elif "t" in line:
            self._latest.pop(line["type"], None)
            self._latest[line["type"]] = line

    def preview_head(self, angles_deg: dict[str, float] | None) -> None:
        if self._view:
            self._view.preview_head(angles_deg)

    async def relay(self, request: web.Request) -> web.StreamResponse:
        self._starting = self._starting or asyncio.create_task(self._start())
        try:
            client = await asyncio.shield(self._starting)
        except Exception as error:  # The rest of the console works without it.
            raise web.HTTPBadGateway(text=f"The 3D view did not start: {error}") from None
        try:
            if request.headers.get("Upgrade", "").lower() == "websocket":
                return await _relay_socket(request, client)
            return await _relay_page(client)
        except ClientError:
            raise web.HTTPBadGateway(text="The 3D view does not answer. Reload the page.") from None

    async def close(self, _: web.Application) -> None:
        if self._starting and self._view:
            await (await self._starting).close()
            await asyncio.to_thread(self._view.close)

    async def _start(self) -> ClientSession:
        self._view = view = await asyncio.to_thread(self._create_view)
        for line in self._latest.values():
            view.read(line)
        headers = {"X-Lami-Secret": view.secret, "Accept-Encoding": "identity"}
        return ClientSession(f"http://{LOOPBACK}:{view.port}", headers=headers)

    def _create_view(self) -> "SceneView":
        from lami_bt.console.view3d.view import SceneView

        return SceneView(self._profile_folder, self._send)


async def _relay_page(client: ClientSession) -> web.Response:
    """viser's page is one file, so no path that a browser gives is passed on."""
    from lami_bt.console.view3d.view import CONTENT_SECURITY_POLICY

    async with client.get("/") as page:
        return web.Response(
            body=await page.read(),
            status=page.status,
            content_type="text/html",
            headers={"Content-Security-Policy": CONTENT_SECURITY_POLICY},
        )


async def _relay_socket(request: web.Request, client: ClientSession) -> web.WebSocketResponse:
    """viser names its version as the subprotocol."""
    offered = request.headers.get("Sec-WebSocket-Protocol", "").replace(",", " ").split()
    async with client.ws_connect("/", protocols=offered, max_msg_size=0) as inner:
        outer = web.WebSocketResponse(
            protocols=offered, max_msg_size=MAX_MESSAGE_BYTES, compress=False
        )
        await outer.prepare(request)
        pumps = [asyncio.create_task(_pump(*ends)) for ends in ((inner, outer), (outer, inner))]
        try:
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for pump in pumps:
                pump.cancel()
    return outer


async def _pump(source: Socket, sink: Socket) -> None:
    """Each send is awaited, so a stalled browser holds viser back and nothing piles up here."""
    with tolerated(ConnectionError):
        async for message in source:
            if message.type is WSMsgType.BINARY:
                await sink.send_bytes(message.data)
