"""The console's process. Lines come in on its input, and commands go out on its output."""

import asyncio
import json
import logging
import os
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from aiohttp import web

from lami_bt.console.address import Address
from lami_bt.console.link import MAX_LINE_BYTES
from lami_bt.console.server.hub import Hub
from lami_bt.console.server.scene import SceneProxy
from lami_bt.console.server.site import create_site

LAST_WORDS_S = 0.1


def main() -> None:
    # Whatever a library prints must get neither into the commands nor onto the terminal.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    logging.disable()  # A malformed request would be logged with its token.
    sys.setswitchinterval(0.001)  # The 3D view's threads must not keep a halt waiting.
    asyncio.run(_serve(output))


async def _serve(output: BinaryIO) -> None:
    lock = threading.Lock()

    def send(command: dict[str, Any]) -> None:
        with lock, suppress(OSError):
            output.write(json.dumps(command).encode() + b"\n")
            output.flush()

    lines = asyncio.StreamReader(limit=MAX_LINE_BYTES)
    loop = asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    if (row := await lines.readline()).endswith(b"\n"):
        opening = json.loads(row)
        scene = SceneProxy(opening["profile"] and Path(opening["profile"]), send)
        hub = Hub(send, scene)
        address = Address(opening["host"], opening["port"], opening["token"])
        runner = web.AppRunner(create_site(address, opening["words"], hub, scene))
        await runner.setup()
        await web.SockSite(runner, socket.socket(fileno=opening["listener"])).start()
        while (row := await lines.readline()).endswith(b"\n"):
            hub.publish(json.loads(row, parse_constant=lambda _: None))  # A browser refuses NaN.
        await asyncio.sleep(LAST_WORDS_S if hub.watched else 0)
    os._exit(0)  # The input closes however the parent ends. Nothing here is worth waiting for.
