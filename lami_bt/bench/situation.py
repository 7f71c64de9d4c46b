"""A situation: a scene, what people say in it, and what the robot should then do."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from lami_bt.scenario.file import Expectation
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import Scene

Due = Literal["nothing", "words", "help"]


@dataclass(frozen=True)
class Exchange:
    """What is said in one go, and the right answers to it."""

    said: tuple[Utterance, ...]
    due: Due
    right: tuple[Expectation, ...]  # any one of them
    may_move: frozenset[str] = frozenset()
    for_whom: str | None = None
    asks_back: bool = False  # the robot's words must be a question, unless it brings the help
    consent: Utterance | None = None  # is said if the robot only speaks, which may be an offer


@dataclass(frozen=True)
class Situation:
    name: str  # such as busy-3. It does not depend on how many situations there are.
    kind: str
    variant: str
    scene: Scene
    holding: tuple[tuple[str, str], ...]  # who picks up what, before anything is said
    exchanges: tuple[Exchange, ...]

    def as_scenario(self) -> dict[str, Any]:
        """The content of a scenario file that plays it again, with the first right answers."""
        objects = {
            thing.name: {
                "kind": thing.kind,
                "at": thing.at[:2],
                "size": thing.size,
                "yaw": round(math.degrees(thing.yaw), 3),
                **({"color": thing.color} if thing.color else {}),
                **({"contains": thing.contains, "level": thing.level} if thing.contains else {}),
            }
            for thing in self.scene.objects.values()
        }
        persons = {name: {"at": person.at} for name, person in self.scene.persons.items()}
        script: list[dict[str, Any]] = [{"holds": {who: what}} for who, what in self.holding]
        for exchange in self.exchanges:
            first, *rest = map(as_line, exchange.said)
            script += [{"say": first}, *({"say": line, "after": 0} for line in rest)]
            script[-1]["expect"] = exchange.right[0].model_dump(exclude_defaults=True)
        return {"format": 1, "scene": {"persons": persons, "objects": objects}, "script": script}


def as_line(said: Utterance) -> str:
    return f"{said.speaker} -> {said.addressee}: {said.words}"
