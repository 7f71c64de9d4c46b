import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.files.folders import builtin
from lami_bt.scenario.scenario import load_scenario
from lami_bt.scene.hindrance import busy, can_reach, hindrance, sight
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

ADA = Person("Ada", (0.65, 0.0))


@pytest.mark.parametrize(
    ("scenario", "person", "name", "moved_to", "hidden_by", "out_of_reach"),
    [
        ("asked_directly", "Daniel", "the_salt_shaker", None, None, True),
        ("busy_person", "Daniel", "the_salt_shaker", None, None, False),
        ("correction", "Daniel", "the_water_bottle", None, None, False),
        ("hidden_phone", "Felix", "the_iPhone", None, None, True),
        ("hidden_phone", "Daniel", "the_iPhone", None, "the_trash_bin", True),
        ("hidden_phone", "Felix", "the_iPhone", (-0.22, 0, 0), "the_trash_bin", True),
        ("hidden_phone", "Daniel", "the_iPhone", (-0.22, 0, 0), "the_trash_bin", True),
        ("occluded_bottle", "Daniel", "the_fanta_bottle", None, "lego_box", False),
        ("occluded_bottle", "Felix", "the_fanta_bottle", None, None, True),
        ("pouring", "Daniel", "the_red_glass", None, None, False),
        ("pouring", "Daniel", "the_cola_bottle", None, None, False),
        ("pouring_out_of_reach", "Felix", "the_red_glass", None, None, False),
        ("reachable_object", "Daniel", "the_cola_bottle", None, None, False),
        ("reachable_object", "Daniel", "the_cola_bottle", (-0.2, 0.35, 0), None, True),
        ("small_talk", "Daniel", "the_fanta_bottle", None, None, True),
    ],
)
def test_the_shipped_scenes_hinder_as_their_stories_say(
    scenario, person, name, moved_to, hidden_by, out_of_reach
):
    scene = load_scenario(builtin("scenarios") / f"{scenario}.yaml").scene
    thing = replace(scene.objects[name], at=moved_to or scene.objects[name].at)
    found = hindrance(scene.with_(thing), scene.persons[person], thing)
    assert (found.hidden_by, found.out_of_reach) == (hidden_by, out_of_reach)
    assert bool(found) == bool(hidden_by or out_of_reach)


@pytest.mark.parametrize(
    ("x", "reach", "reaches"), [(-0.05, 0.7, True), (-0.06, 0.7, False), (0.2, 0.4, False)]
)
def test_reach_is_measured_level(x, reach, reaches):
    assert can_reach(replace(ADA, reach=reach), Object.of_kind("it", "can", (x, 0, 0.5))) == reaches


@pytest.mark.parametrize(
    ("kinds", "pouring", "cause"),
    [
        ([], None, None),
        (["glass"], None, None),
        (["phone"], None, "activity"),
        (["glass", "can"], None, "hands_full"),
        (["can"], ("can", "glass"), "pouring"),
    ],
)
def test_busy(kinds, pouring, cause):
    person = replace(ADA, pouring=pouring)
    held = [Object.of_kind(kind, kind, (0.3, 0, 0.1), held_by="Ada") for kind in kinds]
    found = busy(Scene.of(person, *held), person)
    assert (found and (found.cause, found.holds)) == (cause and (cause, tuple(kinds)))


@pytest.mark.parametrize(
    ("box", "hidden_by"),
    [
        ({"at": (0.1, 0, 0)}, "box"),
        ({"at": (-0.1, 0, 0)}, None),
        ({"at": (0.1, 0.3, 0)}, None),
        ({"at": (0.1, 0, 0), "size": (0.06, 0.3, 0.1)}, None),
        ({"at": (0.1, 0, 0), "held_by": "Bo"}, None),
    ],
)
def test_only_what_stands_in_between_hides(box, hidden_by):
    can = Object.of_kind("can", "can", (0, 0))
    other = Object.of_kind("box", "box", **({"size": (0.06, 0.3, 0.3)} | box))
    assert sight(Scene.of(ADA, can, other), ADA, can).hidden_by == hidden_by


def test_a_bin_hides_what_lies_in_it_and_a_tray_hides_nothing():
    for kind, z, hidden_by in (("bin", 0.005, "bin"), ("tray", 0.015, None)):
        lemon = Object.of_kind("lemon", "fruit", (0, 0, z))
        scene = Scene.of(ADA, lemon, Object.of_kind(kind, kind, (0, 0)))
        assert sight(scene, ADA, lemon).hidden_by == hidden_by


def test_what_sticks_out_of_a_bin_or_lies_in_a_shallow_one_shows():
    bottle = Object.of_kind("bottle", "bottle", (0, 0, 0.005))
    assert sight(Scene.of(bottle, Object.of_kind("bin", "bin", (0, 0))), ADA, bottle).visible
    lemon = Object.of_kind("lemon", "fruit", (0.2, 0, 0.005))
    basket = Object.of_kind("basket", "bin", (0.2, 0), size=(0.3, 0.3, 0.08))
    assert sight(Scene.of(lemon, basket), ADA, lemon).visible


@given(st.floats(0, math.tau), st.floats(-0.2, 0.2), st.floats(0, math.pi))
def test_turning_the_whole_room_changes_no_view(angle, y, yaw):
    def share(turn):
        def at(x, y):
            return x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)

        can = Object.of_kind("can", "can", at(-0.1, 0), rotation=yawed(turn))
        box = Object.of_kind("box", "box", at(0.05, y), rotation=yawed(yaw + turn))
        return sight(Scene.of(can, box), Person("Ada", at(0.65, 0)), can).share

    assert share(angle) == pytest.approx(share(0), abs=0.02)
