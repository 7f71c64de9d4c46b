"""The Senses port, fed by the topic `scene` and by what is heard."""

from collections import deque

from rclpy.serialization import deserialize_message

from lami_bt.app.profile import Profile
from lami_bt.clock import Clock
from lami_bt.errors import LamiError
from lami_bt.robot.ports import Observation
from lami_bt.ros import scene_message, topics
from lami_bt.ros.hearing import MAX_UNHEARD, RosHearing
from lami_bt.ros.host import Host
from lami_bt.ros.pulse import Heartbeat
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import Scene

MAX_SCENE_BYTES = 1 << 20


class RosSight:
    """A scene that cannot be read counts as none, so the arms hold."""

    def __init__(self, host: Host, profile: Profile, clock: Clock) -> None:
        self._host = host
        self.heartbeat = Heartbeat("scene", clock, profile.settings.safety.stale_s)
        self.poses = profile.settings.robot.in_scene(Scene())
        self._bytes = b""
        topics.SCENE.subscribe(host.node, self._see, raw=True)

    def _see(self, data: bytes) -> None:
        try:
            if len(data) > MAX_SCENE_BYTES:
                raise LamiError(f"The message is larger than {MAX_SCENE_BYTES >> 20} MiB.")
            if data != self._bytes:
                message = deserialize_message(data, topics.SCENE.type)
                self.poses, self._bytes = scene_message.decode(message, self.poses), data
        except LamiError as error:
            self._host.warn(topics.SCENE.name, str(error))
        else:
            self.heartbeat.beat()


class RosSenses:
    def __init__(self, host: Host, profile: Profile, clock: Clock) -> None:
        self.sight, self.hearing = RosSight(host, profile, clock), RosHearing(host, clock)
        self._typed: deque[Utterance] = deque(maxlen=MAX_UNHEARD)

    def observe(self) -> Observation:
        return Observation(self.sight.poses, self.sight.heartbeat.last_at or 0.0)

    def heard(self) -> list[Utterance]:
        heard = [*self._typed, *self.hearing.heard(self.sight.poses)]
        self._typed.clear()
        return heard

    def under_way(self) -> list[Utterance]:
        return self.hearing.under_way(self.sight.poses)

    def overhear(self, utterance: Utterance) -> None:
        self._typed.append(utterance)
