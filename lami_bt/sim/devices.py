"""The simulated senses, head and voice."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from lami_bt.clock import Clock
from lami_bt.robot.ports import Observation
from lami_bt.scene.cues import CHARACTERS_PER_S
from lami_bt.scene.events import Utterance
from lami_bt.sim.world import REMEMBERED, World

SHORTEST_SPEECH_S = 0.4


class SimSenses:
    def __init__(self, world: World) -> None:
        self._world = world
        self._heard: list[Utterance] = []
        self.unfinished: list[Utterance] = []  # Most simulated sentences take no time.
        self._last_seen = Observation(world.poses, world.clock.now)
        self._blind_until = 0.0

    def observe(self) -> Observation:
        now = self._world.clock.now
        return self._last_seen if now < self._blind_until else Observation(self._world.poses, now)

    def heard(self) -> list[Utterance]:
        heard, self._heard = self._heard, []
        return heard

    def under_way(self) -> list[Utterance]:
        return self.unfinished

    def overhear(self, utterance: Utterance) -> None:
        self._heard.append(utterance)

    def blind(self, seconds: float) -> None:
        self._last_seen = self.observe()
        self._blind_until = self._world.clock.now + seconds


class SimHead:
    def __init__(self) -> None:
        self.angles_rad: dict[str, float] = {}

    def move(self, angles_rad: Mapping[str, float]) -> None:
        self.angles_rad.update(angles_rad)


@dataclass
class Speech:
    text: str
    start: float
    end: float


class SimVoice:
    """Makes no sound, but takes as long as speaking would. `spoken` is what it has said lately."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.spoken: deque[Speech] = deque(maxlen=REMEMBERED)
        self.failed: str | None = None

    def say(self, text: str) -> None:
        start = self.spoken[-1].end if self.is_speaking() else self._clock.now
        seconds = max(len(text) / CHARACTERS_PER_S, SHORTEST_SPEECH_S)
        self.spoken.append(Speech(text, start, start + seconds))

    def is_speaking(self) -> bool:
        return bool(self.spoken) and self._clock.now < self.spoken[-1].end

    def hush(self) -> None:
        while self.spoken and self.spoken[-1].start > self._clock.now:
            self.spoken.pop()
        if self.is_speaking():
            self.spoken[-1].end = self._clock.now
