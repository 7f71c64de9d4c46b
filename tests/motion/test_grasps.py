"""Small, flat and long things: what the fingers take, where they hold it, and what they refuse."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt.motion.grasps import grasps
from lami_bt.motion.model.arm import TIP_M
from lami_bt.motion.plan import Fingers, Grip, Move, Plan, Release
from lami_bt.motion.primitives import Offer, Pick, Place, PutBack
from lami_bt.motion.settings import GripperSettings
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.testing import Rig

GRIPPER = GripperSettings()
ADA = Person("Ada", (0.0, -0.8))
DOWEL, DIE = Kind(size=(0.04, 0.008, 0.008)), Kind(size=(0.016, 0.016, 0.016))
CHIP, CARD = Kind(size=(0.04, 0.04, 0.003), round=True), Kind(size=(0.088, 0.063, 0.002))
BOWL, MAT = Kind(size=(0.16, 0.16, 0.04), takes="in"), Kind(size=(0.2, 0.15, 0.001), takes="on")


def thing(name, kind, *at):
    return Object.of_kind(name, "declared", at or (0.0, 0.0), declared=kind)


@pytest.mark.parametrize(
    ("kind", "source", "z", "target"),
    [(DOWEL, BOWL, 0.005, MAT), (DIE, MAT, 0.001, BOWL), (CHIP, CHIP, 0.003, MAT)],
)
def test_a_small_thing_goes_from_one_place_to_another(kind, source, z, target):
    scene = Scene.of(
        ADA, thing("it", kind, 0, 0, z), thing("source", source), thing("target", target, 0, 0.3)
    )
    with Rig(scene) as rig:
        assert rig.call("put_object_on_object", object_name="it", target_name="target").ok
        after = rig.room.scene
        assert after.support_of(after.objects["it"]) == "target"
        assert after.objects["source"] == scene.objects["source"]


@pytest.mark.parametrize("kind", [DOWEL, DIE, CHIP, CARD])
def test_a_small_thing_is_handed_over(kind):
    with Rig(Scene.of(ADA, thing("it", kind))) as rig:
        assert rig.call("hand_object_over_to_person", object_name="it", person_name="Ada").ok
        assert rig.room.scene.objects["it"].held_by == "Ada"


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (Kind(size=(0.088, 0.063, 0.001)), "too_thin"),
        (Kind(size=(0.088, 0.001, 0.063)), "too_thin"),
        (Kind(size=(0.15, 0.105, 0.005)), "too_wide"),
        (Kind(size=(0.06, 0.12, 0.02), grip={"length": (0, 0.5)}), "too_wide"),
        (Kind(size=(0.05, 0.05, 0.2), round=True, grip={"height": (0, 0.1)}), "no_grip"),
    ],
)
def test_what_the_fingers_cannot_take_is_refused_and_is_not_out_of_reach(
    plan, robot_kinematics, kind, cause
):
    assert plan(Scene.of(thing("it", kind)), Pick("it")).cause == cause
    assert robot_kinematics.reaches(thing("it", kind))


def test_the_fingers_barely_open_between_close_neighbours_and_put_back_there(plan):
    rod = Kind(size=(0.1, 0.008, 0.008))
    scene = Scene.of(thing("it", rod), thing("left", rod, 0, 0.024), thing("right", rod, 0, -0.024))
    steps = plan(scene, Pick("it"), PutBack()).steps
    first = next(s for s in steps if isinstance(s, Fingers | Move) and s.opening_m)
    assert first.opening_m == pytest.approx(0.0125)
    assert next(s for s in steps if isinstance(s, Release)).opening_m == pytest.approx(0.0125)


def test_nothing_else_is_caught_between_the_fingers(plan):
    rod = Kind(size=(0.1, 0.004, 0.008))
    scene = Scene.of(thing("it", rod), thing("other", rod, 0, 0.007))
    failure = plan(scene, Pick("it"))
    assert (failure.cause, failure.other, failure.remedy) == ("blocked", "other", None)


@pytest.mark.parametrize("part", [(0.0, 0.3), (0.7, 1.0)])
def test_a_tool_is_held_by_its_grip_and_carried_level(plan, robot_kinematics, part):
    tool = Kind(size=(0.25, 0.02, 0.015), grip={"length": part}, upright=True)
    answer = plan(Scene.of(ADA, thing("it", tool)), Pick("it"), Place(near="Ada"))
    grip = next(step for step in answer.steps if isinstance(step, Grip))
    assert part[0] < np.linalg.inv(grip.load.tool_from_object)[0, 3] / 0.25 + 0.5 < part[1]
    joints = answer.steps[answer.steps.index(grip) + 1].trajectory.positions
    poses = robot_kinematics.tool_pose(grip.arm, joints) @ grip.load.tool_from_object
    assert poses[:, 2, 2].min() > np.cos(np.radians(2))


def test_a_thing_too_slim_to_hide_the_fingers_is_offered(plan):
    stick = Kind(size=(0.012, 0.012, 0.12), round=True)
    assert isinstance(plan(Scene.of(ADA, thing("it", stick)), Pick("it"), Offer("Ada")), Plan)


parts = st.tuples(st.floats(0, 0.6), st.floats(0.2, 1)).map(lambda p: (p[0], min(sum(p), 1)))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.floats(0.01, 0.25), st.floats(0.003, 0.08), st.floats(0.002, 0.2), parts, parts)
def test_every_grasp_is_on_the_grip_with_the_fingertips_off_the_table(x, y, z, length, height):
    kind = Kind(size=(x, y, z), grip={"length": length, "height": height})
    half = GRIPPER.finger_width_m / 2
    for pose in grasps(thing("it", kind), GRIPPER, dense=True).object_from_tool:
        lowest = pose[2, 3] + TIP_M * pose[2, 2] - half * abs(pose[2, 1])
        assert 0.001 - 1e-9 <= lowest < z
        assert height[0] * z - half <= pose[2, 3] <= height[1] * z + half
        if length != (0, 1):
            assert length[0] - 1e-9 <= pose[0, 3] / x + 0.5 <= length[1] + 1e-9
