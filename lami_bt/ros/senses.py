"""The Senses port, fed by the topics `scene` and `speech`."""

from collections import deque

from rclpy.serialization import deserialize_message
from std_msgs.msg import String

from lami_bt.app.profile import Profile
from lami_bt.clock import Clock
from lami_bt.errors import LamiError
from lami_bt.robot.ports import Observation
from lami_bt.ros import scene_message, topics
from lami_bt.ros.host import Host
from lami_bt.ros.pulse import Pulse
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import ALL, Scene
from lami_bt.sim.lines import parse_line

MAX_SCENE_BYTES = 1 << 20
MAX_UNHEARD = 50
SOMEBODY = "Somebody"


class RosSenses:
    """A scene that cannot be read counts as none, so the arms hold."""

    def __init__(self, host: Host, profile: Profile, clock: Clock) -> None:
        self._host = host
        self.pulse = Pulse("scene", clock, profile.settings.safety.stale_s)
        self._poses = profile.settings.robot.in_scene(Scene())
        self._bytes = b""
        self._heard: deque[Utterance] = deque(maxlen=MAX_UNHEARD)
        self._lines: deque[str] = deque(maxlen=MAX_UNHEARD)
        topics.SCENE.subscribe(host.node, self._see, raw=True)
        topics.SPEECH.subscribe(host.node, self._hear)

    def observe(self) -> Observation:
        return Observation(self._poses, self.pulse.last_at or 0.0)

    def heard(self) -> list[Utterance]:
        heard = [*self._heard, *filter(None, map(self._read, self._lines))]
        self._heard.clear()
        self._lines.clear()
        return heard

    def forget_speech(self) -> None:
        """What was said before the robot was ready must not set it going long after."""
        if self._lines:
            self._host.warn(topics.SPEECH.name, "Dropped what was said before the robot was ready.")
        self._lines.clear()

    def overhear(self, utterance: Utterance) -> None:
        self._heard.append(utterance)

    def _see(self, data: bytes) -> None:
        try:
            if len(data) > MAX_SCENE_BYTES:
                raise LamiError(f"The message is larger than {MAX_SCENE_BYTES >> 20} MiB.")
            if data != self._bytes:
                message = deserialize_message(data, topics.SCENE.type)
                self._poses, self._bytes = scene_message.decode(message, self._poses), data
        except LamiError as error:
            self._host.warn(topics.SCENE.name, str(error))
        else:
            self.pulse.beat()

    def _hear(self, message: String) -> None:
        self._lines.append(message.data)

    def _read(self, line: str) -> Utterance | None:
        """Words from somebody who is not in the scene still count: they may be "stop"."""
        try:
            return parse_line(line, self._poses)
        except LamiError as error:
            self._host.warn(topics.SPEECH.name, str(error))
        words = " ".join(line[-200:].rpartition(":")[2].split())
        return Utterance(SOMEBODY, words, ALL) if words and words.isprintable() else None
