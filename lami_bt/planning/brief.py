"""The few current facts that let one reply decide. It stays short however full the table is."""

import math
from collections.abc import Sequence

from lami_bt.planning import facts
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, Scene

MAX_OBJECTS = 10
EARLIER_WEIGHT = 0.3


def brief(robot: Robot, speech: Sequence[Event], earlier: str) -> str:
    """`earlier` is the talk before, which "it" or "the other one" may refer to."""
    scene = robot.scene
    names = [thing.name for thing in _relevant(scene, speech, earlier)]
    lines = [robot.phrases("brief.heading"), facts.objects(robot, names)]
    involved = {name for event in speech for name in (event.person, event.addressee)}
    for person in scene.persons:
        matters = person in involved or ALL in involved
        lines.append(facts.situation(robot, person, names if matters else []))
    if len(names) < len(scene.objects):
        lines.append(robot.phrases("brief.more", count=len(scene.objects) - len(names)))
    return "\n".join(lines)


def _relevant(scene: Scene, speech: Sequence[Event], earlier: str) -> list[Object]:
    """What was mentioned, then what is held, then what is closest to the speaker."""
    things = list(scene.objects.values())
    if len(things) <= MAX_OBJECTS:
        return things
    now, before = _stems(" ".join(event.words for event in speech)), _stems(earlier)
    labels = {
        o.name: _stems(" ".join((o.name, o.kind, o.color or "", o.contains or "", *o.aliases)))
        for o in things
    }
    # A word that fits few objects says more than one that fits many.
    fits = {word: sum(word in label for label in labels.values()) for word in now | before}
    speaker = scene.locate(speech[-1].person) or (0.0, 0.0, 0.0)

    def rank(thing: Object) -> tuple[float, bool, float]:
        said_now, said_before = (
            sum(1 / fits[word] for word in words & labels[thing.name]) for words in (now, before)
        )
        return (
            -said_now - EARLIER_WEIGHT * said_before,
            thing.held_by is None,
            math.dist(speaker, thing.at),
        )

    return sorted(things, key=rank)[:MAX_OBJECTS]


def _stems(text: str) -> set[str]:
    return {word.rstrip("es") or word for word in name_words(text)}
