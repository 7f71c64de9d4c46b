"""What `Hearing` and its process tell each other."""

from collections.abc import Mapping
from dataclasses import dataclass

from lami_bt.scene.events import Utterance
from lami_bt.scene.names import name_words
from lami_bt.scene.scene import ROBOT, Scene

MAX_HINTS = 40


@dataclass(frozen=True)
class Seating:
    places: Mapping[str, tuple[float, float]]
    hints: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene) -> "Seating":
        """Places are rounded, so that a person who fidgets sends no messages."""
        places = {n: (round(p.at[0], 1), round(p.at[1], 1)) for n, p in scene.persons.items()}
        people = (" ".join(name_words(name)).title() for name in (ROBOT, *scene.persons))
        things = (" ".join(name_words(o.name)) for o in scene.objects.values() if not o.fixed)
        aliases = (alias for thing in scene.objects.values() for alias in thing.aliases)
        # Whisper knows brands by their capitals.
        drinks = (thing.contains.title() for thing in scene.objects.values() if thing.contains)
        return cls(places, tuple(dict.fromkeys([*people, *drinks, *things, *aliases]))[:MAX_HINTS])


@dataclass(frozen=True)
class RobotSays:
    text: str | None


@dataclass(frozen=True)
class Heard:
    finished: list[Utterance]
    under_way: list[Utterance]
    ended: bool = False  # the file is over
