"""Whom a sentence is for: a name called out, else whom the speaker faces, else everyone."""

import math
import re

from lami_bt.scene.names import name_words
from lami_bt.scene.scene import ALL, ROBOT, Scene

FACING_RAD = math.radians(20)


def addressee(scene: Scene, speaker: str, words: str, greetings: list[str]) -> str:
    listeners = [name for name in (*scene.persons, ROBOT) if name != speaker]
    return _called(words, listeners, greetings) or _faced(scene, speaker, listeners) or ALL


def _called(words: str, listeners: list[str], greetings: list[str]) -> str | None:
    """A name that opens the sentence or stands between commas; not the one in "give it to Ada"."""
    clauses = [
        tuple(word for word in name_words(clause) if word not in greetings)
        for clause in re.split(r"[,.!?;:]", words)
    ]
    for name in listeners:
        called = name_words(name)
        rest = clauses[0][len(called) :]
        spoken_of = rest[:1] and rest[0] in ("s", "is", "has", "was", "wants", "needs", "and")
        if called in clauses or (clauses[0][: len(called)] == called and not spoken_of):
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
