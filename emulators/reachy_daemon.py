"""Reachy Mini's daemon on loopback. benchmarks/reachy_mini.py compares it with the maker's.

The head is at each target at once. The motors' mode and the direction of sound follow the daemon's
source for a real robot, since the maker's simulator has neither.
"""

import json
import math
import socket
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from lami_bt.scene.kinds import Vec3

Json = Any

ASLEEP = {
    "head_pose": {"x": -0.021, "y": 0.001, "z": -0.044, "roll": 0.0, "pitch": 0.426, "yaw": 0.0},
    "body_yaw": 0.0,
    "antennas_position": [-3.05, 3.05],
}
_FIELDS = {"head_pose": "head_pose", "body_yaw": "body_yaw", "antennas": "antennas_position"}


class EmulatedDaemon:
    """It starts asleep. `stop` and `start` are a kill and a restart, on the same port."""

    def __init__(self) -> None:
        self.targets: list[Json] = []  # all that it has followed
        self.posts: list[str] = []
        self.moves: list[str] = []  # While one runs, targets are ignored.
        self.voice: Vec3 | None = None  # from the head, in the base's frame
        self.has_microphones = self.has_robot = True
        self.stuck = False
        self.error: str | None = None
        self._port = 0
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    def start(self) -> None:
        self.pose: dict[str, Json] = dict(ASLEEP)
        self.mode = "disabled"
        self._server = _Server(self, self._port)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()
        for connection in self._server.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> "EmulatedDaemon":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def answer(self, method: str, path: str, body: Json) -> tuple[int, Json]:
        route, _, query = f"{method} {path}".partition("?")
        self.posts += [path] * (method == "POST")
        if route == "GET /api/daemon/status":
            state = "running" if self.has_robot else "error" if self.error else "stopped"
            about = {"state": state, "version": "1.16.0", "simulation_enabled": False}
            return 200, about | {"error": self.error}
        if route == "GET /api/move/running":
            return 200, [{"uuid": move} for move in self.moves]
        if not self.has_robot:
            return 503, {"detail": "Backend not running"}
        if route == "GET /api/state/full":
            doa = self._direction() if "with_doa=true" in query else None
            return 200, self.pose | {"control_mode": self.mode, "doa": doa}
        if route == "POST /api/motors/set_mode/enabled":
            self.mode = "enabled"
            return 200, {"status": "motors changed to MotorControlMode.Enabled mode"}
        if route == "POST /api/move/play/goto_sleep":
            self.moves.append(str(uuid.uuid4()))
            return 200, {"uuid": self.moves[-1]}
        if route == "POST /api/move/set_target":
            return self._aim(body)
        return 404, {"detail": "Not Found"}

    def _aim(self, target: Json) -> tuple[int, Json]:
        if len(target.get("target_antennas", "rl")) != 2:
            return 422, {"detail": [{"type": "missing"}]}
        if self.moves:
            return 200, {"status": "ignored", "reason": "move_running"}
        if self.mode == "enabled" and not self.stuck:
            self.targets.append(target)
            self.pose = self.pose | {
                field: target[f"target_{name}"]
                for name, field in _FIELDS.items()
                if f"target_{name}" in target
            }
        return 200, {"status": "ok"}

    def _direction(self) -> Json:
        """0 is the head's left, π/2 is ahead or behind, and π is its right."""
        if not self.has_microphones:
            return None
        x, y, z = (1.0, 0.0, 0.0) if self.voice is None else self.voice
        bearing = math.atan2(y, x) - self.pose["head_pose"]["yaw"]
        leftwards = math.sin(bearing) * math.cos(math.atan2(z, math.hypot(x, y)))
        return {"angle": math.acos(leftwards), "speech_detected": self.voice is not None}


class _Server(ThreadingHTTPServer):
    def __init__(self, emulated: EmulatedDaemon, port: int) -> None:
        self.emulated = emulated
        self.connections: list[socket.socket] = []
        super().__init__(("127.0.0.1", port), _Handler)

    def handle_error(self, *_: object) -> None:
        """A client that loses its connection is what the tests are about."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True
    server: _Server

    def setup(self) -> None:
        super().setup()
        self.server.connections.append(self.connection)

    def do_GET(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        status, answer = self.server.emulated.answer(self.command, self.path, body)
        data = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_POST(self) -> None:
        self.do_GET()

    def log_message(self, *_: object) -> None:
        pass
