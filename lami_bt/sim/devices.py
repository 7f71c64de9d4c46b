"""The simulated senses, head and voice."""

from collections.abc import Mapping

from lami_bt.clock import Clock
from lami_bt.robot.ports import Observation
from lami_bt.scene.events import Utterance
from lami_bt.sim.stage import Stage

CHARACTERS_PER_S = 15.0  # about 160 words a minute
SHORTEST_SPEECH_S = 0.4


class SimSenses:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._heard: list[Utterance] = []
        self._last_seen = Observation(stage.poses, stage.clock.now)
        self._blind_until = 0.0

    def observe(self) -> Observation:
        now = self._stage.clock.now
        return self._last_seen if now < self._blind_until else Observation(self._stage.poses, now)

    def heard(self) -> list[Utterance]:
        heard, self._heard = self._heard, []
        return heard

    def overhear(self, utterance: Utterance) -> None:
        self._heard.append(utterance)

    def blind(self, seconds: float) -> None:
        self._last_seen = self.observe()
        self._blind_until = self._stage.clock.now + seconds


class SimHead:
    def __init__(self) -> None:
        self.angles_rad: dict[str, float] = {}

    def move(self, angles_rad: Mapping[str, float]) -> None:
        self.angles_rad.update(angles_rad)


class SimVoice:
    """Makes no sound, but takes as long as speaking would."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until = 0.0

    def say(self, text: str) -> None:
        seconds = max(len(text) / CHARACTERS_PER_S, SHORTEST_SPEECH_S)
        self._until = max(self._until, self._clock.now) + seconds

    def is_speaking(self) -> bool:
        return self._clock.now < self._until

    def hush(self) -> None:
        self._until = self._clock.now
