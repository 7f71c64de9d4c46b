import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.interpolate import CubicHermiteSpline

from benchmarks.manipulation.tables import case
from lami_bt.motion.following.bodies import separation
from lami_bt.motion.plan import (
    PLANNED_ACCELERATION_SHARE,
    ArmState,
    Failure,
    Grip,
    Move,
    Plan,
    Pour,
    Release,
)
from lami_bt.motion.primitives import RETREAT, Carry, Offer, Pick, Place, Point, PutBack, Tilt
from lami_bt.scene.hindrance import can_reach, hindrance
from lami_bt.scene.objects import POURING_TILT_RAD, Object, pourable_m3, spout_is_over
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, TABLE, Scene

FELIX, DANIEL = Person("Felix", (0.0, -0.8)), Person("Daniel", (0.65, 0.15))
SCENE = Scene.of(
    FELIX,
    DANIEL,
    Object.of_kind("cola", "bottle", (-0.1, 0.2), contains="cola"),
    Object.of_kind("glass", "glass", (0.1, -0.25)),
    Object.of_kind("knife", "knife", (0.15, 0.2)),
    Object.of_kind("can", "can", (-0.1, -0.1)),
    Object.of_kind("bin", "bin", (0.0, 0.47)),
    Object.of_kind("tray", "tray", (-0.2, -0.42)),
)


def of(plan, kind):
    assert isinstance(plan, Plan), plan
    return [step for step in plan.steps if isinstance(step, kind)]


@pytest.fixture
def poses(robot_kinematics):
    """The load along a trajectory."""

    def along(plan, trajectory, scene=SCENE):
        grip = of(plan, Grip)[-1]
        tools = robot_kinematics.tool_pose(grip.arm, trajectory.positions)
        return [scene.objects[grip.load.name].placed(t @ grip.load.tool_from_object) for t in tools]

    return along


@pytest.fixture
def released(poses):
    def where(plan, scene=SCENE):
        before = plan.steps[: plan.steps.index(of(plan, Release)[-1])]
        return poses(plan, [s for s in before if isinstance(s, Move)][-1].trajectory, scene)[-1]

    return where


def holding(plan, joints):
    grip = of(plan, Grip)[0]
    scene = SCENE.with_(replace(SCENE.objects[grip.load.name], held_by=ROBOT))
    return scene, {grip.arm: ArmState(joints, grip.opening_m, grip.load)}


@settings(max_examples=24)
@given(st.integers(0, 10_000), st.sampled_from([0.2, 0.5]))
def test_every_plan_is_continuous_ordered_within_limits_and_clear_of_people(
    plan, robot_kinematics, number, speed
):
    task, kinematics = case(7, number), robot_kinematics
    answer = plan(task.scene, *task.primitives, tool_speed_m_s=speed)
    if isinstance(answer, Failure):
        assert answer.subject in {*task.scene.objects, *task.scene.persons, TABLE}
        return
    phases = [*(primitive.phases for primitive in task.primitives), (RETREAT,)]
    order = [(step.primitive, phases[step.primitive].index(step.phase)) for step in answer.steps]
    assert order == sorted(order)
    bodies = np.array(
        [(*b.start, *b.end, b.radius) for p in task.scene.persons.values() for b in p.body]
    )
    at = {arm: kinematics.rest(arm) for arm in kinematics.arms}
    for step in of(answer, Move | Pour):
        path, limits = (
            step.tilt if isinstance(step, Pour) else step.trajectory,
            kinematics.limits(step.arm),
        )
        assert path.positions[0] == pytest.approx(at[step.arm], abs=1e-9)
        at[step.arm] = path.positions[0 if isinstance(step, Pour) else -1]
        assert not path.velocities[[0, -1]].any()
        curve = CubicHermiteSpline(path.times, path.positions, path.velocities)
        times = np.linspace(0, path.times[-1], 600)
        assert (np.abs(curve(times)) <= limits.upper).all()
        assert (np.abs(curve(times, 1)) <= limits.speed).all()
        assert (np.abs(curve(times, 2)) <= PLANNED_ACCELERATION_SHARE * limits.acceleration).all()
        tool = kinematics.tool_pose(step.arm, curve(times))[:, :3, 3]
        assert np.linalg.norm(np.diff(tool, axis=0), axis=1).max() <= 1.01 * speed * times[1]
        if not step.meets:
            capsules = kinematics.capsules(step.arm, path.positions).reshape(-1, 7)
            assert separation(capsules, bodies)[0].min() >= 0.04


