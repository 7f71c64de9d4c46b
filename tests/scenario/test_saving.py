import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.errors import LamiError
from lami_bt.files.folders import builtin
from lami_bt.scenario.scenario import load_scenario, save_scene
from lami_bt.scene.kinds import KINDS
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene

FELIX = Person("Felix", (0.0, -0.8))
GLASS = Object.of_kind("the_glass", "glass", (0.0, -0.45, 0.12))


def saved(scene, folder):
    save_scene(scene, folder / "saved.yaml")
    return load_scenario(folder / "saved.yaml")


@pytest.mark.parametrize("path", sorted(builtin("scenarios").glob("*.yaml")), ids=lambda p: p.stem)
def test_a_built_in_scene_reads_back_the_same(path, tmp_path):
    scene = load_scenario(path).scene
    assert saved(scene, tmp_path).scene == scene


def test_an_empty_scene_reads_back(tmp_path):
    assert saved(Scene(), tmp_path).scene == Scene()


WORDS = st.sampled_from(["null", "No", "010", "a: b", "1,5", "x # y", "<img src=x>", "Café", "'q"])


@given(
    name=WORDS,
    kind=st.sampled_from(sorted(KINDS)),
    millimetres=st.tuples(st.integers(-300, 300), st.integers(-500, 500), st.integers(0, 200)),
    yaw_deg=st.integers(-179, 179),
    word=WORDS,
    percent=st.integers(1, 100),
    fixed=st.booleans(),
)
def test_every_detail_reads_back(
    tmp_path_factory, name, kind, millimetres, yaw_deg, word, percent, fixed
):
    thing = Object.of_kind(
        name,
        kind,
        tuple(mm / 1000 for mm in millimetres),
        size=(0.05, 0.05, 0.1),
        rotation=yawed(math.radians(yaw_deg)),
        color=word,
        aliases=(word, "thing"),
        contains=word,
        level=percent / 100 if KINDS[kind].container else 0.0,
        activity=word,
        fixed=fixed,
    )
    scene = Scene.of(thing, replace(FELIX, reach=0.4))
    assert saved(scene, tmp_path_factory.mktemp("scene")).scene == scene


def test_what_a_person_holds_is_in_their_hand_from_the_start(tmp_path):
    scenario = saved(Scene.of(FELIX, replace(GLASS, held_by="Felix")), tmp_path)
    assert scenario.scene.objects["the_glass"].held_by == "Felix"
    assert not scenario.script


@pytest.mark.parametrize(
    ("things", "cause"),
    [
        ([replace(GLASS, held_by=ROBOT)], "The robot holds the_glass"),
        ([GLASS, replace(GLASS, name="the_cup")], "overlaps"),
    ],
)
def test_a_scene_that_would_not_load_leaves_no_file(things, cause, tmp_path):
    with pytest.raises(LamiError, match=cause):
        saved(Scene.of(*things), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_file_is_never_overwritten(tmp_path):
    (tmp_path / "saved.yaml").write_text("mine")
    with pytest.raises(LamiError, match="never overwritten"):
        saved(Scene(), tmp_path)
    assert (tmp_path / "saved.yaml").read_text() == "mine"
