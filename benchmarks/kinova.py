"""Random deliveries over ROS, by two Gen3s with the stock names and wrapped joints of ros2_kortex.

Run it as `tests/ros/isolated .venv-ros/bin/python -m benchmarks.kinova`. Each table gets a new tree
node and simulator node, on a stepped clock. The request is spoken, and the planner is `rules`. The
baseline takes joint states as they are reported. It plays only the tables on which a joint crossed
±π, since on the others it is the same program.
"""

import argparse
import math
from collections import Counter
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np

from benchmarks.manipulation.tables import DELIVERIES, LOAD, Case, case
from benchmarks.stepped_ros import GRIPPER, SteppedGraph, kinova
from lami_bt.app.profile import Profile
from lami_bt.motion.worker import InlineMotion, MotionService
from lami_bt.ros.arms import RosArm
from lami_bt.ros.controller_state import ControllerState

REQUESTS = {"hand_over": "Hand me the load.", "set_down": "Put the load near me."}
OBJECTS = 3  # The scene's messages take most of the time.


@dataclass(frozen=True)
class Delivery:
    outcome: str  # delivered, or why not
    crossings: int  # of ±π, by any joint


def deliver(table: Case, profile: Profile, motion: MotionService) -> Delivery:
    """Until the arms are back at rest, or have stopped for good."""
    with SteppedGraph(profile, table.scene, motion) as graph:
        if not graph.run(10, lambda: graph.ready):
            return Delivery("not ready", 0)
        graph.room.act("says", table.person, "the_robot", REQUESTS[table.action])
        arms, rests, crossings = graph.room.arms, profile.kinematics.arms, 0
        turns: np.ndarray = np.zeros(1)
        while graph.now < 8 or (not graph.controller.idle and graph.now < 120):
            graph.step()
            joints = np.concatenate([arms.read(arm).joints for arm in rests])
            before, turns = turns, np.round(joints / math.tau)
            crossings += int((turns != before).sum())
        causes = [line["cause"] for line in graph.recorded("result", ok=False) if "cause" in line]
        home = all(
            np.allclose(arms.read(a).joints, profile.kinematics.rest(a), atol=0.02) for a in rests
        )
        done = any(
            e.object == LOAD and e.kind in ("hands_over", "sets_down") for e in graph.room.effects
        )
        if "tracking_error" in causes or not home:
            return Delivery("tracking error, or not back at rest", crossings)
        return Delivery(causes[0] if causes else "delivered" if done else "not asked to", crossings)


def as_reported(arm: RosArm, reported: np.ndarray) -> None:
    arm._positions = reported


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deliveries", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    profile = kinova(both=True)
    motion = InlineMotion(profile.settings.robot)
    tables = [case(given.seed, n, OBJECTS, DELIVERIES[n % 2]) for n in range(given.deliveries)]
    results = [deliver(table, profile, motion) for table in tables]
    crossing = [table for table, result in zip(tables, results, strict=True) if result.crossings]
    print(
        f"{len(tables)} tables, gripper by {GRIPPER}: {dict(Counter(r.outcome for r in results))}"
    )
    print(
        f"{sum(r.crossings for r in results)} crossings of ±π, on {len(crossing)} tables",
        flush=True,
    )
    with (
        patch.object(RosArm, "_take_joints", as_reported),
        patch.object(ControllerState, "active", True),
    ):
        baseline = Counter(deliver(table, profile, motion).outcome for table in crossing)
    print(f"Baseline, on those {len(crossing)}: {dict(baseline)}")


if __name__ == "__main__":
    main()
