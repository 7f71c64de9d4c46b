import queue
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from lami_bt.console.view3d.view import CONTENT_SECURITY_POLICY, SceneView


def _pipe(source, target, header):
    """Copies one direction, with a header added after the first line."""
    with suppress(OSError):
        first = (
            source.recv(65536).replace(b"GET /scene/", b"GET /").replace(b"GET /scene", b"GET /")
        )
        target.sendall(first.replace(b"\r\n", f"\r\n{header}\r\n".encode(), 1))
        while data := source.recv(65536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def edits():
    return queue.Queue()


@pytest.fixture
def view(edits, caplog):
    view = SceneView(None, edits.put)
    yield view
    view.close()
    assert not [r for r in caplog.get_records("call") if r.name.startswith("lami_bt")]


@pytest.fixture
def proxied_url(view):
    """Stands in for the console's proxy: serves the view under /scene/, and adds the secret."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", view.port)) as upstream:
                asking = (self.request, upstream, f"X-Lami-Secret: {view.secret}")
                threading.Thread(target=_pipe, args=asking, daemon=True).start()
                _pipe(upstream, self.request, f"Content-Security-Policy: {CONTENT_SECURITY_POLICY}")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/scene/"
        finally:
            server.shutdown()
