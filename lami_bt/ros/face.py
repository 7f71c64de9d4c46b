"""The Head and Voice ports over ROS."""

from collections.abc import Mapping

from sensor_msgs.msg import JointState
from std_msgs.msg import Bool, String

from lami_bt.clock import Clock
from lami_bt.ros import topics
from lami_bt.ros.heartbeat import Heartbeat
from lami_bt.ros.host import Host
from lami_bt.ros.topics import Outlet

SILENT_S = 1.0
STARTS_WITHIN_S = 2.0  # a voice that has not begun by then is not going to


class RosHead:
    def __init__(self, host: Host, clock: Clock) -> None:
        self.heartbeat = Heartbeat("head", clock, SILENT_S)
        self._publisher = topics.HEAD_COMMAND.publisher(host.node)
        topics.HEAD_STATE.subscribe(host.node, self.heartbeat.beat, raw=True)

    def move(self, angles_rad: Mapping[str, float]) -> None:
        self._publisher.publish(JointState(name=[*angles_rad], position=[*angles_rad.values()]))


class RosVoice:
    def __init__(self, host: Host, clock: Clock) -> None:
        self.heartbeat, self._clock = Heartbeat("voice", clock, SILENT_S), clock
        self._outlet = Outlet(host.node, topics.SAY)
        self._speaking = False
        self._starts_by = 0.0
        self._failed: str | None = None
        topics.SPEAKING.subscribe(host.node, self._take)
        topics.UNSAID.subscribe(host.node, self._take_failure)

    @property
    def failed(self) -> str | None:
        return "The voice's node is silent." if self.heartbeat.lost else self._failed

    @property
    def ready(self) -> bool:
        return self._outlet.heard and self.heartbeat.last_at is not None and not self.heartbeat.lost

    def say(self, text: str) -> None:
        """What a voice that is gone cannot say now, it must not say later."""
        self._failed = None
        if not self.failed:
            self._outlet.publish(String(data=text.encode(errors="replace").decode()))
            self._starts_by = self._clock.now + STARTS_WITHIN_S

    def is_speaking(self) -> bool:
        return not self.heartbeat.lost and (self._speaking or self._clock.now < self._starts_by)

    def hush(self) -> None:
        self._outlet.publish(String(data=""))
        self._speaking, self._starts_by = False, 0.0

    def _take_failure(self, message: String) -> None:
        self._failed, self._starts_by = message.data[:300], 0.0

    def _take(self, message: Bool) -> None:
        self.heartbeat.beat()
        self._speaking = message.data
        if message.data:
            self._starts_by = 0.0
