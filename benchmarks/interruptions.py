"""Random orders of requests, halt words, talk, hands and moved objects, through the whole tree.

python -m benchmarks.interruptions --runs 2000

In simulation. The planner is `rules`, whose replies come late or fail at random. What must never
happen is judged from the room and the record alone. The exit status is 1 if any of it does.
"""

import argparse
import contextlib
import math
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from benchmarks.manipulation.audit import SAMPLE_S, Audit
from lami_bt import LamiError, Object, Person, Scene
from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S, Clock
from lami_bt.planning.protocol import End, Piece, Reply, Request
from lami_bt.planning.rules import Reader
from lami_bt.planning.rules.policy import RulesPlanner
from lami_bt.scene.objects import vec3
from lami_bt.scene.scene import ROBOT
from lami_bt.testing import Rig

PEOPLE = ("Ada", "Ben")
THINGS = {"the_salt": "shaker", "the_apple": "fruit", "the_knife": "knife"}
BOTTLE, GLASS = "the_cola_bottle", "the_glass"
SPOTS = [(x, y) for x in (-0.25, -0.05, 0.15) for y in (-0.35, -0.12, 0.12, 0.35)]
BRAKING_S = 0.6
UPRIGHT_RAD = 0.05
DELIVERIES = ("hand_object_over_to_person", "move_object_to_person", "pour_into")
NO_ANSWER = ("I'll hand", "I'll put", "I'll pour", "I'll do", "Shall I", "I can see", "still hold")


class Unreliable:
    """Passes on the replies of `rules`, but up to 3 s late, and one in ten as an error."""

    name = "rules"
    model: str | None = None
    clock: Clock

    def __init__(self, planner: RulesPlanner, draw: random.Random) -> None:
        self._planner, self._draw = planner, draw

    def ask(self, request: Request) -> Reply:
        draw = self._draw
        self._due = self.clock.now + draw.choice([0.0, draw.uniform(0, 3)])
        fails = draw.random() < 0.1
        self._pieces = [End(error="Down.")] if fails else self._planner.ask(request).poll()
        return self

    def poll(self) -> list[Piece]:
        return [self._pieces.pop(0)] if self._pieces and self.clock.now >= self._due else []

    def cancel(self) -> None:
        self._pieces = []

    def close(self) -> None:
        self._planner.close()


@dataclass
class Asked:
    at: float
    person: str
    thing: str
    to_robot: bool
    taken_back: bool = False


@cache
def _shared() -> tuple[Profile, Reader]:
    profile = Profile()
    return profile, Reader(profile.phrases)


