import http.client
import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest
from websockets.sync.client import connect

from lami_bt.cli import running as options
from lami_bt.console import address
from lami_bt.console.address import Address, listen

LAMI = [sys.executable, "-m", "lami_bt"]


@contextmanager
def running(*arguments):
    """The process, and the second line that it prints."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*LAMI, *map(str, arguments)], text=True, **pipes) as lami:
        try:
            assert lami.stdout.readline().startswith("Planner:")
            yield lami, lami.stdout.readline()
        finally:
            lami.kill()


def stream_at(line):
    url = f"ws://{re.search(r'http://([^/]+)', line)[1]}/stream"
    return connect(url, proxy=None, open_timeout=60, close_timeout=0)


def lines_from(stream):
    while True:
        yield from json.loads(stream.recv(60))["lines"]


def test_a_taken_port_gets_one_line_and_leaves_no_record(lami, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = lami("chat", "--console", port, "--record", "run.jsonl")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"Port {port} is taken" in done.stderr
    assert not (tmp_path / "run.jsonl").exists()


def test_the_default_port_gives_way(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(address, "DEFAULT_PORT", taken.getsockname()[1])
        listener, found = listen(None, None)
        listener.close()
    assert found.port != address.DEFAULT_PORT


def test_the_wizard_cannot_do_without_the_console(lami):
    done = lami("demo", "--planner", "wizard", "--no-console")
    assert done.returncode == 2
    assert "need the console" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_chat_outlives_its_input_and_its_console_does_not_outlive_it(number):
    with running("chat", "--console", 0) as (lami, line), stream_at(line) as stream:
        next(line for line in lines_from(stream) if line["type"] == "clock" and line["t"] > 0.5)
        children = psutil.Process(lami.pid).children(recursive=True)
        lami.send_signal(number)
        assert lami.communicate(timeout=60)[1] == ""
    assert lami.returncode == (0 if number == signal.SIGINT else -number)
    _, alive = psutil.wait_procs(children, timeout=2)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


def test_a_script_waits_during_a_halt_and_a_reload_has_every_scenario():
    arguments = ("run", "reachable_object", "small_talk", "--planner", "wizard", "--fast")
    with running(*arguments, "--console", 0) as (_, line), stream_at(line) as stream:
        lines = lines_from(stream)
        next(x for x in lines if x["type"] == "request")
        stream.send(json.dumps({"command": "halt"}))
        halted = next(x for x in lines if x["type"] == "halt")
        stream.send(json.dumps({"command": "act"}))
        for x in lines:
            assert x["type"] != "verdict"
            if x.get("t", 0) > halted["t"] + 1.5:
                break
        stream.send(json.dumps({"command": "go_on"}))
        for x in lines:
            if x.get("scenario") == "small_talk":
                break
            if x["type"] == "request":
                stream.send(json.dumps({"command": "act"}))
        with stream_at(line) as again:
            history = json.loads(again.recv(60))["lines"]
    scenarios = [x["scenario"] for x in history if x["type"] == "start"]
    assert scenarios == ["reachable_object", "small_talk"]


def test_a_new_token_is_printed_and_never_recorded(tmp_path):
    options = ("--console", 0, "--console-host", "127.0.0.2", "--record", tmp_path / "run.jsonl")
    with running("chat", *options) as (process, line):
        next(row for row in process.stdout if "Objects" in row)
        port, token = re.search(r"127.0.0.2:(\d+)/\?token=(\S+)", line).groups()
        with closing(http.client.HTTPConnection("127.0.0.2", port, timeout=60)) as client:
            client.request("GET", f"/?token={token}")
            assert client.getresponse().status == 303
    record = (tmp_path / "run.jsonl").read_text()
    assert '"start"' in record and token not in record


@pytest.mark.parametrize(
    ("terminal", "display", "token", "opens"),
    [(True, True, None, 1), (False, True, None, 0), (True, False, None, 0), (True, True, "t", 0)],
)
def test_a_browser_opens_only_for_somebody_who_can_see_it(
    monkeypatch, terminal, display, token, opens
):
    started = []
    monkeypatch.setattr(options, "has_terminal", lambda: terminal)
    monkeypatch.setattr(options, "has_display", lambda: display)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command[-1]))
    options.ConsoleOptions(None, None, opens=True).announce(Address("127.0.0.1", 8000, token))
    assert started == ["http://127.0.0.1:8000/"] * opens
