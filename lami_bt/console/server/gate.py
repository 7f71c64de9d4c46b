"""Lets in only the console's own pages, at its own address, and with its token if it has one."""

import hmac
import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from lami_bt.console.address import EVERY_INTERFACE, LOOPBACK, Address


class AccessControl:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._cookie = f"lami_token_{address.port}"  # Cookies are shared between a host's ports.
        self._names = {address.host}
        if address.host in (LOOPBACK, "::1", *EVERY_INTERFACE):
            self._names.add("localhost")
        if address.host in EVERY_INTERFACE:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self._is_ours(host):
            raise web.HTTPForbidden(text="Foreign Host. Use the address that lami printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Foreign Origin. Only the console's own pages may ask.")
        if self._address.token:
            self._check_token(request, self._address.token)
        return await handler(request)

    def _is_ours(self, host: str) -> bool:
        """The port does not count, so that a tunnel works. Only a name can be rebound to us."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            if name in self._names:
                return "@" not in host
            ipaddress.ip_address(name)
            return self._address.host in EVERY_INTERFACE
        return False

    def _check_token(self, request: web.Request, token: str) -> None:
        """A token in the address of a page moves into a cookie, and so out of sight."""

        def fits(given: str) -> bool:
            return hmac.compare_digest(given.encode(errors="replace"), token.encode())

        if request.path in ("/", "/screen") and fits(request.query.get("token", "")):
            onwards = web.HTTPSeeOther(request.rel_url.without_query_params("token"))
            onwards.set_cookie(self._cookie, token, httponly=True, samesite="Lax")
            raise onwards
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (fits(request.cookies.get(self._cookie, "")) or fits(bearer)):
            raise web.HTTPForbidden(
                text="This console needs its token. Add ?token=… to the address."
            )
