"""The console's process. Batches of lines come in, and commands go out."""

import asyncio
import json
import logging
import os
import sys
from pathlib import Path
from typing import Any

from aiohttp import web

from lami_bt.child import Parent
from lami_bt.console.address import Address
from lami_bt.console.server.hub import Hub
from lami_bt.console.server.recordings import Recordings
from lami_bt.console.server.scene import SceneProxy
from lami_bt.console.server.site import create_site

LAST_WORDS_S = 0.1


def serve(parent: Parent, address: Address, profile: Path | None, words: dict[str, Any]) -> None:
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # It would log a bad request's token.
    sys.setswitchinterval(0.001)  # The 3D view's threads must not keep a halt waiting.

    async def run() -> None:
        assert parent.listener
        scene = SceneProxy(profile, parent.send)
        hub, recordings = Hub(parent.send, scene, words), Recordings(parent.send, words)
        runner = web.AppRunner(create_site(address, words, hub, scene, recordings))
        await runner.setup()
        await web.SockSite(runner, parent.listener).start()
        while batch := await asyncio.to_thread(parent.next):
            for row in batch:
                line = json.loads(row, parse_constant=lambda _: None)  # Browsers refuse NaN.
                hub.publish(line)
                recordings.read(line)
        await asyncio.sleep(LAST_WORDS_S if hub.watched else 0)
        os._exit(0)  # Nothing here is worth waiting for.

    asyncio.run(run())