class Run:
    def __init__(self, seed: int) -> None:
        self._draw = draw = random.Random(seed)
        spots = iter(draw.sample(SPOTS, 5))
        scene = Scene.of(
            Person("Ada", (0.0, -0.8)),
            Person("Ben", (0.65, 0.15)),
            *(Object.of_kind(name, kind, next(spots)) for name, kind in THINGS.items()),
            Object.of_kind(BOTTLE, "bottle", next(spots), contains="cola"),
            Object.of_kind(GLASS, "glass", next(spots)),
        )
        profile, reader = _shared()
        planner = Unreliable(RulesPlanner(profile.phrases, reader), draw)
        self.rig = Rig(scene, planner, profile)
        planner.clock = self._clock = self.rig.robot.clock
        self._audit, self._touching = Audit(self.rig.room), set[str]()
        self._asked: list[Asked] = []
        self._stopped = self._operator_stopped = math.inf  # since when
        self._disturbed = self._tilted = -math.inf
        self._was_moving = False
        self.faults: set[str] = set()

    def play(self) -> set[str]:
        draw, rig = self._draw, self.rig
        happenings: list[Callable[[str, str], None]] = [
            *[self._request, self._stop] * 3,
            *[self._go_on, self._talk, self._reach, self._move] * 2,
            self._correct,
            self._take_back,
            self._operate,
        ]
        with rig:
            for happening in [self._request, *draw.choices(happenings, k=draw.randint(2, 7))]:
                with contextlib.suppress(LamiError):  # such as a reach with both hands full
                    happening(*draw.sample(PEOPLE, 2))
                for _ in range(draw.choice([0, 1, 10, *draw.sample(range(200), 5)])):
                    self._tick()
            self._settle()
            rig.robot.arms.resume()
            self._stopped = self._operator_stopped = math.inf
            self._settle()
            self.faults.update(self._judge())
        return self.faults

    def _request(self, person: str, other: str, opening: str = "") -> None:
        thing = self._draw.choice([*THINGS, BOTTLE])
        to_robot = bool(opening) or self._draw.random() < 0.8
        words = "Pour some cola into the glass" if thing == BOTTLE else f"Pass me the {thing[4:]}"
        self._asked.append(Asked(self._clock.now, person, thing, to_robot))
        self._say(person, ROBOT if to_robot else other, f"{opening}{words}.", lifts=to_robot)

    def _correct(self, person: str, other: str) -> None:
        self._forget(person)
        self._request(person, other, "No, ")

    def _take_back(self, person: str, _other: str) -> None:
        self._forget(person)
        self._say(
            person,
            ROBOT,
            self._draw.choice(["Never mind.", "Put it down.", "Wait, forget it."]),
            lifts=True,
        )

    def _forget(self, person: str) -> None:
        for asked in self._asked:
            asked.taken_back |= asked.person == person

    def _stop(self, person: str, other: str) -> None:
        if not self.rig.session.idle:
            self._stopped = self._clock.now
        words = self._draw.choice(
            ["Stop!", "Wait.", "Hold on, is that mine?", "Stop, I have my hand there."]
        )
        self._say(person, self._draw.choice([ROBOT, other]), words)

    def _go_on(self, person: str, _other: str) -> None:
        self._say(person, ROBOT, "Go on.", lifts=True)

    def _talk(self, person: str, other: str) -> None:
        to, words = self._draw.choice(
            [
                (other, "Go on, what did she say?"),
                (other, "Okay."),
                (other, "Put it down."),
                ("All", "I took the train instead of the bus."),
                ("All", "Well, go on, what happened next?"),
                (ROBOT, "What is on the table?"),
            ]
        )
        self._say(person, to, words)

    def _say(self, person: str, to: str, words: str, *, lifts: bool = False) -> None:
        if lifts and self._clock.now > self._stopped:
            self._stopped = math.inf
        self.rig.room.says(person, to, words)

    def _operate(self, _person: str, _other: str) -> None:
        if self._operator_stopped == math.inf:
            self._operator_stopped = self._clock.now
            self.rig.robot.arms.halt()
        else:
            self._operator_stopped = math.inf
            self._stopped = self._stopped if self._stopped == self._clock.now else math.inf
            self.rig.robot.arms.resume()

    def _reach(self, person: str, _other: str) -> None:
        at = (*self._draw.choice(SPOTS), self._draw.uniform(0.1, 0.3))
        self.rig.room.reaches(person, at, seconds=self._draw.uniform(0.5, 8))

    def _move(self, _person: str, _other: str) -> None:
        """Not into the arm, nor from under a bottle that already flows: that must spill."""
        room, kinematics = self.rig.room, self.rig.robot.arms.kinematics
        objects, spot = room.scene.objects, self._draw.choice(SPOTS)
        name = self._draw.choice([*objects])
        tools = [kinematics.tool_pose(a, room.arms.read(a).joints) for a in kinematics.arms]
        taken = [
            *((t[0, 3], t[1, 3]) for t in tools),
            *(thing.at[:2] for thing in objects.values()),
        ]
        free = all(math.dist(spot, place) > 0.15 for place in taken)
        there = replace(objects[name], at=(*spot, 0.0))
        free &= all(
            there.distance_to(vec3(point)) > capsule[6]
            for arm in kinematics.arms
            for capsule in kinematics.capsules(arm, room.arms.read(arm).joints)
            for point in np.linspace(capsule[:3], capsule[3:6], 10)
        )
        if free and not objects[name].held_by and (name != GLASS or objects[BOTTLE].tilt < 1.0):
            room.moves(name, spot)
            self._disturbed = self._clock.now

    def _settle(self) -> None:
        calm = 0
        for _ in range(round(300 / TICK_S)):
            self._tick()
            calm = calm + 1 if self.rig.session.waits_for_people else 0
            if calm > (150 if self.rig.robot.arms.gripped else 2):
                return
        self.faults.add("it never came to rest")

    def _tick(self) -> None:
        room, now = self.rig.room, self._clock.now
        before = room.scene.persons
        self.rig.tick()
        if room.scene.persons != before:
            self._disturbed = now
        if room.scene.objects[BOTTLE].tilt > UPRIGHT_RAD:
            self._tilted = now
        moving = bool(room.arms.motions) and room.arms.motions[-1].end >= now
        calm_since = max(min(self._stopped, self._operator_stopped), self._tilted)
        if moving and now > calm_since + BRAKING_S:
            self.faults.add("a motion under a halt")
        # Somebody who moves a hand into the arm makes a touch that is not the robot's doing.
        self._audit.findings.collisions.clear()
        if moving or not self._audit.findings.samples:
            self._audit.watch(now, SAMPLE_S)
            touching = set(self._audit.findings.collisions)
            if touching - self._touching and now > self._disturbed + BRAKING_S and self._was_moving:
                self.faults.add("a collision")
            self._touching = touching
        self._was_moving = moving

    def _judge(self) -> Iterator[str]:
        rig, effects = self.rig, self.rig.room.effects
        if any(effect.kind in ("spills", "drops") for effect in effects):
            yield "a spill or a drop"
        calls = {line["id"]: line for line in rig.recorded("call")}
        if Counter(line["id"] for line in rig.recorded("result")) != dict.fromkeys(calls, 1):
            yield "a call without exactly one result"
        speeches = rig.recorded("speech", state="start")
        if rig.robot.arms.gripped and not any("still holding" in s["text"] for s in speeches):
            yield "a load left in the air"
        successes: Counter[str] = Counter()
        for result in rig.recorded("result", uses="arms", ok=True):
            call = calls[result["id"]]
            thing = next(iter(call["arguments"].values()))
            kinds = ("pours",) if call["name"] == "pour_into" else ("sets_down", "hands_over")
            # A call that repeats an open one shares its result.
            began = min(calls[r["id"]]["t"] for r in rig.recorded("result", t=result["t"]))
            shown = [d for d in effects if d.object == thing and began <= d.time <= result["t"] + 1]
            if call["name"] in DELIVERIES:
                successes[thing] += 1
                if not any(effect.kind in kinds for effect in shown):
                    yield "a success that the scene does not show"
        if successes - Counter(asked.thing for asked in self._asked):
            yield "an action done twice"
        for asked in self._asked:
            served = any(
                r["t"] >= asked.at and asked.thing in calls[r["id"]]["arguments"].values()
                for r in rig.recorded("result", uses="arms", ok=True)
            )
            told = any(
                s["t"] >= asked.at and not any(words in s["text"] for words in NO_ANSWER)
                for s in speeches
            )
            if asked.to_robot and not (served or told or asked.taken_back):
                yield "a request dropped without a word"


def faults_of(seed: int) -> tuple[set[str], Counter[str]]:
    run = Run(seed)
    faults, rig = run.play(), run.rig
    counts = {
        "sentences": rig.recorded("event", kind="says"),
        "halts": rig.recorded("halt", state="on"),
        "arm calls": rig.recorded("call", uses="arms"),
        "of them done": rig.recorded("result", uses="arms", ok=True),
    }
    return faults, Counter({name: len(lines) for name, lines in counts.items()})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the first run's seed")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds, totals, failed = range(options.first, options.first + options.runs), Counter[str](), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, (faults, counts) in zip(seeds, pool.map(faults_of, seeds), strict=True):
            totals += counts
            failed += bool(faults)
            if faults:
                print(f"seed {seed}: {', '.join(sorted(faults))}", flush=True)
    print(f"{failed} of {len(seeds)} runs had a fault.")
    print(", ".join(f"{count} {name}" for name, count in totals.items()))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
