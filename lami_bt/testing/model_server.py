"""A scripted chat server on loopback. It proves plumbing, never a model's judgement.

with ScriptedModel([Answer([("speak", {"person_name": "Ada", "text": "Hi."})])]) as model:
    planner = LlmPlanner(EndpointSettings(base_url=model.url), "You are a robot.")
"""

import itertools
import json
import re
import select
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal

Body = dict[str, Any]
_PIECE_CHARACTERS = 12
_POLL_S = 0.02


@dataclass(frozen=True)
class Answer:
    """One streamed reply: its text, then its calls, then its raw chunks."""

    calls: Sequence[tuple[str, Mapping[str, Any] | str]] = ()  # a string is sent as it is
    text: str = ""
    delay_s: float = 0.0  # before the first byte
    chunk_delay_s: float = 0.0
    # A delta, a whole chunk (it has `choices` or `error`), or bytes for the wire.
    chunks: Sequence[Mapping[str, Any] | bytes] = ()
    finish_reason: str | None = None
    # In place of a proper end: silence, a dropped connection, or a body that just ends.
    then: Literal["finish", "stall", "break", "close"] = "finish"


@dataclass(frozen=True)
class HttpFault:
    status: int
    error: str | Mapping[str, Any] = "A scripted fault."  # a message, or the whole body
    headers: Mapping[str, str] = field(default_factory=dict)


Script = Iterable[Answer | HttpFault] | Callable[[Body], Answer | HttpFault]


class ScriptedModel:
    """Answers from a list, and with an empty reply after its end; or from a function of the body.

    A malformed request gets a 400 and an entry in `problems`.
    """

    def __init__(self, script: Script = (), models: Sequence[str] = ("scripted",)) -> None:
        self.requests: list[Body] = []
        self.headers: list[dict[str, str]] = []  # per request, with its target under `path`
        self.problems: list[str] = []
        self.hung_up = threading.Event()  # a client left before its reply had ended
        self.models = models
        self._script = script if callable(script) else iter(script)
        self._closing = threading.Event()
        self._lock = threading.Lock()
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self) -> "ScriptedModel":
        threading.Thread(target=self._server.serve_forever, args=[_POLL_S], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, body: Body, headers: dict[str, str]) -> tuple[int, Answer | HttpFault]:
        with self._lock:
            self.requests.append(body)
            self.headers.append(headers)
            number = len(self.requests)
            if problem := malformed(body):
                self.problems.append(problem)
                return number, HttpFault(400, problem)
            if not callable(self._script):
                return number, next(self._script, Answer())
        return number, self._script(body)


def malformed(body: Body) -> str | None:
    """Why a strict server would refuse this request."""
    if not body.get("model") or not body.get("messages") or body.get("tools") == []:
        return "A request needs a model and messages, and its tools must not be an empty list."
    seen: set[str] = set()
    unanswered: set[str] = set()
    for message in body["messages"]:
        if not isinstance(message.get("content"), str) and not message.get("tool_calls"):
            return f"A {message.get('role')} message has no content."
        if message.get("role") == "tool":
            if message.get("tool_call_id") not in unanswered:
                return f"The result for {message.get('tool_call_id')!r} has no open call."
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        for call in message.get("tool_calls", ()):
            if not call.get("id") or call["id"] in seen:
                return f"The call id {call.get('id')!r} is empty or used twice."
            if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", call["function"]["name"]):
                return f"The name of call {call['id']!r} is not valid."
            if not _is_object(call["function"]["arguments"]):
                return f"The arguments of call {call['id']!r} are not a JSON object."
            seen.add(call["id"])
            unanswered.add(call["id"])
    return f"The call {min(unanswered)!r} has no result." if unanswered else None


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text, parse_constant=int), dict)  # int refuses NaN
    except (TypeError, ValueError):
        return False


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, model: ScriptedModel) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        self._send(200, {"data": [{"id": name} for name in self.server.model.models]}, {})

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        number, answer = self.server.model._answer(body, headers | {"path": self.path})
        if isinstance(answer, HttpFault):
            error = answer.error
            whole = {"error": {"message": error}} if isinstance(error, str) else error
            self._send(answer.status, whole, answer.headers)
            return
        self._wait(answer.delay_s)
        self._start(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for event in _events(answer, number, body):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))
            self._wait(answer.chunk_delay_s)
        while answer.then == "stall":
            self._wait(1.0)
        if answer.then == "break":
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def _wait(self, seconds: float) -> None:
        model = self.server.model
        while seconds > 0:
            if select.select([self.connection], [], [], min(seconds, _POLL_S))[0]:
                model.hung_up.set()
                raise ConnectionError
            if model._closing.is_set():
                raise ConnectionError
            seconds -= _POLL_S

    def _send(self, status: int, body: Mapping[str, Any], headers: Mapping[str, str]) -> None:
        data = json.dumps(body).encode()
        length = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        self._start(status, {**length, **headers})
        self.wfile.write(data)

    def _start(self, status: int, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


def _events(answer: Answer, number: int, body: Body) -> Iterator[bytes]:
    deltas: list[Mapping[str, Any] | bytes] = [{"content": part} for part in _split(answer.text)]
    for index, (name, arguments) in enumerate(answer.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(dict(arguments))
        head = {"id": f"call_{number}_{index}", "type": "function", "function": {"name": name}}
        parts: list[Body] = [head, *({"function": {"arguments": part}} for part in _split(text))]
        deltas += [{"tool_calls": [{"index": index, **part}]} for part in parts]
    for delta in itertools.chain(deltas, answer.chunks):
        if isinstance(delta, bytes):
            yield delta
        else:
            whole = "choices" in delta or "error" in delta
            yield _event(delta if whole else {"choices": [{"index": 0, "delta": delta}]})
    if answer.then == "finish":
        reason = answer.finish_reason or ("tool_calls" if answer.calls else "stop")
        yield _event({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]})
        if body.get("stream_options"):  # estimates: four characters a token, one token a chunk
            usage = {"prompt_tokens": len(json.dumps(body)) // 4, "completion_tokens": len(deltas)}
            yield _event({"choices": [], "usage": usage})
        yield b"data: [DONE]\n\n"


def _split(text: str) -> list[str]:
    return [text[i : i + _PIECE_CHARACTERS] for i in range(0, len(text), _PIECE_CHARACTERS)]


def _event(chunk: Mapping[str, Any]) -> bytes:
    return f"data: {json.dumps(chunk)}\n\n".encode()
