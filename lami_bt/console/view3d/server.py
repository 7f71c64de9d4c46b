"""viser's server, on loopback, silent, and closed to whoever lacks the secret."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import rich
import viser
import websockets.asyncio.server as websocket_server
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from lami_bt.console.view3d.page import correct
from lami_bt.errors import LamiError

SECRET_HEADER = "X-Lami-Secret"
MAX_MESSAGE_BYTES = 64 * 1024  # a browser sends only its camera, drags and the panel's values
CLOSING_S = 0.5  # for a stalled browser to answer the goodbye


class GuardedServer(viser.ViserServer):
    def __init__(self, secret: str, label: str) -> None:
        self._secret = secret.encode()
        self._guarded = False
        with _silence(), self._guarding():
            super().__init__(host="127.0.0.1", port=0, label=label, verbose=False)
        if not self._guarded:
            self.stop()
            raise LamiError(
                f"The port of viser {viser.__version__} cannot be guarded. "
                'Run: pip install "viser>=1.1,<1.2"'
            )

    def request_share_url(self, verbose: bool = True) -> None:
        """A page may ask for this even without the button. It would open a public tunnel."""

    def stop(self) -> None:
        with _silence():
            super().stop()

    @contextmanager
    def _guarding(self) -> Iterator[None]:
        """viser has no hook for requests, so its one call of `serve` is intercepted.

        The check is then in place before the port opens.
        """
        serve = websocket_server.serve

        def guarded_serve(*args: Any, process_request: Any, **options: Any) -> Any:
            def check(connection: ServerConnection, request: Request) -> Response | None:
                if not self._admits(request):
                    return connection.respond(HTTPStatus.FORBIDDEN, "Open the console instead.\n")
                if "Accept-Encoding" in request.headers:
                    del request.headers["Accept-Encoding"]
                response: Response | None = process_request(connection, request)
                if response:
                    correct(response)
                return response

            self._guarded = True
            options |= {"max_size": MAX_MESSAGE_BYTES, "close_timeout": CLOSING_S}
            return serve(*args, process_request=check, **options)

        vars(websocket_server)["serve"] = guarded_serve
        try:
            yield
        finally:
            vars(websocket_server)["serve"] = serve

    def _admits(self, request: Request) -> bool:
        given = ",".join(request.headers.get_all(SECRET_HEADER))
        return hmac.compare_digest(given.encode(errors="replace"), self._secret)


@contextmanager
def _silence() -> Iterator[None]:
    """viser prints its address and its farewell even when it is not verbose."""
    console = rich.get_console()
    quiet, console.quiet = console.quiet, True
    try:
        yield
    finally:
        console.quiet = quiet