def test_the_same_request_gives_the_same_plan_also_where_paths_are_sampled(plan):
    task = case(3, 69)
    first = plan(task.scene, *task.primitives)
    plan(SCENE, Point("can"))
    second = plan(task.scene, *task.primitives)
    for one, other in zip(of(first, Move), of(second, Move), strict=True):
        assert np.array_equal(one.trajectory.positions, other.trajectory.positions)


def test_a_full_bottle_stays_upright_does_not_stop_and_ends_within_easy_reach(plan, poses):
    answer = plan(SCENE, Pick("cola"), Offer("Felix"))
    (carry,) = (move for move in of(answer, Move) if move.phase == "Carry")
    along = poses(answer, carry.trajectory)
    assert max(bottle.tilt for bottle in along) < math.radians(2)
    assert np.abs(carry.trajectory.velocities[3:-3]).max(axis=1).min() > 0.05
    assert math.dist(along[-1].at[:2], FELIX.at) < 0.6
    assert along[-1].at[2] > 0.1
    assert [move.meets for move in of(answer, Move) if move.phase == RETREAT] == ["Felix", None]


@pytest.mark.parametrize("in_hand", [False, True])
def test_a_pour_keeps_the_spout_over_the_glass_and_puts_the_bottle_back(
    plan, poses, released, in_hand
):
    scene = SCENE
    if in_hand:
        glass = replace(SCENE.objects["glass"], at=(0.07, -0.45, 0.12), held_by="Felix")
        scene = SCENE.with_(
            glass, replace(FELIX, tracked_hands=(FELIX.hands[0], (0.06, -0.51, 0.18)))
        )
    answer = plan(scene, Pick("cola"), Tilt("glass"), PutBack())
    (pour,) = of(answer, Pour)
    flowing = [bottle for bottle in poses(answer, pour.tilt) if bottle.tilt >= POURING_TILT_RAD]
    assert flowing
    assert all(spout_is_over(bottle, scene.objects["glass"]) for bottle in flowing)
    assert pour.volume_m3 == pourable_m3(scene.objects["cola"], scene.objects["glass"])
    assert pour.meets == ("Felix" if in_hand else None)
    assert released(answer).at == pytest.approx(SCENE.objects["cola"].at, abs=0.002)


@pytest.mark.parametrize("target", ["bin", "tray"])
def test_things_are_lowered_into_bins_and_onto_trays(plan, released, target):
    can = released(plan(SCENE, Pick("can"), Place(on=target)))
    assert SCENE.support_of(can) == target
    assert can.at[2] < 0.02


def test_a_knife_is_set_down_handle_first_within_reach_and_sight(plan, released):
    knife = released(plan(SCENE, Pick("knife"), Place(near="Felix")))
    towards = np.subtract(FELIX.at, knife.at[:2])
    assert knife.pose[:2, 0] @ towards < -0.8 * np.linalg.norm(towards)
    assert not hindrance(SCENE, FELIX, knife)


def test_a_spot_is_not_hidden_behind_a_box(plan, released):
    scene = SCENE.with_(Object.of_kind("wall", "box", (0.0, -0.45), size=(0.2, 0.03, 0.35)))
    assert not hindrance(scene, FELIX, released(plan(scene, Pick("can"), Place(near="Felix"))))


def test_moving_away_and_aside(plan, released):
    assert not can_reach(FELIX, released(plan(SCENE, Pick("glass"), Place(away_from="Felix"))))
    can = released(plan(SCENE, Pick("can"), Place(on=TABLE)))
    assert min(other.distance_to(can.at) for other in SCENE.objects.values()) > 0.1


def test_carry_moves_the_lifted_load_by_the_offset(plan, poses):
    answer = plan(SCENE, Pick("can"), Carry((0.1, 0.0, 0.1)), Carry((0.0, 0.05, 0.0)), PutBack())
    last = poses(answer, next(m for m in of(answer, Move) if m.primitive == 2).trajectory)
    assert np.subtract(last[-1].at, last[0].at) == pytest.approx([0, 0.05, 0], abs=1e-3)
    assert last[0].at[0] == pytest.approx(0.0, abs=1e-3)


@pytest.mark.parametrize("target", ["glass", "Daniel"])
def test_pointing_aims_the_fingers(plan, robot_kinematics, target):
    move = of(plan(SCENE, Point(target)), Move)[0]
    tool = robot_kinematics.tool_pose(move.arm, move.trajectory.positions[-1])
    line = np.subtract(SCENE.locate(target), tool[:3, 3])[:2]
    assert math.atan2(line[1], line[0]) == pytest.approx(
        math.atan2(tool[1, 2], tool[0, 2]), abs=0.01
    )


