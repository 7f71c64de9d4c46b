"""The thought screen on a computer of its own, fed by the topic `stream`."""

import json
from collections import deque
from contextlib import closing
from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from lami_bt.console.address import DEFAULT_PORT, listen
from lami_bt.console.commands import setup_line
from lami_bt.console.link import Link
from lami_bt.diagnostics import tolerated
from lami_bt.ros import topics
from lami_bt.ros.host import Host

PERIOD_S = 0.05
MAX_WAITING = 50

_SERVICES = {"halt": "halt", "go_on": "resume", "put_down": "put_down"}


def run(host: Host) -> None:
    profile = host.profile()
    port = host.parameter("port", DEFAULT_PORT + 1)
    listener, address = listen(host.parameter("host", "") or None, port)
    clients = {name: host.node.create_client(Trigger, to) for name, to in _SERVICES.items()}
    commands: deque[dict[str, Any]] = deque(maxlen=MAX_WAITING)
    link = Link(
        listener,
        address,
        profile.layers.profile,
        profile.phrases,
        commands.append,
        host.log.warning,
    )

    def show(message: String) -> None:
        with tolerated(ValueError, KeyError, TypeError, RecursionError):  # Anyone may publish here.
            link.send(json.loads(message.data))
        link.flush()

    def step() -> None:
        while commands:
            command = commands.popleft()
            client = clients.get(str(command.get("command")))
            if client and client.service_is_ready():
                client.call_async(Trigger.Request())
            else:
                text = profile.phrases("contact.no_tree" if client else "contact.only_shows")
                link.send({"type": "answer", "id": command.get("id"), "ok": False, "text": text})
        link.flush()

    with closing(link):
        link.send(setup_line(profile))
        topics.STREAM.subscribe(host.node, show)
        host.log.info(f"The thought screen is at {address.url('/screen')}")
        host.every(PERIOD_S, step)
