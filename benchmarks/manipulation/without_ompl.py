"""Our RRT-Connect against OMPL's: `python -m benchmarks.manipulation.without_ompl`.

Both plan the same seeded random tables in one run, and the times are CPU time. Few tables need a
sampled path, so those are also counted apart, and then every move is made to need one. The exit
status is 1 if ours takes more than three times as long.
"""

import argparse
import sys
from collections.abc import Callable
from unittest.mock import Mock, patch

import numpy as np

from benchmarks.manipulation.report import Row, printed
from benchmarks.manipulation.speed import Stopwatch, Timed
from benchmarks.manipulation.tables import Case, case
from lami_bt.motion.paths import leg, sampling
from lami_bt.motion.paths.ompl_planner import OmplPlanner
from lami_bt.motion.paths.rrt_connect import RrtConnect
from lami_bt.motion.plan import Move, Plan

MOST_RATIO = 3.0
Pair = tuple[Timed, Timed]  # with OMPL, and without


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.tables < 5:
        parser.error("--tables must be at least 5.")
    cases = [case(options.seed, number) for number in range(options.tables)]
    watch = Stopwatch()
    pairs, needed = [], []
    for task in cases:
        with patch.object(leg, "sampled", Mock(wraps=sampling.sampled)) as sampled:
            pairs.append(_both(watch, task))
        if sampled.called:
            needed.append(pairs[-1])
    with patch.multiple(leg, direct=lambda *_: None, lifted=lambda *_: None):
        forced = [_both(watch, task) for task in cases[: options.tables // 5]]
    groups = {"tables": pairs, "tables that need sampling": needed, "with no simple ways": forced}
    return int(printed([row for name, group in groups.items() for row in _rows(name, group)]))


def _both(watch: Stopwatch, task: Case) -> Pair:
    with patch.object(sampling, "PLANNER", OmplPlanner):
        theirs = watch.plan(task)
    with patch.object(sampling, "PLANNER", RrtConnect):
        return theirs, watch.plan(task)


def _rows(name: str, pairs: list[Pair]) -> list[Row]:
    if not pairs:
        return [(f"0 {name}", "", None)]
    theirs, ours = np.array([[timed.cpu_s for timed in pair] for pair in pairs]).T
    rows: list[Row] = [(f"{len(pairs)} {name}", "with OMPL, without", None)]
    averages: dict[str, Callable[..., float]] = {"median": np.median, "mean": np.mean}
    for label, average in averages.items():
        one, other = average(theirs), average(ours)
        figure = f"{1000 * one:.0f} ms, {1000 * other:.0f} ms: {other / one:.2f} times"
        rows.append((f"  planning ({label})", figure, bool(other <= MOST_RATIO * one)))
    moving = np.array([[_moving_s(timed) for timed in pair] for pair in pairs])
    planned = np.isfinite(moving)
    rows.append(("  plans found", "{}, {}".format(*planned.sum(axis=0)), None))
    if (both := planned.all(axis=1)).any():
        seconds = "{:.1f} s, {:.1f} s".format(*moving[both].mean(axis=0))
        rows.append(("  the arms move for (mean, where both plan)", seconds, None))
    return rows


def _moving_s(timed: Timed) -> float:
    if not isinstance(timed.answer, Plan):
        return np.inf
    moves = (step for step in timed.answer.steps if isinstance(step, Move))
    return sum(float(move.trajectory.times[-1]) for move in moves)


if __name__ == "__main__":
    sys.exit(main())
