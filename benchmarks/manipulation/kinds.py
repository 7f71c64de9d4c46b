"""Deliveries of small, flat and long things: `python -m benchmarks.manipulation.kinds`.

Each table has declared kinds and one delivery, which is played under the audit. The slower plain
baseline plays the first tables too. Whether the gripper can make a delivery is decided apart from
both planners. Then come requests among 100 objects. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter

from benchmarks.manipulation import declared, tables
from benchmarks.manipulation.baseline import plain
from benchmarks.manipulation.execution import Execution, Result
from benchmarks.manipulation.feasibility import obstacle
from benchmarks.manipulation.report import Row, printed, share
from benchmarks.manipulation.speed import Stopwatch
from lami_bt.app.profile import Profile
from lami_bt.motion.plan import Plan

# What the robot may say of each obstacle. Having found no plan is never untrue.
_TRUE_CAUSES = {
    None: ("blocked", "covered", "no_free_spot"),
    "too wide": ("too_wide",),
    "too thin": ("too_thin",),
    "too far": ("out_of_reach", "covered", "blocked"),
    "wedged": ("blocked", "covered"),
    "no room": ("blocked", "covered", "no_grip"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--crowded", type=int, default=40, help="requests among 100 objects")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--baseline", type=int, default=50, help="tables that it plays too")
    options = parser.parse_args()
    missed = printed(_deliveries(options.seed, options.tables, options.baseline))
    return int(printed(_crowded(options.seed, options.crowded)) or missed)


def _deliveries(seed: int, count: int, baseline: int) -> list[Row]:
    profile, theirs = Profile(None), []
    played: list[tuple[str, str | None, Result]] = []
    for number in range(count):
        layout, task = declared.case(seed, number)
        why_not, result = obstacle(task), Execution(task, profile).run()
        played.append((layout, why_not, result))
        if number < baseline and why_not is None:
            with plain():
                theirs.append(Execution(task, profile).run())
        faults = result.findings.faults
        if faults or not (result.done or why_not) or _untrue(why_not, result):
            outcome = "done" if result.done else f"failed: {result.cause}"
            what = f"table {number}, {layout}, {task.action}, {why_not or 'possible'}, {outcome}"
            print(what, *faults, sep="; ", flush=True)
        if (number + 1) % 50 == 0:
            print(f"{number + 1} tables played", file=sys.stderr, flush=True)
    possible = [(layout, result) for layout, why_not, result in played if why_not is None]
    ours = [result for _, result in possible]
    others = Counter(f"{w}: {'done' if r.done else r.cause}" for _, w, r in played if w)
    blockers = Counter(result.blockers for result in ours if result.done and result.blockers)
    untrue = sum(_untrue(why_not, result) for _, why_not, result in played)
    faults_found = sum(len(result.findings.faults) for _, _, result in played)
    done = sum(result.done for result in ours)
    return [
        ("done, of those that the gripper can make", share(ours), done >= 0.95 * len(ours)),
        *((f"  {a}", share([r for b, r in possible if a == b]), None) for a in declared.LAYOUTS),
        ("the plain baseline, on the first tables", share(theirs), None),
        ("the real planner, on those", share(ours[: len(theirs)]), None),
        ("done, by the number of blockers moved first", str(dict(sorted(blockers.items()))), None),
        ("the others, and what the robot did or said", str(dict(sorted(others.items()))), None),
        ("untrue causes", str(untrue), untrue == 0),
        ("collisions, limit violations, drops and tilts", str(faults_found), faults_found == 0),
        ("samples audited", f"{sum(r.findings.samples for _, _, r in played):,}", None),
    ]


def _untrue(why_not: str | None, result: Result) -> bool:
    return not result.done and result.cause not in ("no_path", *_TRUE_CAUSES[why_not])


def _crowded(seed: int, count: int) -> list[Row]:
    """A plan counts only if it needs nothing moved first."""
    watch = Stopwatch()
    tasks = [tables.case(seed, n, 100, tables.DELIVERIES[n % 2]) for n in range(count)]

    def plans() -> int:
        return sum(isinstance(watch.plan(task).answer, Plan) for task in tasks)

    ours = plans()
    with plain():
        theirs = plans()
    return [
        ("plans among 100 objects", f"{ours} of {count}", ours >= 0.95 * count),
        ("the plain baseline", f"{theirs} of {count}", None),
    ]


if __name__ == "__main__":
    sys.exit(main())
