"""The HTTP API of Reachy Mini's daemon, as of its release 1.16. Degrees and millimetres."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, ValidationError

from lami_bt.errors import LamiError
from lami_bt.files.text import harmless

TIMEOUT_S = 1.5
MAX_REPLY_BYTES = 100_000

# A pose has these. The head's are in the base's frame, and a positive pitch looks down.
SHIFTS, TURNS, BODY = ("x", "y", "z"), ("roll", "pitch", "yaw"), "body_yaw"
ANTENNAS = ("right_antenna", "left_antenna")  # 0 is upright, and positive is to the robot's left

Pose = Mapping[str, float]


class DaemonError(LamiError):
    """The daemon or its robot is not as it should be."""


@dataclass(frozen=True)
class Reading:
    pose: Pose
    motors_on: bool
    has_microphones: bool
    voice_rad: float | None  # from the head's left, while somebody speaks


class _Reply(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _HeadPose(_Reply):
    x: float
    y: float
    z: float
    roll: float
    pitch: float
    yaw: float


class _Direction(_Reply):
    angle: float
    speech_detected: bool


class _State(_Reply):
    control_mode: str
    head_pose: _HeadPose
    body_yaw: float
    antennas_position: tuple[float, float]
    doa: _Direction | None = None


class Daemon:
    """One connection, through no proxy. Every method may wait, and may raise DaemonError."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_S)

    def about(self) -> dict[str, Any]:
        """Its `version`, `state` and `error`, and whether `simulation_enabled`."""
        status = self._ask("GET", "daemon/status")
        if not (isinstance(status, dict) and "state" in status):
            raise self._stranger()
        return status

    def read(self) -> Reading:
        try:
            state = _State.model_validate(self._ask("GET", "state/full?with_doa=true"))
        except ValidationError:
            raise self._stranger() from None
        head, doa = dict(state.head_pose), state.doa
        angles = {name: head[name] for name in TURNS} | {BODY: state.body_yaw}
        angles |= zip(ANTENNAS, state.antennas_position, strict=True)
        pose = {name: head[name] * 1000 for name in SHIFTS}
        pose |= {name: math.degrees(angle) for name, angle in angles.items()}
        voice_rad = doa.angle if doa and doa.speech_detected else None
        return Reading(pose, state.control_mode == "enabled", doa is not None, voice_rad)

    def aim(self, pose: Pose) -> bool:
        """False if the daemon is playing a move, and has ignored this."""
        head = {name: pose[name] / 1000 for name in SHIFTS}
        target = {
            "target_head_pose": head | {name: math.radians(pose[name]) for name in TURNS},
            "target_antennas": [math.radians(pose[name]) for name in ANTENNAS],
            "target_body_yaw": math.radians(pose[BODY]),
        }
        return bool(self._ask("POST", "move/set_target", target) == {"status": "ok"})

    def plays_a_move(self) -> bool:
        return bool(self._ask("GET", "move/running"))

    def switch_motors_on(self) -> None:
        """They hold the pose that they are in."""
        self._ask("POST", "motors/set_mode/enabled")

    def send_to_sleep(self) -> None:
        """The daemon goes on to lower the head into the body, and then switches the motors off."""
        self._ask("POST", "move/play/goto_sleep")

    def close(self) -> None:
        self._connection.close()

    def _ask(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        try:
            headers = {"Content-Type": "application/json"}
            self._connection.request(method, f"/api/{path}", data, headers)
            response = self._connection.getresponse()
            text = response.read(MAX_REPLY_BYTES)
        except (OSError, HTTPException):
            raise DaemonError(
                f"No daemon answers at {self._url}. Start reachy-mini-daemon, or mend "
                "devices.head.reachy_mini."
            ) from None
        if response.status == 503:
            raise DaemonError(
                f"The daemon at {self._url} has no robot running. Check its power and cable, and "
                "start it in Reachy Mini's app."
            )
        if response.status == 404:
            raise self._stranger()
        if response.status != 200:
            said = harmless(text[:200].decode(errors="replace"))
            raise DaemonError(f"The daemon at {self._url} refuses {path}: {response.status} {said}")
        try:
            return json.loads(text)
        except ValueError:
            raise self._stranger() from None

    def _stranger(self) -> DaemonError:
        return DaemonError(
            f"What answers at {self._url} is not Reachy Mini's daemon, or is a release other than "
            "1.16. Mend devices.head.reachy_mini."
        )
