"""Seconds from a sentence until the person has what they asked for: `python -m benchmarks.pace`.

Through the whole tree with the `rules` planner, in simulated time. The real time of every motion
plan in between is added. Each row is played on one fixed table (the demo's for the pour) and on
seeded random ones, where the asker cannot reach what they ask for.

The least time is that of a point which starts at the nearer tool and moves in straight lines, with
no acceleration and no obstacles, as fast as the distance rule allows that point: to the object, and
on to the edge of the asker's reach or to above the glass. To that come the fingers closing, and
either the simulated person's quickest taking or the wrist's tilt and the flow. Speech counts only
where the robot has to explain itself first.
"""

import argparse
import math
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np

from benchmarks.manipulation.tables import laid_table
from lami_bt.app.profile import Profile
from lami_bt.motion.actions.retreat import PLAY_M
from lami_bt.motion.following.bodies import separation
from lami_bt.motion.following.speed_limit import passing_speeds
from lami_bt.motion.kinematics import Kinematics
from lami_bt.motion.plan import Failure, MotionRequest, Plan
from lami_bt.motion.planner import MotionPlanner
from lami_bt.planning.rules import RulesPlanner
from lami_bt.robot.execution.steps import TAKING_S
from lami_bt.scene.objects import FLOW_M3_S, POURING_TILT_RAD, Array, Object, pourable_m3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.sim.gripper import FINGER_SPEED_M_S
from lami_bt.sim.handling import REACTION_S
from lami_bt.sim.hands import HAND_SPEED_M_S
from lami_bt.testing import Rig

SALT, PEPPER, PHONE = "the_salt_shaker", "the_pepper_shaker", "the_phone"
COLA, GLASS = "the_cola_bottle", "the_red_glass"
PEOPLE = Person("Ada", (0.0, -0.8)), Person("Ben", (0.65, 0.15))
SALT_TABLE = Scene.of(
    *PEOPLE,
    Object.of_kind(SALT, "shaker", (0.15, 0.4)),
    Object.of_kind(PEPPER, "shaker", (0.25, 0.25)),
    Object.of_kind(PHONE, "phone", (0.3, 0.1)),
)
DEMO_TABLE = Scene.of(
    *PEOPLE,
    Object.of_kind(GLASS, "glass", (0.25, 0.0), color="red"),
    Object.of_kind("the_blue_glass", "glass", (-0.2, 0.45), color="blue"),
    Object.of_kind(COLA, "bottle", (0.1, 0.25), contains="cola"),
    Object.of_kind(PHONE, "phone", (0.3, 0.4)),
)
PATIENCE_S = 90.0
GRIPPING_S = PLAY_M / FINGER_SPEED_M_S


@dataclass(frozen=True)
class Timing:
    seconds: float
    least_s: float


