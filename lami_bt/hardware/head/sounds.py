"""Who spoke, by the direction from which a row of microphones in the head has heard a voice."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lami_bt.scene.events import SOMEBODY, Utterance
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.scene import Scene

SEAT_RAD = math.radians(21)  # to either side of a person
AS_NEAR_RAD = math.radians(6)  # A direction that fits two persons this alike tells nothing.
LEAD_S = 0.4  # A voice has sounded for this long when it is reported as under way.
MAX_SOUNDS = 1000


@dataclass(frozen=True)
class SoundDirection:
    """A row of microphones knows only the angle to its own axis, and so not ahead from behind."""

    pan_rad: float  # of the head, at that moment
    from_left_rad: float  # 0 is the head's left, and π its right

    @classmethod
    def of(cls, source: Vec3, head: Vec3, pan_rad: float) -> "SoundDirection":
        leftwards = (source[1] - head[1]) * math.cos(pan_rad)
        leftwards -= (source[0] - head[0]) * math.sin(pan_rad)
        return cls(pan_rad, math.acos(leftwards / (math.dist(source, head) + 1e-9)))

    def person(self, scene: Scene) -> str | None:
        """None if nobody sits there, or more than one."""
        places = ((name, scene.locate(name)) for name in scene.persons)
        offs = sorted(
            (abs(self.of(at, scene.robot_head, self.pan_rad).from_left_rad - self.from_left_rad), n)
            for n, at in places
            if at
        )
        if not offs or offs[0][0] > SEAT_RAD:
            return None
        return None if offs[1:] and offs[1][0] - offs[0][0] < AS_NEAR_RAD else offs[0][1]


class SpeakerFinder:
    """Names the speakers that the microphone could not. Without sounds it changes nothing."""

    def __init__(self) -> None:
        self._votes: deque[tuple[float, str | None]] = deque(maxlen=MAX_SOUNDS)
        self._began: list[float] = []  # of each sentence under way

    def add(self, sound: SoundDirection, scene: Scene, now: float) -> None:
        self._votes.append((now, sound.person(scene)))

    def name(
        self, finished: Sequence[Utterance], under_way: Sequence[Utterance], now: float
    ) -> tuple[list[Utterance], list[Utterance]]:
        """Call it with every poll. A sentence has the sounds from its start to the next one's."""
        sentences = [*finished, *under_way]
        # The oldest of those that have vanished were noise.
        began = self._began[max(len(self._began) - len(sentences), 0) :]
        began += [now - LEAD_S] * (len(sentences) - len(began))
        named = [
            replace(said, speaker=self._most_heard(start, end))
            if said.speaker == SOMEBODY
            else said
            for said, start, end in zip(sentences, began, [*began[1:], math.inf], strict=False)
        ]
        self._began = began[len(finished) :]
        return named[: len(finished)], named[len(finished) :]

    def _most_heard(self, start: float, end: float) -> str:
        """It takes a majority, so that a voice from the door is given to nobody at the table."""
        votes = [name for at, name in self._votes if start <= at < end]
        return next((n for n in set(votes) if n and 2 * votes.count(n) > len(votes)), SOMEBODY)
