import math
from dataclasses import replace

import pytest
from pydantic import ValidationError
from scipy.spatial.transform import Rotation

from benchmarks.camera import Errors, hider, jostled, played
from emulators.lab import TABLE, TAGS
from emulators.realsense import tagged_objects
from lami_bt.errors import LamiError
from lami_bt.hardware.objects.settings import TaggedObject, check_tags
from lami_bt.hardware.objects.tracker import ObjectTracker
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

COLA = TABLE.objects["the_cola_bottle"]
ARM = ((-0.4, -0.1, 0.3), (0.0, -0.1, 0.12), 0.045)


# On table 5 a tag shows almost edge-on, and on table 9 it has no depth either.
@pytest.mark.parametrize("seed", [0, 5, 9, 101])
def test_through_the_real_pipeline_tags_give_poses_and_the_box_is_the_occluder(tmp_path, seed):
    seen, *_ = played(true := jostled(seed), tmp_path, seed)
    errors = Errors()
    for name in TAGS:
        errors.add(seen.objects[name], true.objects[name])
    assert max(errors.centimetres) < 1.5 and max(errors.degrees) < 5
    assert seen.objects.keys() - TAGS.keys() == {"unknown_object_1"}
    assert hider(seen) == "unknown_object_1"


def test_a_tag_whose_edges_are_not_always_found_never_misplaces_its_object(watcher):
    true = jostled(29)
    bottle, errors = true.objects["the_cola_zero_bottle"], Errors()
    for _ in range(20):
        if seen := watcher.sees(true, 1).get(bottle.name):
            errors.add(seen, bottle)
    assert max(errors.centimetres) < 1.5 and max(errors.degrees) < 5


def test_a_still_table_stays_the_same_objects_and_a_move_shows_at_once(watcher):
    before = watcher.sees(TABLE, 17)
    after = watcher.sees(TABLE)
    assert all(after[name] is before[name] for name in before)
    moved = watcher.sees(TABLE.with_(replace(COLA, at=(0.1, -0.2, 0.0))), 1)
    assert math.dist(moved[COLA.name].at, (0.1, -0.2, 0)) < 0.015


def test_a_hidden_object_is_remembered_and_one_that_is_seen_to_be_gone_is_forgotten(watcher):
    watcher.sees(TABLE)
    screen = Object.of_kind("screen", "box", (0.1, -0.12), size=(0.04, 0.2, 0.45))
    assert COLA.name in watcher.sees(TABLE.with_(screen).without(COLA.name), 8)
    assert COLA.name in watcher.sees(TABLE.without(COLA.name), 8, gripped=[COLA.name])
    left = watcher.sees(TABLE.without(COLA.name, "lego_box"), 8)
    assert left.keys() == TAGS.keys() - {COLA.name}


def test_arms_and_people_are_no_obstacles_but_an_unknown_arm_is(watcher):
    felix = TABLE.persons["Felix"]
    reaching = replace(felix, tracked_hands=((-0.1, -0.25, 0.1), felix.resting_hands[1]))
    scene = TABLE.without("lego_box").with_(reaching)
    assert watcher.sees(scene, solids=[ARM], known=[ARM]).keys() == TAGS.keys()
    assert "unknown_object_1" in watcher.sees(scene, solids=[ARM])


def test_a_bottle_that_is_tilted_in_the_air_is_seen_so(watcher):
    rotation = tuple(Rotation.from_euler("x", 75, degrees=True).as_quat())
    seen = watcher.sees(TABLE.with_(replace(COLA, at=(0.0, -0.1, 0.2), rotation=rotation)))
    assert math.degrees(seen[COLA.name].tilt) == pytest.approx(75, abs=5)
    assert math.dist(seen[COLA.name].at, (0.0, -0.1, 0.2)) < 0.015


@pytest.mark.parametrize(
    ("entry", "words"),
    [({"tag": [3, 3]}, "twice"), ({"tag": 3, "tag_size": 5}, "metres"), ({"tag": 240}, "199")],
)
def test_bad_tags_are_refused(entry, words):
    with pytest.raises(ValidationError, match=words):
        TaggedObject.model_validate({"kind": "bottle", **entry})


def test_one_tag_cannot_stand_for_two():
    with pytest.raises(LamiError, match="cola and Ada both have tag 3"):
        check_tags({"cola": TaggedObject(kind="can", tag=3)}, {"Ada": 3})


def test_small_and_flat_things_of_declared_kinds_are_placed_and_forgotten(watcher):
    sizes = {"die": (0.016, 0.016, 0.016), "card": (0.088, 0.063, 0.0003)}
    table = Scene.of(
        *(
            Object.of_kind(kind, kind, (0.0, 0.2 * n), declared=Kind(size=size))
            for n, (kind, size) in enumerate(sizes.items())
        )
    )
    watcher.tagged = tagged_objects(table, {"die": 1, "card": 2})
    watcher.tracker = ObjectTracker(watcher.tagged, Scene(), watcher.renderer.table_from_camera)
    seen = watcher.sees(table)
    assert seen.keys() == sizes.keys()
    for name, thing in table.objects.items():
        assert seen[name].traits == thing.traits and math.dist(seen[name].at, thing.at) < 0.01
    assert watcher.sees(table.without("card"), 8).keys() == {"die"}
