"""What the tree tells the rest of the graph: its stream, its thoughts, and its state."""

import json

from std_msgs.msg import Bool, String

from lami_bt.app.controller import Controller
from lami_bt.ros import topics
from lami_bt.ros.host import Host
from lami_bt.stream import Line

STATUS_EVERY_S = 0.5


class Outputs:
    def __init__(self, host: Host) -> None:
        node = host.node
        self._stream = topics.STREAM.publisher(node)
        self._thoughts = topics.THOUGHTS.publisher(node)
        self._events = topics.EVENTS.publisher(node)
        self._status = topics.STATUS.publisher(node)
        self._gripped = topics.GRIPPED.publisher(node)
        self._moving = topics.MOVING.publisher(node)
        self._state, self._status_at = ("", "", False), 0.0
        self._lines: list[Line] = []

    def read(self, line: Line) -> None:
        self._lines.append(line)

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        for line in lines:
            self._publish(line)

    def _publish(self, line: Line) -> None:
        self._stream.publish(String(data=json.dumps(line, default=str)))
        if line["type"] == "event":
            self._events.publish(_text(line["text"]))
        elif line.get("thought"):
            self._thoughts.publish(_text(line["thought"]))

    def report(self, controller: Controller) -> None:
        state = "idle" if controller.idle else "waiting" if controller.waits_for_people else "busy"
        state += " halted" if controller.halted else ""
        gripped = "\n".join(controller.robot.arms.gripped)
        moving, now = not controller.robot.arms.at_rest, controller.clock.now
        if (state, gripped, moving) != self._state or now >= self._status_at:
            self._state, self._status_at = (state, gripped, moving), now + STATUS_EVERY_S
            self._status.publish(String(data=state))
            self._gripped.publish(String(data=gripped))
            self._moving.publish(Bool(data=moving))


def _text(text: str) -> String:
    return String(data=text.encode(errors="replace").decode().replace("\0", " "))
