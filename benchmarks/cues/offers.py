"""A proactive robot with the planner `rules`, at a table that it sees with the tracker's errors."""

import itertools
import math
import random
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace

from benchmarks.cues.pointing import seat
from emulators.tracking import FRAME_S, ModelErrors, PlaceErrors, Tracking, WebcamTracking
from lami_bt.errors import LamiError
from lami_bt.robot.ports import Observation
from lami_bt.scene import postures
from lami_bt.scene.cues import DOWN_RAD
from lami_bt.scene.events import NEEDS, Cue
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.objects import Object
from lami_bt.scene.palm import grip_point
from lami_bt.scene.persons import Person
from lami_bt.scene.rays import Ray
from lami_bt.scene.scene import Scene
from lami_bt.testing import Rig

Noise = tuple[ModelErrors, PlaceErrors | None]  # None: a webcam, which guesses the places

THINGS = {"glass": "glass", "cup": "glass", "cola": "bottle", "can": "can", "salt": "shaker"}
THINGS |= {"apple": "fruit", "phone": "phone"}
SMALL_TALK = ("Nice weather today.", "We went to the coast last week.", "That was a long meeting.")
MOVES = (
    *("stretches", "gesticulates", "looks_around", "drinks", "reaches", "holds", "puts_down"),
    *("gives", "pours", "looks_at", "points", "takes"),
)
REPEAT_S = 10.0  # the baseline reports a person's cue no more often


def table(draw: random.Random) -> Scene:
    sides = draw.sample((-1, 0, 1), draw.choice((2, 3)))
    persons = [Person(n, seat(draw, s)) for n, s in zip(("Ada", "Ben", "Cem"), sides, strict=False)]
    cells = list(itertools.product((-0.22, 0.0, 0.22), (-0.42, -0.21, 0.0, 0.21, 0.42)))
    things = [
        Object.of_kind(f"the_{name}", kind, tuple(a + draw.uniform(-0.03, 0.03) for a in cell))
        for (name, kind), cell in zip(THINGS.items(), draw.sample(cells, len(THINGS)), strict=True)
    ]
    scene = Scene.of(*persons, *things)
    return scene.with_(replace(scene.objects["the_cola"], contains="cola", level=0.8))


class Sitting(Rig):
    def __init__(self, seed: int, noise: Noise) -> None:
        self.draw = random.Random(seed)
        super().__init__(table(self.draw), "rules", initiative="proactive", seed=seed)
        model, places = noise
        self._tracking = (
            Tracking(self.room.scene, model, places, seed)
            if places
            else WebcamTracking(self.room.scene, model, seed, lambda: self.robot.arms.gripped)
        )
        self._frame = Observation(self.room.senses.observe().poses, -FRAME_S)
        self._truth = self.room.senses.observe
        self.room.senses.observe = self._observe  # type: ignore[method-assign]
        self.by_one_frame: list[tuple[float, str, Cue]] = []  # the baseline's cues
        self.tick(seconds=1.0)

    @property
    def needs(self) -> list[tuple[str, Cue, str | None]]:
        events = (line for line in self.recorded("event") if line["kind"] in NEEDS)
        return [(line["person"], line["kind"], line.get("object")) for line in events]

    @property
    def offers(self) -> list[tuple[str, Cue, str | None]]:
        spoke = {line["turn"] for line in self.recorded("speech") if "turn" in line}
        turns = (line for line in self.recorded("turn", state="start") if line["turn"] in spoke)
        return [(c["person"], c["kind"], c["object"]) for t in turns if (c := t.get("cue"))]

    def move(self, person: Person, verb: str) -> None:
        """Something ordinary. Raises LamiError or IndexError if it cannot be done just now."""
        room, draw, name = self.room, self.draw, person.name
        scene, seconds = room.scene, draw.uniform(0.8, 4.0)
        other = draw.choice([other for other in scene.persons if other != name])
        held = [thing.name for thing in scene.held_by(name)]
        near = [thing for thing in scene.standing() if can_reach(person, thing)]
        if verb == "gesticulates":
            room.says(name, other, draw.choice(SMALL_TALK))
        if verb in ("stretches", "gesticulates", "looks_around"):
            room.act(verb, name, seconds)
        elif verb == "drinks":
            vessels = (thing for thing in near + scene.held_by(name) if thing.traits.container)
            room.drinks(name, draw.choice([*vessels]).name, seconds)
        elif verb == "reaches":
            x, y, z = grip_point(person, draw.choice(near))
            room.reaches(name, (x, y, z + draw.uniform(0.0, 0.04)), seconds)
        elif verb == "holds" and not held:
            room.holds(name, draw.choice(near).name)
        elif verb in ("holds", "puts_down"):
            room.puts_down(name, draw.choice(held))
        elif verb == "gives":
            room.gives(name, draw.choice(held), other)
        elif verb == "pours":
            source = draw.choice([thing for thing in near if thing.contains])
            room.pours(name, source.name, draw.choice([o for o in near if o.traits.open]).name)
        elif verb == "takes":
            wanted = draw.choice([thing for thing in scene.standing() if thing not in near])
            self.hears(f"{name} -> Robot: Hand me {wanted.name.replace('_', ' ')}.")
        else:
            room.act(verb, name, draw.choice([*scene.objects, other]), seconds)

    def _observe(self) -> Observation:
        truth = self._truth()
        if truth.stamp >= self._frame.stamp + FRAME_S - 0.01:
            self._frame = Observation(self._tracking.see(truth.poses, truth.stamp), truth.stamp)
            for person in self.robot.scene.persons.values():
                lately = [c[1:] for c in self.by_one_frame if c[0] > truth.stamp - REPEAT_S]
                cue = in_one_frame(self.robot.scene, person)
                if cue and (person.name, cue) not in lately:
                    self.by_one_frame.append((truth.stamp, person.name, cue))
        return self._frame


