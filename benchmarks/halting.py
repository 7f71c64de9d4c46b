"""A hand darts into the arm's path. Is the arm at rest before they touch?

In simulation, with scripted calls. A hand hovers over the table. At a random moment, with the arm
moving and 0.3 to 0.45 m away, it sets off at 1 m/s for where the fingers are heading, and then
keeps after them. The baseline plays the same plans without the distance rule.
"""

import argparse
import math
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from unittest.mock import patch

import numpy as np

from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S
from lami_bt.motion.following.bodies import around, separation
from lami_bt.planning.conversation import Call
from lami_bt.robot.ports import Observation
from lami_bt.scene.objects import Array, Object, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.testing import Rig

Step = Callable[[Scene, float], None]

HAND_SPEED_M_S, NEAREST_M, FURTHEST_M = 1.0, 0.3, 0.45
POUR = {"source_container_name": "the_bottle", "target_container_name": "the_glass"}
CALLS = (  # each with about how many seconds it takes
    (Call("hand_object_over_to_person", {"object_name": "the_bottle", "person_name": "Ada"}), 11),
    (Call("move_object_to_person", {"object_name": "the_glass", "person_name": "Ben"}), 6),
    (Call("pour_into", POUR), 16),
    (Call("point_at", {"target_name": "the_glass"}), 3),
)


@dataclass(frozen=True)
class Trial:
    phase: str
    start_gap_m: float
    rested_s: float  # before the touch; zero if the arm still moved
    speed_m_s: float  # of the fingers at the touch


class Intrusion:
    """One action, and one person whose right hand is steered from here."""

    def __init__(self, rig: Rig, person: str) -> None:
        self._rig, self._observe = rig, rig.robot.senses.observe
        self.person = rig.room.scene.persons[person]
        self.tool = self.velocity = np.zeros(3)

    def observe(self) -> Observation:
        seen = self._observe()
        return replace(seen, poses=seen.poses.with_(self.person))

    def hover(self, draw: random.Random) -> float | None:
        """Keep the hand still until the arm moves at the right distance. Returns that."""
        for _ in range(30):
            place = draw.uniform(0.1, 0.45), draw.uniform(-0.3, 0.1), draw.uniform(0.05, 0.35)
            self._put_hand(np.array(self.person.ahead(*place)))
            if NEAREST_M <= self._gap_m() <= FURTHEST_M:
                break
        for tick in range(60):
            moving = self._tick() and np.linalg.norm(self.velocity) > 0.1
            # By then the arm has got over the hand's sudden appearance.
            if tick > 35 and moving and NEAREST_M <= (gap_m := self._gap_m()) <= FURTHEST_M:
                return gap_m
        return None

    def dart(self, start_gap_m: float) -> Trial:
        phase, rested_s = self._rig.recorded("phase")[-1]["name"], 0.0
        while (gap_m := self._gap_m()) > 0:
            hand = np.array(self.person.hands[1])
            aim = self.tool + self.velocity * min(gap_m, 0.2) - hand
            self._put_hand(hand + aim / np.linalg.norm(aim) * HAND_SPEED_M_S * TICK_S)
            rested_s = 0.0 if self._tick() else rested_s + TICK_S
        return Trial(phase, start_gap_m, rested_s, math.hypot(*self.velocity))

    def _put_hand(self, at: Array) -> None:
        self.person = replace(self.person, tracked_hands=(self.person.hands[0], vec3(at)))

    def _arm(self) -> tuple[str, Array]:
        arm = self._rig.recorded("phase")[-1]["arm"]
        return arm, self._rig.room.arms.read(arm).joints

    def _tick(self) -> bool:
        """Whether any joint turned."""
        arms = self._rig.robot.arms
        before = arms.joints()
        self._rig.tick()
        tool = arms.kinematics.tool_pose(*self._arm())[:3, 3]
        self.tool, self.velocity = tool, (tool - self.tool) / TICK_S
        return arms.joints() != before

    def _gap_m(self) -> float:
        """From the robot's arm and load to that hand and its arm."""
        loads = [around(thing, thing.pose) for thing in self._rig.room.scene.held_by(ROBOT)]
        links = np.vstack([self._rig.robot.arms.kinematics.capsules(*self._arm()), *loads])
        parts = [(*p.start, *p.end, p.radius) for p in self.person.body if p.hand == 1]
        return float(separation(links, np.array(parts))[0].min())


def table(draw: random.Random) -> Scene:
    side = draw.choice([-1, 1])
    bottle = draw.uniform(-0.2, 0.15), side * draw.uniform(0.15, 0.45)
    glass = draw.uniform(-0.2, 0.15), -side * draw.uniform(0.05, 0.4)
    return Scene.of(
        Person("Ada", (0.0, -0.8 * side)),
        Person("Ben", (0.65, draw.uniform(-0.2, 0.2))),
        Person("Cem", (0.1, 0.8 * side)),
        Object.of_kind("the_bottle", "bottle", bottle, contains="water"),
        Object.of_kind("the_glass", "glass", glass),
    )


def intrude(rig: Rig, draw: random.Random) -> Trial | None:
    """None if the action ended without offering such a moment."""
    call, seconds = draw.choice(CALLS)
    rig.script.reply(call)
    rig.hears("Ada -> Robot: If you would.")
    rig.tick_until(lambda: rig.recorded("phase") or rig.recorded("result"))
    rig.tick(seconds=draw.uniform(0, seconds))
    while not rig.recorded("result"):
        intrusion = Intrusion(rig, draw.choice(["Ada", "Ben", "Cem"]))
        with patch.object(rig.robot.senses, "observe", intrusion.observe):
            if gap_m := intrusion.hover(draw):
                return intrusion.dart(gap_m)
    return None


def trials(profile: Profile, seed: int, *, rule: bool, step_ms: list[float]) -> Iterator[Trial]:
    draw = random.Random(seed)
    while True:
        with Rig(table(draw), profile=profile) as rig:
            step = rig.robot.arms.step

            def timed(scene: Scene, seen_at: float, rig: Rig = rig, step: Step = step) -> None:
                started = time.thread_time()
                step(scene if rule else replace(scene, persons={}), seen_at)
                if rig.robot.arms.moving:
                    step_ms.append(1000 * (time.thread_time() - started))

            with patch.object(rig.robot.arms, "step", timed):
                if trial := intrude(rig, draw):
                    yield trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moments", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    profile, missed = Profile(), 0
    for name, rule in (("distance rule", True), ("baseline", False)):
        step_ms: list[float] = []
        found = list(
            islice(trials(profile, options.seed, rule=rule, step_ms=step_ms), options.moments)
        )
        rested = [trial.rested_s for trial in found if trial.rested_s]
        print(f"{name}: at rest before the touch in {len(rested)} of {len(found)}")
        print(f"  phases: {dict(Counter(trial.phase for trial in found))}")
        print(f"  median gap at the start: {statistics.median(t.start_gap_m for t in found):.2f} m")
        if rested:
            least, median = min(rested), statistics.median(rested)
            print(f"  at rest for {least:.2f} s (least), {median:.2f} s (median)")
        print(f"  fastest touch: {1000 * max(trial.speed_m_s for trial in found):.0f} mm/s")
        p50, p99 = np.percentile(step_ms, [50, 99])
        print(f"  CPU per step of a moving arm: {p50:.2f} ms (p50), {p99:.2f} ms (p99)")
        missed += rule * (len(found) - len(rested))
    raise SystemExit(1 if missed else 0)


if __name__ == "__main__":
    main()
