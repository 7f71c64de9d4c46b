"""Whether an arm that holds still tells working from taking, when the poses are noisy.

    python benchmarks/holding.py [--trials 60] [--seed 0]

A simulated person works at the object for 20 s, which shakes it by up to 1 cm in any direction, and
then pulls it away. The noise is independent and normal, at 30 frames a second. The baseline is the
rule of a handover, on the same poses: let go once a hand has been on it for 0.3 s.
"""

import argparse
import random
import statistics
from dataclasses import dataclass, replace

from lami_bt.clock import TICK_S
from lami_bt.robot.execution.steps import TAKING_S
from lami_bt.robot.ports import Observation
from lami_bt.scene.kinds import Kind, Vec3
from lami_bt.scene.narrator import touches
from lami_bt.scene.objects import Object, vec3, yawed
from lami_bt.scene.palm import grip_point
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.testing import Rig

SIZES = [(0.24, 0.04, 0.012), (0.088, 0.063, 0.003), (0.04, 0.008, 0.008), (0.06, 0.06, 0.15)]
SEATS = [(0.0, -0.8), (0.65, 0.15), (0.1, 0.8)]
OBJECT_NOISE_M, HAND_NOISE_M, SHAKE_M = 0.003, 0.015, 0.01
FRAME_S, WORK_S = 1 / 30, 20.0


@dataclass
class Trial:
    held: bool = False
    let_go_early: bool = False
    baseline_early: bool = False
    taken_after_s: float | None = None  # from when the hand set off


class NoisyCamera:
    """Takes the place of the simulated senses' `observe`."""

    def __init__(self, rig: Rig, draw: random.Random) -> None:
        self._observe, self._draw = rig.room.senses.observe, draw
        self._frame = self._observe()
        self.shake = (0.0, 0.0, 0.0)

    def __call__(self) -> Observation:
        true = self._observe()
        if int(true.stamp / FRAME_S) > int(self._frame.stamp / FRAME_S):
            part, ada = true.poses.objects["part"], true.poses.persons["Ada"]
            at = vec3([a + b for a, b in zip(part.at, self.shake, strict=True)])
            left, right = (self._noisy(hand, HAND_NOISE_M) for hand in ada.hands)
            seen = replace(part, at=self._noisy(at, OBJECT_NOISE_M))
            poses = true.poses.with_(seen, replace(ada, tracked_hands=(left, right)))
            self._frame = Observation(poses, true.stamp)
        return self._frame

    def _noisy(self, point: Vec3, sigma_m: float) -> Vec3:
        return vec3([self._draw.gauss(value, sigma_m) for value in point])


def play(draw: random.Random) -> Trial:
    at, turn = (draw.uniform(-0.25, 0.15), draw.uniform(-0.35, 0.35)), yawed(draw.uniform(0, 6.3))
    part = Object.of_kind("part", "part", at, rotation=turn, declared=Kind(size=draw.choice(SIZES)))
    trial = Trial()
    with Rig(Scene.of(Person("Ada", draw.choice(SEATS)), part)) as rig:
        room, arms = rig.room, rig.robot.arms
        trial.held = rig.call("hold_object_for_person", object_name="part", person_name="Ada").ok
        if not trial.held:
            return trial
        room.senses.observe = camera = NoisyCamera(rig, draw)  # type: ignore[method-assign]
        room.reaches(
            "Ada", grip_point(room.scene.persons["Ada"], room.scene.objects["part"]), WORK_S
        )
        touched_s = 0.0
        while not room.settled and arms.holds:
            seen = rig.robot.scene
            touching = touches(seen.persons["Ada"], seen.objects["part"])
            touched_s = touched_s + TICK_S if touching else 0.0
            trial.baseline_early |= touched_s >= TAKING_S
            if touching and draw.random() < TICK_S:  # about once a second
                camera.shake = vec3([draw.uniform(-SHAKE_M, SHAKE_M) for _ in range(3)])
            rig.tick()
        camera.shake, trial.let_go_early = (0.0, 0.0, 0.0), not arms.holds
        if arms.holds:
            began = rig.robot.clock.now
            room.holds("Ada", "part")
            rig.tick_until(lambda: room.settled or not arms.holds)
            if room.scene.objects["part"].held_by == "Ada":
                trial.taken_after_s = rig.robot.clock.now - began
    return trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    trials = [play(random.Random(options.seed + number)) for number in range(options.trials)]
    held = [trial for trial in trials if trial.held]
    times = [trial.taken_after_s for trial in held if trial.taken_after_s]
    print(f"held: {len(held)} of {len(trials)}")
    print(f"let go during work: {sum(trial.let_go_early for trial in held)}")
    print(f"  by the rule of a handover: {sum(trial.baseline_early for trial in held)}")
    print(f"taken at the first pull: {len(times)}")
    if times:
        print(f"  median, from when the hand set off: {statistics.median(times):.1f} s")


if __name__ == "__main__":
    main()
