"""What the tree hears: the topics `speech`, `speech/partial` and `microphone/listening`."""

from collections import deque

from std_msgs.msg import String

from lami_bt.clock import Clock
from lami_bt.errors import LamiError
from lami_bt.ros import topics
from lami_bt.ros.host import Host
from lami_bt.ros.pulse import Heartbeat
from lami_bt.scene.events import SOMEBODY, Utterance
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, Scene
from lami_bt.sim.lines import MAX_LINE_CHARACTERS, parse_line

MAX_UNHEARD = 50
SILENT_S = 1.0
PARTIAL_LASTS_S = 0.6
OVERTAKEN_S = 0.2  # The two topics keep no order between them.

_UNPLACED = Scene.of(Person(SOMEBODY, (0.0, 0.0)))


class RosHearing:
    def __init__(self, host: Host, clock: Clock) -> None:
        self._host, self._clock = host, clock
        self.heartbeat = Heartbeat("microphone", clock, SILENT_S)
        self._lines: deque[str] = deque(maxlen=MAX_UNHEARD)
        self._partial_lines: deque[str] = deque(maxlen=MAX_UNHEARD)
        self._partials: dict[str, tuple[float, Utterance]] = {}
        self._finished_at: dict[str, float] = {}
        topics.SPEECH.subscribe(host.node, self._hear)
        topics.PARTIAL_SPEECH.subscribe(host.node, self._hear_partly)
        topics.LISTENING.subscribe(host.node, self.heartbeat.beat, raw=True)

    def heard(self, scene: Scene) -> list[Utterance]:
        heard = [said for line in self._lines if (said := self._read(line, scene))]
        self._lines.clear()
        self._finished_at |= dict.fromkeys((said.speaker for said in heard), self._clock.now)
        return heard

    def under_way(self, scene: Scene) -> list[Utterance]:
        now = self._clock.now
        while self._partial_lines:
            name, _, words = self._partial_lines.popleft().partition(":")
            speaker = name if name in scene.persons else SOMEBODY
            self._partials[speaker] = now, Utterance(speaker, words.strip())
        self._finished_at = {s: at for s, at in self._finished_at.items() if now - at < OVERTAKEN_S}
        self._partials = {
            speaker: (at, said)
            for speaker, (at, said) in self._partials.items()
            if now - at < PARTIAL_LASTS_S and speaker not in self._finished_at
        }
        return [said for _, said in self._partials.values()]

    def forget(self) -> None:
        """What was said before the robot was ready must not set it going long after."""
        if self._lines:
            self._host.warn(topics.SPEECH.name, "Dropped what was said before the robot was ready.")
        self._lines.clear()
        self._partial_lines.clear()

    def _hear(self, message: String) -> None:
        self._lines.append(message.data)

    def _hear_partly(self, message: String) -> None:
        self._partial_lines.append(message.data[:MAX_LINE_CHARACTERS])

    def _read(self, line: str, scene: Scene) -> Utterance | None:
        """Words from somebody who is not in the scene still count: they may be "stop"."""
        try:
            return parse_line(line, _UNPLACED if line.startswith(f"{SOMEBODY}:") else scene)
        except LamiError as error:
            self._host.warn(topics.SPEECH.name, str(error))
        words = " ".join(line[-200:].rpartition(":")[2].split())
        return Utterance(SOMEBODY, words, ALL) if words and words.isprintable() else None
