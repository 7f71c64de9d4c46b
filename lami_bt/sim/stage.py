"""The true state of the room, which the simulated people, arms and liquids all change."""

from collections import deque
from dataclasses import replace

from lami_bt.clock import Clock
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.sim.deeds import DeedKind, Effect

REMEMBERED = 100  # deeds, speeches and motions each: far more than one step of a scenario has


class World:
    """`scene` is the truth. `poses` is what sensors could tell of it: no holders, no pouring."""

    def __init__(self, scene: Scene, clock: Clock) -> None:
        self.clock = clock
        self.scene = self.poses = scene
        self.effects: deque[Effect] = deque(maxlen=REMEMBERED)
        self.put(*scene.objects.values(), *scene.persons.values())

    def put(self, *things: Object | Person) -> None:
        self.scene = self.scene.with_(*things)
        self.poses = self.poses.with_(*map(_as_sensed, things))

    def remove(self, name: str) -> None:
        self.scene, self.poses = self.scene.without(name), self.poses.without(name)

    def note(self, kind: DeedKind, thing: str, target: str | None = None) -> None:
        self.effects.append(Effect(self.clock.now, kind, thing, target, self.scene))


def _as_sensed(thing: Object | Person) -> Object | Person:
    if isinstance(thing, Object):
        return replace(thing, held_by=None) if thing.held_by else thing
    return replace(thing, pouring=None) if thing.pouring else thing
