"""Whom a sentence is for: a name called out, else whom the speaker faces, else everyone."""

import math
import re
from itertools import dropwhile

from lami_bt.phrases import Phrases
from lami_bt.scene.names import name_words, plain_set, plain_words
from lami_bt.scene.scene import ALL, ROBOT, Scene

FACING_RAD = math.radians(20)


def addressee(scene: Scene, speaker: str, words: str, phrases: Phrases) -> str:
    listeners = [name for name in (*scene.persons, ROBOT) if name != speaker]
    return _called(words, listeners, phrases) or _faced(scene, speaker, listeners) or ALL


def _called(words: str, listeners: list[str], phrases: Phrases) -> str | None:
    """A name that opens the sentence or stands between commas; not the one in "give it to Ada"."""
    greetings, spoken_of = (plain_set(phrases.words(key)) for key in ("greetings", "spoken_of"))
    calls = [(name_words(name), name) for name in sorted(listeners, key=len, reverse=True)]
    calls += [(name_words(word), ROBOT) for word in phrases.words("robot_names")]
    for index, clause in enumerate(re.split(r"[,.!?;:]", words)):
        said = tuple(dropwhile(greetings.__contains__, plain_words(clause)))
        for called, name in calls:
            rest = said[len(called) :]
            alone = all(word in greetings for word in rest)
            if said[: len(called)] == called and (
                alone or (index == 0 and rest[0] not in spoken_of)
            ):
                return name
    return None


def _faced(scene: Scene, speaker: str, listeners: list[str]) -> str | None:
    person = scene.persons.get(speaker)
    if person is None or person.looks_at is None:
        return None

    def bearing(point: tuple[float, ...]) -> float:
        return math.atan2(point[1] - person.at[1], point[0] - person.at[0])

    facing = bearing(person.looks_at)
    turns = {
        name: abs(math.remainder(bearing(place) - facing, math.tau))
        for name in listeners
        if (place := scene.locate(name))
    }
    nearest = min(turns, key=turns.__getitem__)
    return nearest if turns[nearest] <= FACING_RAD else None
