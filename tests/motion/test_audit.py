"""The benchmark's audit passes a real action, and finds faults that are planted in it."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from benchmarks.manipulation.execution import Execution
from benchmarks.manipulation.feasibility import obstacle
from benchmarks.manipulation.tables import LOAD, Case, case
from lami_bt.app.profile import Profile
from lami_bt.motion.actions.attempt import Attempt
from lami_bt.motion.paths.space import Space
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

CASE = Case(
    "set_down",
    Scene.of(
        Person("Ada", (0.0, -0.8)),
        Object.of_kind(LOAD, "glass", (0.0, 0.15), contains="water"),
        Object.of_kind("wall", "box", (0.0, -0.08), size=(0.5, 0.04, 0.2)),
    ),
    "Ada",
)

pytestmark = pytest.mark.usefixtures("vendor_models")


def test_a_full_glass_goes_over_a_wall_without_a_fault():
    result = Execution(CASE, Profile(None)).run()
    assert result.done
    assert result.findings.samples > 3000
    assert not result.findings.collisions | result.findings.violations | result.findings.spills


def test_the_fingers_have_room_to_open_inside_a_bin():
    result = Execution(case(6, 20), Profile(None)).run()
    assert result.done
    assert not result.findings.collisions


def test_a_planner_that_sees_no_objects_is_caught():
    with patch.object(Attempt, "_room", lambda *_: []):
        assert (
            "object/the_load and object/wall"
            in Execution(CASE, Profile(None)).run().findings.collisions
        )


def test_a_planner_that_tips_the_glass_is_caught():
    def tipping(space, path):
        bent = path.copy()
        bent[1:-1, -1] += 0.5 * (space.up_in_tool is not None)
        return bent

    with patch.object(Space, "level", tipping):
        assert (
            Execution(replace(CASE, scene=CASE.scene.without("wall")), Profile(None))
            .run()
            .findings.spills
        )


def test_an_arm_that_accelerates_too_hard_is_caught(tmp_path):
    arms = "{left: {acceleration_deg_s2: 2000}, right: {acceleration_deg_s2: 2000}}"
    (tmp_path / "lami.yaml").write_text(f"format: 1\nrobot: {{arms: {arms}}}")
    assert Execution(replace(CASE, action="point"), Profile(tmp_path)).run().findings.violations


ROD = Kind(size=(0.12, 0.008, 0.008))


@pytest.mark.parametrize(
    ("things", "why_not"),
    [
        ([(ROD, 0, 0), (ROD, 0, 0, 0.008)], None),
        ([(ROD, 0, 0), (ROD, 0, 0.012)], "wedged"),
        ([(ROD, 0, 0, 0.005), (Kind(size=(0.14, 0.05, 0.1), takes="in"), 0, 0)], "no room"),
        ([(ROD, 0.9, 0.5)], "too far"),
        ([(Kind(size=(0.15, 0.105, 0.005)), 0, 0)], "too wide"),
    ],
)
def test_the_benchmark_knows_what_a_gripper_can_make(things, why_not):
    names = (LOAD, "other")
    objects = (
        Object.of_kind(name, "declared", tuple(at), declared=kind)
        for name, (kind, *at) in zip(names, things, strict=False)
    )
    scene = Scene.of(CASE.scene.persons["Ada"], *objects)
    assert obstacle(replace(CASE, scene=scene)) == why_not
