"""The arms on seeded random tables with 3 to 12 objects: `python -m benchmarks.manipulation`.

In simulation, with no language model. Each table has one arm action, and none is left out. The
action is planned by the real planner and by a plain baseline, then played through the arm leaves,
the follower and the simulated arms, under an audit. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter
from functools import partial

import numpy as np

from benchmarks.manipulation.baseline import plain
from benchmarks.manipulation.execution import Execution
from benchmarks.manipulation.report import Row, printed, share
from benchmarks.manipulation.speed import Stopwatch, Timed, impossible
from benchmarks.manipulation.tables import ACTIONS, DELIVERIES, Case, case
from benchmarks.manipulation.workspace import within_workspace
from lami_bt.app.profile import Profile
from lami_bt.motion.plan import Failure, Plan


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["planning", "execution"], help="one half of it")
    options = parser.parse_args()
    if options.tables < len(ACTIONS):
        parser.error(f"--tables must be at least {len(ACTIONS)}, one for each action.")
    cases = [case(options.seed, number) for number in range(options.tables)]
    watch, few = Stopwatch(), max(options.tables // 25, 2)
    missed = False
    parts = [
        partial(_planning, watch, cases),
        partial(_impossible, watch, options.seed, few),
        partial(_scaling, watch, options.seed, 2 * few),
        partial(_execution, cases),
    ]
    for part in {"planning": parts[:-1], "execution": parts[-1:]}.get(options.only, parts):
        missed = printed(part()) or missed
    return int(missed)


def _planning(watch: Stopwatch, cases: list[Case]) -> list[Row]:
    ours, theirs, others = [], [], []
    for task in cases:
        if task.action not in DELIVERIES:
            others.append(watch.plan(task))
            continue
        ours.append(watch.plan(task))
        with plain():
            theirs.append(watch.plan(task))
    median, p95 = np.percentile([t.wall_s for t in ours], [50, 95])
    ratio = _median_cpu_s(theirs) / _median_cpu_s(ours)
    return [
        (f"planning {len(ours)} deliveries", _times(ours), bool(median <= 0.15 and p95 <= 1.0)),
        ("the plain baseline", _times(theirs), None),
        ("faster than the baseline (median CPU time)", f"{ratio:.1f} times", ratio >= 3),
        (f"planning the {len(others)} other actions", _times(others), None),
    ]


def _impossible(watch: Stopwatch, seed: int, tables: int) -> list[Row]:
    asked = [
        (watch.plan(task), cause) for n in range(tables) for task, cause in impossible(seed, n)
    ]
    true = sum(isinstance(t.answer, Failure) and t.answer.cause == cause for t, cause in asked)
    slowest = max(t.wall_s for t, _ in asked)
    return [
        (
            f"answering {len(asked)} impossible requests",
            _times([t for t, _ in asked]),
            slowest <= 2,
        ),
        ("with the cause that was built in", str(true), true == len(asked)),
    ]


def _scaling(watch: Stopwatch, seed: int, tables: int) -> list[Row]:
    few, many = (
        [watch.plan(case(seed, n, count, DELIVERIES[n % 2])) for n in range(tables)]
        for count in (10, 100)
    )
    ratio = _median_cpu_s(many) / _median_cpu_s(few)
    return [
        (f"{tables} deliveries among 10 objects", _times(few), None),
        (f"{tables} deliveries among 100 objects", _times(many), None),
        ("100 objects against 10 (median CPU time)", f"{ratio:.1f} times", ratio <= 10),
    ]


def _execution(cases: list[Case]) -> list[Row]:
    profile, played = Profile(None), []
    for number, task in enumerate(cases):
        result = Execution(task, profile).run()
        played.append((task, result))
        faults = result.findings.faults
        if faults or not result.done:
            where = "" if within_workspace(task) else " outside the workspace"
            outcome = "done" if result.done else f"failed: {result.cause}"
            print(f"table {number}, {task.action}{where}, {outcome}", *faults, sep="; ", flush=True)
        if (number + 1) % 50 == 0:
            print(f"{number + 1} tables played", file=sys.stderr, flush=True)
    inside = [result for task, result in played if within_workspace(task)]
    results = [result for _, result in played]
    causes = Counter(result.cause for result in results if not result.done)
    seconds = [r.delivery_s for task, r in played if task.action in DELIVERIES and r.delivery_s]
    rows: list[Row] = [
        (
            "done, within the workspace",
            share(inside),
            sum(r.done for r in inside) >= 0.98 * len(inside),
        ),
        *((f"  {a}", share([r for t, r in played if t.action == a]), None) for a in ACTIONS),
        ("done, of all tables", share(results), None),
        ("a blocker was moved first", str(sum(r.blockers > 0 for r in results)), None),
        ("ended with both arms at rest", str(sum(r.at_rest for r in results)), None),
        ("causes of failure", str(dict(causes)), None not in causes),
        (
            "delivery, first motion to release (median)",
            f"{np.median(seconds):.1f} s",
            bool(np.median(seconds) <= 12),
        ),
        ("samples audited", f"{sum(r.findings.samples for r in results):,}", None),
    ]
    for kind in ("collisions", "violations", "spills"):
        count = sum(len(getattr(result.findings, kind)) for result in results)
        rows.append((kind, str(count), count == 0))
    brushed = sum(bool(result.findings.brushes) for result in results)
    return [*rows, ("a person drew the load against the open gripper", str(brushed), None)]


def _median_cpu_s(times: list[Timed]) -> float:
    return float(np.median([timed.cpu_s for timed in times]))


def _times(times: list[Timed]) -> str:
    wall, cpu = (
        "/".join(f"{1000 * s:.0f}" for s in np.percentile(seconds, [50, 95, 100]))
        for seconds in ([t.wall_s for t in times], [t.cpu_s for t in times])
    )
    plans = sum(isinstance(timed.answer, Plan) for timed in times)
    return f"median/p95/max {wall} ms ({cpu} of CPU), {plans} plans"


if __name__ == "__main__":
    sys.exit(main())
