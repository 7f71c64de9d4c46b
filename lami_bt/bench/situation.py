"""A situation: a scene, what people say in it, and what the robot should then do."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from lami_bt.planning.protocol import Initiative
from lami_bt.scenario.expect import Expectation
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import ROBOT, Scene

Due = Literal["nothing", "words", "help"]
Step = dict[str, Any]  # as in a scenario file


@dataclass(frozen=True)
class Exchange:
    """What is said or acted out in one go, and the right answers to it."""

    said: tuple[Utterance, ...]
    due: Due
    right: tuple[Expectation, ...]  # any one of them
    may_move: frozenset[str] = frozenset()
    for_whom: str | None = None
    asks_back: bool = False  # the robot's words must be a question, unless it brings the help
    consent: Utterance | None = None  # is said if the robot only speaks, which may be an offer
    acted: tuple[Step, ...] = ()  # The words are said meanwhile.

    @property
    def steps(self) -> list[Step]:
        lines: list[Step] = [{"say": as_line(said)} for said in self.said]
        first, *rest = list(self.acted) + lines
        return [dict(first), *(step | {"after": 0} for step in rest)]


@dataclass(frozen=True)
class Situation:
    name: str  # such as busy-3. It does not depend on how many situations there are.
    kind: str
    variant: str
    scene: Scene
    holding: tuple[tuple[str, str], ...]  # who picks up what, before anything is said
    exchanges: tuple[Exchange, ...]

    def at_level(self, initiative: Initiative) -> "Situation":
        """If the first exchange starts no turn at this level, silence is right, and it ends."""
        first = self.exchanges[0]
        addressed = any(said.addressee == ROBOT for said in first.said)
        if addressed or initiative == "proactive" or (first.said and initiative == "attentive"):
            return self
        silent = Exchange(first.said, "nothing", (Expectation(silent=True),), acted=first.acted)
        return replace(self, exchanges=(silent,))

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
            script += exchange.steps
            script[-1]["expect"] = exchange.right[0].model_dump(exclude_defaults=True)
        kinds = {
            o.kind: o.declared.declaration() for o in self.scene.objects.values() if o.declared
        }
        scene = {**({"kinds": kinds} if kinds else {}), "persons": persons, "objects": objects}
        return {"format": 1, "scene": scene, "script": script}


def as_line(said: Utterance) -> str:
    return f"{said.speaker} -> {said.addressee}: {said.words}"
