"""viser's server, on loopback and closed to whoever lacks the secret, and its drawing thread."""

import hmac
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import rich
import viser
import websockets.asyncio.server as websocket_server
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from lami_bt.errors import LamiError

# viser cancels the press that begins a drag, but from a passive listener: an error each time.
# Its orange notice about drawing without a GPU would cover the robot after every reload.
_CORRECTIONS = b"""
<script>
{
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    const active = type === "pointerdown" && options?.passive;
    return listen.call(this, type, listener, active ? { ...options, passive: false } : options);
  };
}
</script>
<style>.mantine-Notification-root[style*="orange"] { display: none; }</style>
"""
_ANCHOR = b'<meta charset="utf-8" />'

SECRET_HEADER = "X-Lami-Secret"
MAX_MESSAGE_BYTES = 64 * 1024  # a browser sends only its camera, drags and the panel's values
CLOSING_S = 0.5  # for a stalled browser to answer the goodbye

FRAME_S = 1 / 30  # simulated time can run much faster than a browser draws


def correct(response: Response) -> None:
    """The response must not be compressed. Any but the page stays as it is."""
    if _ANCHOR in response.body:
        response.body = bytes(response.body).replace(_ANCHOR, _ANCHOR + _CORRECTIONS, 1)
        del response.headers["Content-Length"]
        response.headers["Content-Length"] = str(len(response.body))


class GuardedServer(viser.ViserServer):
    """viser's server, on loopback, silent, and closed to whoever lacks the secret."""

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


class Mailbox:
    """The one thread that draws. Work that it has not got to yet is replaced by newer work."""

    def __init__(self) -> None:
        self._work: dict[str, Callable[[], None]] = {}
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="view3d", daemon=True)
        self._thread.start()

    def post(self, topic: str, work: Callable[[], None]) -> None:
        """From any thread. Work runs in the order of posting, and only the latest of a topic."""
        with self._changed:
            self._work.pop(topic, None)
            self._work[topic] = work
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        failed: set[str] = set()
        while not self._closed.is_set():
            with self._changed:
                self._changed.wait_for(lambda: self._work or self._closed.is_set())
                batch, self._work = self._work, {}
            for topic, work in batch.items():
                try:
                    work()
                except Exception:
                    if topic not in failed:  # once, not 25 times a second
                        logging.getLogger(__name__).exception("The 3D view cannot draw %s.", topic)
                    failed.add(topic)
            self._closed.wait(FRAME_S)
