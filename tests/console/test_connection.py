"""The console's real process, reached as a browser or a script would."""

import http.client
import json
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from lami_bt.app.profile import Profile
from lami_bt.console.address import TOKEN_VARIABLE, listen
from lami_bt.console.connection import Console
from lami_bt.console.server.recordings import BYTES_PER_S, MAX_S, PER_MINUTE
from lami_bt.errors import LamiError

PATHS = ["/", "/screen", "/stream", "/scene/", "/scene", "/words.json", "/static/js/console.js"]


class Served:
    def __init__(self, host=None):
        self.warnings = []
        before = set(psutil.Process().children())
        self.console = Console(Profile(), host, 0, self.warnings.append)
        (self.process,) = set(psutil.Process().children()) - before
        self.address = self.console.address
        self.send({"t": 0.0, "type": "start"})

    def send(self, line):
        self.console.read(line)
        self.console.flush()

    def close(self):
        self.console.close()

    def get(self, path, method="GET", body=None, **headers):
        client = http.client.HTTPConnection(self.address.host, self.address.port, timeout=60)
        with closing(client):
            client.request(method, path, body, headers)
            return client.getresponse()

    def socket(self, path="/stream", **options):
        url = f"ws://{self.address.host}:{self.address.port}{path}"
        return connect(url, proxy=None, open_timeout=60, max_size=None, **options)


@pytest.fixture(scope="module")
def shared():
    with closing(Served()) as served:
        yield served


@pytest.fixture
def own():
    with ExitStack() as started:
        yield lambda host=None: started.enter_context(closing(Served(host)))


def until(holds):
    """Another process sets the pace here."""
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def lines_from(socket):
    while True:
        yield from json.loads(socket.recv(60))["lines"]


@pytest.mark.parametrize("path", [*PATHS, "/halt"])
def test_a_foreign_host_or_origin_is_refused_everywhere(shared, path):
    port, method = shared.address.port, "POST" if path == "/halt" else "GET"
    for host in ("evil.example", f"127.0.0.1.evil.example:{port}", "x@127.0.0.1", "[", ""):
        assert shared.get(path, method, Host=host).status == 403
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{port + 1}"):
        assert shared.get(path, method, Origin=origin).status == 403


@pytest.mark.parametrize("path", ["/stream", "/scene"])
def test_a_foreign_page_gets_no_websocket(shared, path):
    with pytest.raises(InvalidStatus, match="403"):
        shared.socket(path, origin="http://evil.example")


