"""The console's routes, and the headers of every response."""

from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from lami_bt.console.address import Address
from lami_bt.console.server.gate import AccessControl
from lami_bt.console.server.hub import MAX_MESSAGE_BYTES, Hub
from lami_bt.console.server.scene import SceneProxy

STATIC = Path(__file__).parents[1] / "static"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_site(
    address: Address, words: dict[str, Any], hub: Hub, scene: SceneProxy
) -> web.Application:
    async def give_words(_: web.Request) -> web.Response:
        return web.json_response(words)

    site = web.Application(
        middlewares=[AccessControl(address).admit], client_max_size=MAX_MESSAGE_BYTES
    )
    site.on_response_prepare.append(_add_headers)
    site.on_cleanup.append(scene.close)
    site.add_routes(
        [
            web.get("/", partial(_page, "console.html")),
            web.get("/screen", partial(_page, "screen.html")),
            web.get("/words.json", give_words),
            web.get("/stream", hub.serve),
            web.post("/halt", hub.halt),
            web.get("/scene/", scene.relay),
            web.get("/scene", scene.relay),  # where viser's page looks for its websocket
            web.static("/static", STATIC),
        ]
    )
    return site


async def _page(name: str, _: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / name)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