class Trial:
    """One row on one table. Each raises AssertionError if what it waits for never comes."""

    def __init__(self, rig: Rig, profile: Profile) -> None:
        self._rig, self._room, self._safety = rig, rig.room, profile.settings.safety
        self._kinematics = Kinematics(profile.settings.robot)

    def asked(self) -> Timing:
        least_s = self._least_s(SALT)
        return Timing(self._until("Ada -> Robot: Pass the salt.", self._has(SALT)), least_s)

    def overheard(self) -> Timing:
        self._occupy_ben()
        least_s = self._least_s(SALT)
        seconds = self._until("Ada -> Ben: Pass the salt, please.", self._has(SALT))
        return Timing(seconds, self._explaining_s() + least_s)

    def second(self) -> Timing:
        self._begin("carry")
        least_s = self._least_s(SALT, PEPPER) - GRIPPING_S
        return Timing(self._until("Ada -> Robot: And the pepper too.", self._has(PEPPER)), least_s)

    def corrected(self) -> Timing:
        self._begin("reach")
        self._rig.tick(seconds=1.0)
        least_s = self._least_s(PEPPER)
        return Timing(self._until("Ada -> Robot: No, the pepper.", self._has(PEPPER)), least_s)

    def answered(self) -> Timing:
        self._begin("carry")
        said = len(self._rig.recorded("speech"))
        question = "Ada -> Robot: Where is the phone?"
        return Timing(self._until(question, lambda: self._rig.recorded("speech")[said:]), 0.0)

    def poured(self) -> Timing:
        self._room.gives("Ben", GLASS, "Ada")
        self._rig.settle()
        self._occupy_ben()
        cola, glass = (self._room.scene.objects[name] for name in (COLA, GLASS))
        least_s = min(self._way_s(tool, cola.centre, glass.top) for tool in self._tools())
        wrist_rad_s = self._kinematics.limits(self._kinematics.arms[0]).speed[-1]
        least_s += GRIPPING_S + POURING_TILT_RAD / wrist_rad_s
        least_s += pourable_m3(cola, glass) / FLOW_M3_S

        def full() -> bool:
            objects = self._room.scene.objects
            return objects[GLASS].level > 0.65 and objects[COLA].tilt < POURING_TILT_RAD

        seconds = self._until("Ada -> Ben: Can you pour some cola into my glass?", full)
        return Timing(seconds, self._explaining_s() + least_s)

    def _occupy_ben(self) -> None:
        self._room.holds("Ben", PHONE)
        self._rig.settle()

    def _begin(self, phase: str) -> None:
        self._until("Ada -> Robot: Pass the salt.", lambda: self._rig.recorded("phase", name=phase))

    def _has(self, name: str) -> Callable[[], bool]:
        return lambda: self._room.scene.objects[name].held_by == "Ada"

    def _until(self, sentence: str, holds: Callable[[], object]) -> float:
        began, plan, planning_s = self._rig.robot.clock.now, MotionPlanner.plan, []

        def timed(planner: MotionPlanner, request: MotionRequest) -> Plan | Failure:
            answer = plan(planner, request)
            planning_s.append(answer.planning_seconds)
            return answer

        with patch.object(MotionPlanner, "plan", timed):
            self._rig.hears(sentence)
            self._rig.tick_until(holds, seconds=PATIENCE_S)
        return self._rig.robot.clock.now - began + sum(planning_s)

    def _explaining_s(self) -> float:
        speech = self._room.voice.spoken[0]
        return speech.end - speech.start

    def _tools(self) -> list[Array]:
        read, kinematics = self._room.arms.read, self._kinematics
        return [kinematics.tool_pose(arm, read(arm).joints)[:3, 3] for arm in kinematics.arms]

    def _least_s(self, *names: str) -> float:
        """To hand these to Ada one after another, with one arm moving at a time."""
        scene, tools, seconds = self._room.scene, self._tools(), 0.0
        ada = scene.persons["Ada"]
        for name in names:
            at = np.array(scene.objects[name].centre)
            seat = np.array([*ada.at, at[2]])
            meeting = seat + (at - seat) * min(ada.reach / math.dist(at, seat), 1.0)
            hand_m = min(math.dist(hand, meeting) for hand in ada.hands)
            seconds += min(self._way_s(tool, at, meeting) for tool in tools) + GRIPPING_S
            seconds += REACTION_S[0] + hand_m / HAND_SPEED_M_S + TAKING_S
            tools.append(meeting)
        return seconds

    def _way_s(self, *corners: Array | tuple[float, ...]) -> float:
        points = np.linspace(np.array(corners[:-1]), np.array(corners[1:]), 50, axis=1)
        points = points.reshape(-1, 3)
        persons = self._room.scene.persons.values()
        bodies = np.array([(*b.start, *b.end, b.radius) for p in persons for b in p.body])
        gaps = separation(np.hstack([points, points, np.zeros((len(points), 1))]), bodies)[0]
        speeds = passing_speeds(gaps.min(axis=1), self._safety)
        speeds = np.maximum(speeds, self._safety.meeting_speed_m_s)
        return float((np.linalg.norm(np.diff(points, axis=0), axis=1) / speeds[1:]).sum())


ROWS = (  # with the goal in seconds, and the fixed table
    ("Asked directly", Trial.asked, 7.5, SALT_TABLE),
    ("Overheard, explained first", Trial.overheard, 11.0, SALT_TABLE),
    ("A second object, asked for during the carry", Trial.second, 15.0, SALT_TABLE),
    ("Corrected during the reach", Trial.corrected, 9.0, SALT_TABLE),
    ("First word of an answer, asked during the carry", Trial.answered, 0.5, SALT_TABLE),
    ("The pour, until the glass is full", Trial.poured, 18.0, DEMO_TABLE),
)


def play(row: Callable[[Trial], Timing], scene: Scene, profile: Profile) -> Timing | None:
    with Rig(scene, RulesPlanner(profile.phrases), profile) as rig:
        try:
            return row(Trial(rig, profile))
        except AssertionError:
            return None


def random_table(seed: int, number: int, like: Scene) -> Scene:
    wanted = [thing for thing in like.objects.values() if thing.name in (SALT, PEPPER, COLA)]
    others = [thing for thing in like.objects.values() if thing not in wanted]
    return laid_table(seed, number, wanted, others)


def medians(timings: list[Timing | None]) -> Timing:
    """What never came counts as endless."""
    least = [timing.least_s for timing in timings if timing] or [math.nan]
    seconds = (timing.seconds if timing else math.inf for timing in timings)
    return Timing(statistics.median(seconds), statistics.median(least))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.tables < 1:
        parser.error("--tables must be at least 1.")
    profile, missed = Profile(), False
    print(f"{'':55}{'goal':>5}{'fixed (least)':>16}{'random (least)':>17}  done")
    for name, row, goal_s, table in ROWS:
        tables = (random_table(options.seed, n, table) for n in range(options.tables))
        timings = [play(row, scene, profile) for scene in tables]
        both = medians([play(row, table, profile)]), medians(timings)
        met = all(timing.seconds <= goal_s for timing in both)
        figures = "".join(f"{t.seconds:9.1f} ({t.least_s:4.1f})" for t in both)
        done = f"{sum(timing is not None for timing in timings)} of {len(timings)}"
        print(f"{'met' if met else 'MISSED':7}{name:48}{goal_s:5.1f}{figures}   {done}", flush=True)
        missed = missed or not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
