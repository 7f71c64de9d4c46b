import json
import pickle
from pathlib import Path

import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.app.profile import Profile
from lami_bt.console.view3d.looks import parts_of
from lami_bt.errors import BadFile
from lami_bt.scenario.scenario import load_scenario, save_scene
from lami_bt.scene.hindrance import busy
from lami_bt.scene.kinds import KINDS, Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.snapshot import object_entry, object_from
from lami_bt.testing import Rig

SCENE = """\
format: 1
scene:
  kinds:
    KIND
  persons: {Ada: {at: [0, -0.8]}}
  objects:
    OBJECT
"""
DOWEL = "dowel: {size: [0.04, 0.008, 0.008]}"


@pytest.fixture
def scene(tmp_path):
    def load(kind=DOWEL, thing="it: {kind: dowel, at: [0, 0]}", kinds=KINDS):
        path = tmp_path / "table.yaml"
        path.write_text(SCENE.replace("KIND", kind).replace("OBJECT", thing))
        return load_scenario(path, kinds).scene

    return load


def test_only_the_size_is_needed(scene):
    dowel = scene().objects["it"]
    assert (dowel.kind, dowel.size) == ("dowel", (0.04, 0.008, 0.008))
    assert dowel.traits == Kind(size=dowel.size)


def test_traits_follow_from_each_other_unless_they_are_given():
    size = (0.1, 0.1, 0.1)
    assert Kind(size=size, open=True).container and Kind(size=size, open=True).upright
    assert not Kind(size=size, container=True, upright=False).upright
    assert Kind(size=size, sharp=True).grip.length == (0, 0.5)
    assert Kind(size=size, sharp=True, grip={"length": [0.7, 1]}).grip.length == (0.7, 1)


def test_a_scene_wins_over_its_profile_and_that_over_the_built_in_kinds(scene, tmp_path):
    (tmp_path / "lami.yaml").write_text(
        "kinds: {Bottle: {size: [0.03, 0.03, 0.1]}, dowel: {size: [0.1, 0.1, 0.1]}}"
    )
    things = "it: {kind: dowel, at: [0, 0]}\n    vial: {kind: bottle, at: [0.2, 0]}"
    objects = scene(thing=things, kinds=Profile(tmp_path).kinds).objects
    assert objects["it"].size == (0.04, 0.008, 0.008)
    assert (objects["vial"].kind, objects["vial"].traits.container) == ("bottle", False)
    assert Profile().kinds["bottle"].container


def test_whoever_starts_with_a_tool_is_busy_with_it(scene):
    saw = "saw: {size: [0.25, 0.05, 0.02], activity: sawing}"
    rig = Rig(scene(saw, "it: {kind: saw, held_by: ada}"))
    rig.tick()
    seen = rig.robot.scene
    assert busy(seen, seen.persons["Ada"]).activity == "sawing"


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("dowel: {}", r"size: This is missing"),
        ("dowel: {size: [40, 8, 8]}", r"Lengths are in metres"),
        ("dowel: {size: [0.04, 0.008]}", r"Expected \[x, y, z\]"),
        ("dowel: {size: [0.04, 0.008, 0]}", r"greater than or equal to 0.0001"),
        ("dowel: {size: [0.1, 0.1, 0.1], shrap: true}", r'Did you mean "sharp"'),
        ("dowel: {size: [0.1, 0.1, 0.1], takes: under}", r"Expected 'on' or 'in'"),
        ("dowel: {size: [0.1, 0.1, 0.004], takes: in}", r"Write `takes: on`"),
        ("dowel: {size: [0.1, 0.1, 0.1], open: true, container: false}", r"write `takes: in`"),
        ("dowel: {size: [0.1, 0.1, 0.1], grip: {length: [0.5, 0.2]}}", r"the smaller first"),
        ("dowel: {size: [0.1, 0.1, 0.1], grip: handle}", r"grip: .*\{length: \[0, 0.5\]\}"),
        ("dowel: {size: [0.1, 0.1, 0.1], looks: stick}", r"'bottle', 'glass'"),
        ("dowel: {size: [0.1, 0.1, 0.1], mesh: gone.stl}", r"no file .*gone.stl"),
        ("dowel: {size: [0.1, 0.1, 0.1], mesh: table.yaml}", r"no mesh. Name a file in .stl"),
        ("dowel: {size: [0.1, 0.1, 0.1], mesh: junk.stl}", r"Export it again"),
        ("'?': {size: [0.1, 0.1, 0.1]}", r"is no name"),
    ],
)
def test_a_bad_declaration_is_refused_with_file_line_and_fix(scene, tmp_path, kind, message):
    (tmp_path / "junk.stl").write_text("not a shape")
    with pytest.raises(BadFile, match=rf"table.yaml:4: .*{message}"):
        scene(kind)
    (tmp_path / "lami.yaml").write_text(f"kinds:\n  {kind}")
    with pytest.raises(BadFile, match=rf"lami.yaml:2: .*{message}"):
        Profile(tmp_path)


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        ("it: {kind: spanner, at: [0, 0]}", r'No kind "spanner".*dowel.*declare it under `kinds`'),
        ("it: {kind: dowel, held_by: Bo}", r'No person "Bo"'),
        ("it: {kind: dowel, held_by: Ada, fixed: true}", r"fixed"),
        ("it: {kind: dowel, at: [0, 0], contains: tea, level: 1}", r"needs a container"),
    ],
)
def test_a_bad_object_is_refused_at_its_line(scene, thing, message):
    with pytest.raises(BadFile, match=rf"table.yaml:7: .*{message}"):
        scene(thing=thing)


