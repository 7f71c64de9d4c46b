"""Takes the recordings of push-to-talk, within limits, and answers with what became of each."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from aiohttp import web

from lami_bt.stream import Line

MAX_S, BYTES_PER_S = 20, 32_000  # 16 kHz, 16 bits, one channel
PER_MINUTE = 30
UPLOAD_S, ANSWER_S = 10.0, 30.0


class Recordings:
    def __init__(self, send: Callable[[dict[str, Any]], None], words: Mapping[str, str]) -> None:
        self._send, self._words = send, words
        self._taken_at: deque[float] = deque(maxlen=PER_MINUTE)
        self._answers: dict[str, asyncio.Future[Line]] = {}

    def read(self, line: Line) -> None:
        answer = line["type"] == "answer" and self._answers.get(str(line.get("id")))
        if answer and not answer.done():
            answer.set_result(line)

    async def take(self, request: web.Request) -> web.Response:
        """What is wrong with the request has its own status. The tree's answer comes with 200."""
        is_sound = request.headers.get("Content-Type") == "application/octet-stream"
        if not (is_sound and request.content_length):
            return self._refuse(400, "no_sound")
        if request.content_length > MAX_S * BYTES_PER_S:
            return self._refuse(413, "too_long")
        if len(self._taken_at) == PER_MINUTE and time.monotonic() - self._taken_at[0] < 60:
            return self._refuse(429, "too_many")
        self._taken_at.append(time.monotonic())
        id_ = secrets.token_hex(8)
        self._answers[id_] = asyncio.get_running_loop().create_future()
        try:
            reading = request.content.readexactly(request.content_length)
            sound = await asyncio.wait_for(reading, UPLOAD_S)
            who = {key: request.query.get(key, "") for key in ("speaker", "addressee")}
            self._send({"command": "talk", "id": id_, "sound": sound, **who})
            answer = await asyncio.wait_for(self._answers[id_], ANSWER_S)
            return web.json_response({"ok": answer["ok"], "text": answer["text"]})
        except (asyncio.TimeoutError, asyncio.IncompleteReadError, ConnectionError):
            return self._refuse(408, "no_answer")
        finally:
            del self._answers[id_]

    def _refuse(self, status: int, key: str) -> web.Response:
        text = self._words[f"talk.{key}"].format(seconds=MAX_S, count=PER_MINUTE)
        return web.json_response({"ok": False, "text": text}, status=status)