def test_a_load_goes_from_arm_to_arm_by_way_of_the_table(plan):
    far = Person("Ada", (0.0, -1.5))
    scene = replace(Scene.of(far, Object.of_kind("can", "can", (0.0, 0.95))), table_size=(0.8, 2.4))
    answer = plan(scene, Pick("can"), Place(near="Ada"))
    assert [(grip.arm, grip.phase) for grip in of(answer, Grip)] == [
        ("left", "Reach"),
        ("right", "Grasp"),
    ]


def test_it_plans_from_anywhere_along_an_earlier_plan(plan, robot_kinematics):
    first = plan(SCENE, Pick("cola"), Tilt("glass"), PutBack())
    reach, carry = of(first, Move)[:2]
    for share in (0.5, 0.9, 1.0):
        joints = reach.trajectory.positions[int(share * (len(reach.trajectory.times) - 1))]
        back = of(plan(SCENE, arms={reach.arm: ArmState(joints, 0.066)}), Move)[-1]
        assert back.trajectory.positions[-1] == pytest.approx(robot_kinematics.rest(reach.arm))
    for path, share in itertools.product(
        (carry.trajectory, of(first, Pour)[0].tilt), (0.0, 0.1, 0.6, 1.0)
    ):
        scene, arms = holding(first, path.positions[int(share * (len(path.times) - 1))])
        answer = plan(scene, Pick("cola"), Place(), arms=arms)
        assert not of(answer, Grip)
        assert len(of(answer, Release)) == 1


def test_another_load_is_set_down_first(plan):
    first = plan(SCENE, Pick("cola"), Offer("Felix"))
    scene, arms = holding(first, of(first, Move)[1].trajectory.positions[-1])
    answer = plan(scene, Pick("can"), Offer("Daniel"), arms=arms)
    assert [(r.object, r.phase) for r in of(answer, Release)] == [
        ("cola", "Reach"),
        ("can", "Release"),
    ]


def test_arms_at_rest_have_nothing_to_do(plan):
    assert plan(SCENE).steps == ()


def tool_metres(kinematics, move):
    """Along the path, and in a straight line."""
    points = kinematics.tool_pose(move.arm, move.trajectory.positions)[:, :3, 3]
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum(), math.dist(*points[[0, -1]])


def test_a_handover_is_one_reach_and_one_carry_and_neither_swings_wide(plan, robot_kinematics):
    scene = Scene.of(FELIX, DANIEL, Object.of_kind("salt", "shaker", (0.15, 0.4)))
    reach, grip, carry = plan(scene, Pick("salt"), Offer("Felix")).steps[:3]
    assert grip.opening_m < reach.opening_m < robot_kinematics.max_opening_m(reach.arm)
    for move in (reach, carry):
        along_m, straight_m = tool_metres(robot_kinematics, move)
        assert along_m < 1.12 * straight_m


def test_a_carry_keeps_away_from_a_hand_that_would_make_it_crawl(plan, poses):
    hand = (0.36, 0.1, 0.15)
    daniel = replace(DANIEL, tracked_hands=(DANIEL.hands[0], hand))
    scene = Scene.of(FELIX, daniel, Object.of_kind("salt", "shaker", (0.15, 0.4)))
    answer = plan(scene, Pick("salt"), Offer("Felix"))
    along = poses(answer, of(answer, Move)[1].trajectory, scene)
    assert min(math.dist(salt.centre, hand) for salt in along) > 0.25


@pytest.mark.parametrize(
    ("second_at", "to", "arms"),
    [((-0.1, 0.1), "Felix", ["right"] * 2), ((-0.1, 0.45), "Ada", ["left"] * 2)],
)
def test_the_next_job_sends_no_arm_to_rest_first(plan, robot_kinematics, second_at, to, arms):
    scene = Scene.of(
        FELIX,
        Person("Ada", (0.0, 0.8)),
        Object.of_kind("salt", "shaker", (0.0, -0.1)),
        Object.of_kind("can", "can", second_at),
    )
    clear = next(m for m in of(plan(scene, Pick("salt"), Offer("Felix")), Move) if m.meets)
    out = {clear.arm: ArmState(clear.trajectory.positions[-1], 0.085)}
    moves = of(plan(scene.without("salt"), Pick("can"), Offer(to), arms=out), Move)
    assert [move.arm for move in moves if move.phase != RETREAT] == arms
    ends = {move.arm: move.trajectory.positions[-1] for move in moves}
    for arm in ("right", *arms):
        assert ends[arm] == pytest.approx(robot_kinematics.rest(arm))