def test_it_listens_on_loopback_with_a_strict_policy_and_serves_only_its_files(shared):
    page = shared.get("/", Host="localhost:9000")  # as through a tunnel
    assert page.status == 200
    policy = page.getheader("Content-Security-Policy")
    assert "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert shared.get("/static/../link.py").status in (403, 404)
    listening = [c for c in shared.process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {c.laddr.ip for c in listening} == {"127.0.0.1"}
    assert shared.process.nice() == min(psutil.Process().nice() + 5, 19)


def test_another_address_needs_the_token_for_everything(own):
    served = own("127.0.0.2")
    token = served.address.token
    assert served.address.url().endswith(f"?token={token}")
    for path in PATHS:
        assert served.get(path).status == served.get(f"{path}?token=x").status == 403
    assert served.get("/halt", "POST").status == 403
    assert served.get("/halt", "POST", Authorization=f"Bearer {token}").status == 204
    welcome = served.get(f"/screen?token={token}")
    assert (welcome.status, welcome.getheader("Location")) == (303, "/screen")
    cookie, _, flags = welcome.getheader("Set-Cookie").partition(";")
    assert "HttpOnly" in flags
    assert served.get("/", Cookie=cookie).status == 200
    assert served.get("/", Cookie=cookie, Origin="http://evil.example").status == 403
    assert token not in " ".join(served.process.cmdline())


def test_a_token_from_the_environment_is_checked_and_never_shown(monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "short")
    with pytest.raises(LamiError, match="16 to 200"):
        listen("127.0.0.2", 0)
    monkeypatch.setenv(TOKEN_VARIABLE, "a-long-enough-token")
    listener, address = listen("127.0.0.2", 0)
    listener.close()
    assert address.token == "a-long-enough-token"
    assert address.token not in address.url() + repr(address)


def test_a_halt_passes_a_flood_and_needs_no_tick(shared, rig):
    arms = rig.robot.arms
    with shared.console.attached(rig.session), shared.socket() as socket:
        for _ in range(1000):
            socket.send(json.dumps({"command": "go_on", "id": "flood"}))
        socket.send(json.dumps({"command": "halt"}))
        until(lambda: arms.halted_by_operator)
        assert "Slow down" in next(x for x in lines_from(socket) if x["type"] == "answer")["text"]
    arms.resume()
    with shared.console.attached(rig.session):
        assert arms.halted_by_operator  # It carries over to the next session.
        arms.resume()


def test_what_is_no_command_is_refused_and_what_is_too_long_ends_the_connection(shared):
    with shared.socket() as socket:
        answers = (line for line in lines_from(socket) if line["type"] == "answer")
        deep = '{"command": "say", "words": ' + "[" * 50 + "]" * 50 + "}"
        for text in ("{", "[]", '{"command": 1}', "[" * 20_000, deep):
            socket.send(text)
            assert "no command" in next(answers)["text"]
        with pytest.raises(ConnectionClosed):
            socket.send("x" * 100_000)
            next(answers)


def test_a_stopped_process_costs_bounded_memory_and_the_loss_is_told(own):
    served = own()
    served.get("/")
    served.process.suspend()
    tracemalloc.start()
    for _ in range(3000):
        served.send({"t": 0.0, "type": "event", "text": "x" * 10_000})
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    served.process.resume()
    assert held < 10e6  # of 30 MB

    def told():
        served.send({"t": 1.0, "type": "clock"})
        with served.socket() as socket:
            lines = json.loads(socket.recv(60))["lines"]
        assert lines[0]["type"] == "start"
        return any("missed" in line.get("text", "")[:60] for line in lines)

    until(told)


def test_a_stalled_browser_is_cut_off_and_the_others_miss_nothing(own):
    served = own()
    with served.socket(max_queue=1, close_timeout=0) as stalled, served.socket() as lively:
        events = (line for line in lines_from(lively) if line["type"] == "event")
        for number in range(1000):
            served.send({"t": number, "type": "event", "text": "x" * 30_000})
            assert next(events)["t"] == number
        with pytest.raises(ConnectionClosed):
            list(lines_from(stalled))


def test_a_process_that_died_comes_back_with_the_history(own):
    served = own()
    served.send({"t": float("nan"), "type": "event"})
    served.process.kill()
    until(lambda: served.send({"t": 1.0, "type": "clock"}) or served.warnings)
    with served.socket() as socket:
        lines = lines_from(socket)
        assert [next(lines)["type"], next(lines)] == ["start", {"t": None, "type": "event"}]


def test_recordings_are_limited_in_kind_size_and_rate(own, make_rig):
    served, sound = own(), {"Content-Type": "application/octet-stream"}
    assert served.get("/talk", "POST", b"00", Origin="http://example.org", **sound).status == 403
    assert served.get("/talk", "POST", b"00").status == 400
    assert served.get("/talk", "POST", b"", **sound).status == 400
    too_long = {"Content-Length": str(MAX_S * BYTES_PER_S + 1)}
    assert served.get("/talk", "POST", **sound | too_long).status == 413

    def talk():
        path = "/talk?speaker=Zoe"  # The tree refuses her before it starts a recogniser.
        return [served.get(path, "POST", b"00", **sound).status for _ in range(PER_MINUTE + 1)]

    with served.console.attached(make_rig().session), ThreadPoolExecutor(1) as browser:
        statuses = browser.submit(talk)
        while not statuses.done():
            served.console.step()
            served.console.flush()
            time.sleep(0.005)
    assert statuses.result() == [200] * PER_MINUTE + [429]
