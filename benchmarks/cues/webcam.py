"""Hands, cues and handovers without depth, beside the same people before a depth camera."""

import argparse
import math
from collections import Counter
from contextlib import closing

import numpy as np

from benchmarks.cues import offers, pointing
from emulators.tracking import FRAME_S, GUESS_M, ModelErrors, PlaceErrors, WebcamTracking
from lami_bt.phrases import Phrases
from lami_bt.scene.events import NEEDS, Utterance
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.narrator import Narrator
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT

GRASPING_M = 0.1  # A hand that is further from what the robot lets go of cannot catch it.


def guessed(trial: pointing.Trial, model: ModelErrors, seed: int) -> tuple[tuple[str, ...], Person]:
    """What comes with "Give me that", and the person as the webcam has them."""
    true = trial.table.with_(trial.true)
    narrator, tracking = Narrator(Phrases.english()), WebcamTracking(true, model, seed)
    for number in range(len(trial.bodies)):
        narrator.watch(seen := tracking.see(true, number * FRAME_S), (), number * FRAME_S)
    pointed = narrator.hear(Utterance(pointing.NAME, "Give me that.", ROBOT)).pointed
    return pointed[-1].names if pointed else (), seen.persons[pointing.NAME]


def handover(seed: int, noise: offers.Noise) -> str:
    with closing(offers.Sitting(seed, noise)) as rig:
        scene = rig.room.scene
        person = rig.draw.choice([*scene.persons.values()])
        name = rig.draw.choice([o for o in scene.standing() if not can_reach(person, o)]).name
        rig.hears(f"{person.name} -> Robot: Hand me {name.replace('_', ' ')}.")
        rig.tick(seconds=1.0)
        held = False
        while not rig.session.idle and rig.robot.clock.now < 60:
            rig.tick(seconds=0.1)
            was, held, now = held, name in rig.robot.arms.gripped, rig.room.scene
            if was and not held and not now.support_of(thing := now.objects[name]):
                gap_m = min(map(thing.distance_to, now.persons[person.name].hands))
                return "taken" if gap_m <= GRASPING_M else "let go too early"
        return "set down" if can_reach(person, rig.room.scene.objects[name]) else "not delivered"


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{key} {count}" for key, count in counts.most_common())


def main(pointings: int, cues: int, handovers: int, first: int) -> None:
    model = ModelErrors.on_photographs()
    print(f"Assumed: the pose model misjudges a hand's distance by {GUESS_M * 100:g} cm")
    seeds = range(first, first + pointings)
    trials = [pointing.trial(seed, model, 0.0) for seed in seeds]
    guesses = [guessed(trial, model, seed) for trial, seed in zip(trials, seeds, strict=True)]
    pairs = list(zip(trials, guesses, strict=True))
    places = PlaceErrors.of([trial.errors for trial in trials if len(trial.errors)])
    misses = np.array([math.dist(t.true.hands[t.hand], p.hands[t.hand]) for t, (_, p) in pairs])
    seats = [math.dist(t.true.at, p.at) for t, (_, p) in pairs]
    print(
        f"Hands are off by {np.median(misses) * 100:.1f} cm (median), {misses.max() * 100:.1f} at "
        f"worst; {np.sum(misses <= guesses[0][1].hand_error_m)} of {pointings} within the margin. "
        f"People's places: {np.median(seats) * 100:.1f} and {max(seats) * 100:.1f} cm\n"
        f"  baseline, with depth: hands {np.linalg.norm(places.lasting[1]) * 100:.1f} cm (rms)"
    )
    ours = Counter(pointing.verdict(names, trial.target) for trial, (names, _) in pairs)
    deep = Counter(pointing.verdict(pointing.by_narrator(t), t.target) for t in trials)
    print(f"Pointing, 15 cm apart: {_listed(ours)}\n  baseline, with depth: {_listed(deep)}")
    for label, noise in (("Webcam", (model, None)), ("Baseline, with depth", (model, places))):
        true = sum((offers.true_cue(seed, noise) for seed in range(first, first + cues)), Counter())
        kinds = ", ".join(f"{k} {true[f'{k} offers']} of {true[f'{k} cues']}" for k in NEEDS)
        print(f"{label}: offers on {kinds}; of another object {true['wrong object']}")
        outcomes = Counter(handover(seed, noise) for seed in range(first, first + handovers))
        print(f"  handovers: {_listed(outcomes)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pointings", type=int, default=45)
    parser.add_argument("--cues", type=int, default=30)
    parser.add_argument("--handovers", type=int, default=12)
    parser.add_argument("--seed", type=int, default=10_000, help="those below 1000 were tuned on")
    given = parser.parse_args()
    main(given.pointings, given.cues, given.handovers, given.seed)
