"""Pointing and offers of help, with the pose noise of the camera's emulator."""

import argparse
import math
from collections import Counter

import numpy as np

from benchmarks.cues import offers, pointing
from emulators.tracking import ModelErrors, PlaceErrors
from lami_bt.scene.events import NEEDS

SLOPPY_DEG = 1.0
SITTING_S = 150.0


def point(seeds: range, model: ModelErrors, aim_deg: float) -> PlaceErrors:
    trials = [pointing.trial(seed, model, math.radians(aim_deg)) for seed in seeds]
    print(f"Pointing at objects 15 cm apart, {len(trials)} times, aim off by {aim_deg:g}° per axis")
    for label, choose in (("narrator", pointing.by_narrator), ("baseline", pointing.by_last_frame)):
        counts = Counter(pointing.verdict(choose(trial), trial.target) for trial in trials)
        shares = (f"{key} {counts[key] / len(trials):.1%}" for key in ("right", "asks", "wrong"))
        print(f"  {label}: {', '.join(shares)}", flush=True)
    return PlaceErrors.of([trial.errors for trial in trials if len(trial.errors)])


def main(pointings: int, cues: int, minutes: float, first: int) -> None:
    model = ModelErrors.on_photographs()
    print(
        f"The pose model on photographs: joints tremble by {model.joint_m * 1000:.1f} mm; "
        f"the head's direction is off by {math.degrees(model.facing_rad):.1f}°, and trembles by "
        f"{math.degrees(model.trembling_rad):.1f}°"
    )
    places = point(range(first, first + pointings), model, 0.0)
    for label, errors in (("are off", places.lasting), ("tremble", places.trembling)):
        eyes, hand = np.linalg.norm(errors, axis=1) * 1000
        print(
            f"  Through the rendered depth, eyes and hand {label} by {eyes:.0f} and {hand:.0f} mm"
        )
    point(range(first, first + pointings // 3), model, SLOPPY_DEG)

    noise = model, places
    true = sum((offers.true_cue(seed, noise) for seed in range(first, first + cues)), Counter())
    kinds = ", ".join(f"{k} {true[f'{k} offers']} of {true[f'{k} cues']}" for k in NEEDS)
    print(f"True cues: offers on {true['offers']} of {cues} ({kinds})")
    print(f"  of another object {true['wrong object']}, more than once {true['offered again']}")
    print(f"  baseline, single frames: {true['baseline']} noticed", flush=True)

    seeds = range(first, first + math.ceil(minutes * 60 / SITTING_S))
    false = sum((offers.ordinary(seed, noise, SITTING_S) for seed in seeds), Counter())
    print(
        f"Ordinary movement, {len(seeds) * SITTING_S / 60:g} minutes ({false['moves']} movements, "
        f"{false['handovers']} handovers): {false['offers']} offers, {false['needs']} needs seen"
    )
    print(f"  baseline, single frames: {false['baseline']} needs seen")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pointings", type=int, default=300)
    parser.add_argument("--cues", type=int, default=150)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--seed", type=int, default=10_000, help="the rules were tuned below 1000")
    given = parser.parse_args()
    main(given.pointings, given.cues, given.minutes, given.seed)