def in_one_frame(scene: Scene, person: Person) -> Cue | None:
    """The baseline: the same thresholds on each frame alone, with no time and no context."""
    if any(o.traits.open and o.at[2] > postures.RAISED_M for o in scene.held_by(person.name)):
        return "holds_up"
    far_m = postures.STRAINING_SHARE * person.reach
    low = (hand for hand in person.hands if hand[2] <= postures.STRAINING_HEIGHT_M)
    if any(math.dist(person.at, hand[:2]) >= far_m for hand in low):
        return "strains"
    lowered = person.looks_at and Ray(person.head, person.looks_at).pitch <= DOWN_RAD
    return "searches" if lowered else None


def true_cue(seed: int, noise: Noise) -> Counter[str]:
    kind = NEEDS[seed % len(NEEDS)]
    with closing(Sitting(seed, noise)) as rig:
        scene, draw = rig.room.scene, rig.draw
        person, thing = draw.choice(
            [
                (person, thing)
                for person, thing in itertools.product(scene.persons.values(), scene.standing())
                if (thing.traits.open if kind == "holds_up" else not can_reach(person, thing))
            ]
        )
        target = [] if kind == "searches" else [thing.name]
        rig.sees(kind, person.name, *target, seconds=draw.uniform(1.5, 4.0))
        rig.settle()
        rig.tick(seconds=3.0)
        offers = [about for *cue, about in rig.offers if cue == [person.name, kind]]
        found = {
            "cues": 1,
            f"{kind} cues": 1,
            "offers": bool(offers),
            f"{kind} offers": bool(offers),
            "wrong object": bool(offers and target and offers[0] != thing.name),
            "offered again": len(rig.offers) > 1,
            "baseline": any(cue[1:] == (person.name, kind) for cue in rig.by_one_frame),
        }
        return Counter(found)


def ordinary(seed: int, noise: Noise, seconds: float) -> Counter[str]:
    """Everybody does one thing after another, and none of them needs help."""
    with closing(Sitting(seed, noise)) as rig:
        moves, due = 0, dict.fromkeys(rig.room.scene.persons, 0.0)
        while (now := rig.robot.clock.now) < seconds:
            for name in (name for name, time in due.items() if time <= now):
                verb = rig.draw.choice(MOVES)
                with suppress(LamiError, IndexError):
                    if verb != "takes" or (rig.session.idle and rig.draw.random() < 0.5):
                        rig.move(rig.room.scene.persons[name], verb)
                        moves, due[name] = moves + 1, now + rig.draw.uniform(5.0, 12.0)
            rig.tick(seconds=0.2)
        found = {"moves": moves, "needs": len(rig.needs), "offers": len(rig.offers)}
        handed = len(rig.recorded("offer", state="start"))
        return Counter(found | {"handovers": handed, "baseline": len(rig.by_one_frame)})
