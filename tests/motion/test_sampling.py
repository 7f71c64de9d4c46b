"""Both sampling planners on the real collision check, and the product without OMPL."""

import itertools
import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from benchmarks.manipulation.execution import Execution
from benchmarks.manipulation.tables import case
from lami_bt.app.profile import Profile
from lami_bt.files.folders import builtin
from lami_bt.motion.paths import leg, sampling
from lami_bt.motion.paths.rrt_connect import RrtConnect
from lami_bt.motion.plan import Move


class Wall:
    """A query in the plane. The wall at x = 0 has a door above `door`."""

    start, end = np.array([-2.0, 0.0]), np.array([2.0, 0.0])
    lower, upper = np.array([-3.0, -3.0]), np.array([3.0, 3.0])

    def __init__(self, door):
        self.door, self.checks = door, 0

    def out_of_work(self):
        return self.checks > 2000

    def state_is_free(self, point):
        return self.edge_is_free(point, point)

    def edge_is_free(self, one, other):
        self.checks += 1
        x, y = np.linspace(one, other, 400).T
        return not ((np.abs(x) < 0.2) & (y < self.door)).any()


@pytest.fixture
def only_our_sampler(monkeypatch):
    monkeypatch.setattr(sampling, "PLANNER", RrtConnect)
    for simple_way in ("direct", "lifted"):
        monkeypatch.setattr(leg, simple_way, lambda *_: None)


@pytest.mark.parametrize("seed", range(5))
def test_a_path_goes_through_the_door_and_is_shortened(seed):
    wall = Wall(door=2.0)
    planner = RrtConnect(wall, seed)
    assert planner.solve()
    planner.shorten()
    corners = np.array(planner.corners)
    assert np.array_equal(corners[[0, -1]], [wall.start, wall.end])
    wall.door -= 0.02  # Between two checks, an edge may clip a corner.
    assert all(wall.edge_is_free(*edge) for edge in itertools.pairwise(corners))
    shortest = 2 * np.hypot(1.8, 2.0) + 0.4
    assert np.linalg.norm(np.diff(corners, axis=0), axis=1).sum() < 1.15 * shortest


def test_the_search_gives_up_when_its_work_is_done_and_at_once_for_an_end_in_collision():
    closed, buried = Wall(door=9.0), Wall(door=2.0)
    buried.end = np.zeros(2)
    assert not RrtConnect(closed, 0).solve() and closed.checks < 2020
    assert not RrtConnect(buried, 0).solve() and buried.checks == 2


def test_ompl_is_used_where_it_is_installed():
    assert (sampling.PLANNER is RrtConnect) == (find_spec("ompl") is None)


def test_our_sampler_gives_the_same_plan_again(plan, only_our_sampler):
    task = case(3, 0)
    first, second = (
        np.vstack([step.trajectory.positions for step in answer.steps if isinstance(step, Move)])
        for answer in (plan(task.scene, *task.primitives) for _ in range(2))
    )
    assert np.array_equal(first, second)


@pytest.mark.parametrize("action", ["hand_over", "pour"])
def test_our_samplers_paths_pass_the_audit(action, only_our_sampler, vendor_models):
    result = Execution(case(3, 1, action=action), Profile(None)).run()
    assert result.done and not result.findings.faults


def test_every_scenario_holds_without_ompl(tmp_path):
    hidden = tmp_path / "hidden"
    hidden.mkdir()
    (hidden / "ompl.py").write_text("open('asked', 'w').close()\nraise ModuleNotFoundError")
    path = os.pathsep.join([str(hidden), *sys.path])
    names = [scenario.stem for scenario in builtin("scenarios").glob("*.yaml")]
    command = [sys.executable, "-m", "lami_bt", "run", "--fast", "--planner", "rules", *names]
    assert not subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}
    ).returncode
    assert (tmp_path / "asked").exists()
