"""Several things in the way, and searches that find nothing."""

import math

import pytest

from lami_bt.motion import search
from lami_bt.motion.primitives import Offer, Pick
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene
from lami_bt.testing import Rig
from tests.motion.test_grasps import ADA, CHIP, thing

STACK = [thing(f"chip_{n}", CHIP, 0, 0, 0.003 * n) for n in (2, 0, 3, 1)]


def ring(**details):
    places = [(0.068 * math.cos(a), 0.068 * math.sin(a)) for a in (0.3, 1.87, 3.44, 5.01)]
    cans = (Object.of_kind(f"can_{n}", "can", at, **details) for n, at in enumerate(places))
    return [thing("chip_0", CHIP), *cans]


def moved_until_handed_over(things):
    moved = []
    with Rig(Scene.of(ADA, *things)) as rig:
        for _ in things:
            outcome = rig.call(
                "hand_object_over_to_person", object_name="chip_0", person_name="Ada"
            )
            if outcome.ok:
                break
            assert rig.call(outcome.suggestion.name, **outcome.suggestion.arguments).ok
            moved.append(outcome.suggestion.arguments["object_name"])
        assert rig.room.scene.objects["chip_0"].held_by == "Ada"
    return moved


def test_a_stack_is_taken_off_from_the_top():
    assert moved_until_handed_over(STACK) == ["chip_3", "chip_2", "chip_1"]


def test_several_blockers_are_moved_and_no_bystander():
    moved = moved_until_handed_over([*ring(), Object.of_kind("salt", "shaker", (0.0, 0.2))])
    assert len(moved) > 1
    assert "salt" not in moved


def test_nothing_is_moved_unless_the_whole_way_can_be_cleared(plan):
    booklet = thing("booklet", Kind(size=(0.15, 0.105, 0.005)), 0, 0, 0.003)
    scene = Scene.of(thing("chip", CHIP), booklet, thing("top", CHIP, 0, 0, 0.008))
    failure = plan(scene, Pick("chip"))
    assert (failure.cause, failure.other, failure.remedy) == ("covered", "booklet", None)
    failure = plan(Scene.of(*ring(fixed=True)), Pick("chip_0"))
    assert (failure.cause, failure.other[:3], failure.remedy) == ("blocked", "can", None)


def test_a_bin_that_leaves_the_gripper_no_room_is_named(plan):
    tin = thing("tin", Kind(size=(0.07, 0.07, 0.12), takes="in"))
    failure = plan(Scene.of(tin, thing("chip", CHIP, 0, 0, 0.005)), Pick("chip"))
    assert (failure.cause, failure.other, failure.remedy) == ("blocked", "tin", None)


@pytest.mark.parametrize("work", [1, 10_000])
def test_a_search_that_runs_out_of_work_does_not_say_out_of_reach(plan, monkeypatch, work):
    run = search.Search.run
    monkeypatch.setattr(search.Search, "run", lambda *given, **_: run(*given[:3], until=work))
    assert plan(Scene.of(ADA, STACK[1]), Pick("chip_0"), Offer("Ada")).cause == "no_path"


def test_what_lies_too_close_under_the_arms_is_not_out_of_reach(plan):
    assert plan(Scene.of(thing("chip", CHIP, -0.37, -0.15)), Pick("chip")).cause == "no_path"