def test_the_camera_s_objects_may_be_of_a_declared_kind(tmp_path):
    settings = "kinds: {card: {size: [0.09, 0.06, 0.001]}}\ndevices:\n  objects:\n    ace: "
    (tmp_path / "lami.yaml").write_text(settings + "{kind: card, tag: [1, 2]}")
    ace = pickle.loads(pickle.dumps(Profile(tmp_path).settings.devices.objects["ace"]))
    assert [mount.face for mount in ace.mounts] == ["top", "bottom"]
    (tmp_path / "lami.yaml").write_text(settings + "{kind: card, tag: [1, 2, 3]}")
    with pytest.raises(BadFile, match=r"lami.yaml:4: .*places for 2 tags"):
        Profile(tmp_path)


@pytest.mark.parametrize("suffix", ["stl", "obj", "ply", "glb"])
def test_a_mesh_is_drawn_upright_at_the_object_s_size(scene, tmp_path, suffix):
    cone = trimesh.creation.cone(30, 70)
    if suffix == "glb":
        cone.apply_transform(trimesh.transformations.rotation_matrix(-1.5708, [1, 0, 0]))
    cone.export(tmp_path / f"cone.{suffix}")
    thing = scene(f"dowel: {{size: [0.02, 0.02, 0.05], mesh: cone.{suffix}}}").objects["it"]
    mesh = parts_of(thing)[0].mesh
    assert mesh.bounds.ravel() == pytest.approx([-0.01, -0.01, 0, 0.01, 0.01, 0.05], abs=1e-4)
    assert mesh.vertices[mesh.vertices[:, 2].argmax(), :2] == pytest.approx([0, 0], abs=1e-4)
    Path(thing.traits.mesh).unlink()
    assert parts_of(thing)[0].mesh.extents == pytest.approx(thing.size, abs=1e-4)


def test_a_saved_scene_brings_its_kinds_along(scene, tmp_path):
    before = scene(thing="it: {kind: dowel, at: [0.1, 0], text: 'No. 5: beech'}")
    save_scene(before, tmp_path / "saved.yaml")
    assert load_scenario(tmp_path / "saved.yaml").scene.objects == before.objects


@given(
    st.fixed_dictionaries(
        {"size": st.just([0.05, 0.04, 0.03])},
        optional={
            **dict.fromkeys(("round", "container", "sharp", "upright"), st.booleans()),
            "takes": st.sampled_from(["on", "in"]),
            "grip": st.just({"height": [0.2, 0.6]}),
            "aliases": st.just("peg"),
        },
    )
)
def test_a_record_keeps_every_trait(declaration):
    thing = Object.of_kind("it", "own", (0.0, 0.0), declared=Kind(**declaration))
    assert object_from("it", json.loads(json.dumps(object_entry("it", thing)))) == thing
