import itertools
import math
import pickle
from dataclasses import replace

import pytest
from scipy.spatial.transform import Rotation

from lami_bt.scene.kinds import BIN_WALL_M
from lami_bt.scene.objects import Object, pourable_m3, spout_is_over, yawed
from lami_bt.scene.scene import ALL, TABLE, Scene
from tests.sim.gantry import TABLE_FOR_TWO as SCENE


def test_what_did_not_change_is_the_same_python_object():
    changed = SCENE.with_(replace(SCENE.objects["can"], at=(0, 0, 0)))
    assert changed.persons is SCENE.persons
    assert changed.objects["cola"] is SCENE.objects["cola"]
    assert SCENE.objects["can"].at == (-0.3, 0.5, 0.0)
    assert pickle.loads(pickle.dumps(changed)) == changed


@pytest.mark.parametrize(
    ("at", "support"),
    [
        ((0.0, 0.0, 0.0), TABLE),
        ((0.0, 0.0, 0.01), TABLE),
        ((0.0, 0.0, 0.1), None),
        ((-0.25, -0.25, 0.015), "tray"),
        ((-0.25, 0.1, 0.005), "bin"),
        ((-0.25, 0.1, 0.3), None),
        ((-0.3, 0.5, 0.115), "can"),
    ],
)
def test_support(at, support):
    lemon = Object.of_kind("lemon", "fruit", at)
    scene = SCENE.with_(lemon)
    assert scene.support_of(lemon) == support
    if support in scene.objects:
        assert scene.resting_on(scene.objects[support]) == [lemon]


def test_locate():
    assert SCENE.locate("can") == pytest.approx((-0.3, 0.5, 0.0575))
    assert SCENE.locate(ALL) == pytest.approx((0.325, -0.325, 0.5))
    assert SCENE.locate("cake") is None
    assert Scene().locate(ALL) is None


def test_a_turned_box_has_its_distances_and_widths_turned():
    box = Object.of_kind("box", "box", (0, 0), rotation=yawed(math.pi / 2))
    assert box.distance_to((0.1, 0.0, 0.1)) == pytest.approx(0.025)
    assert box.distance_to((0.0, 0.0, 0.1)) == 0.0
    assert box.width_along((0.0, 1.0, 0.0)) == pytest.approx(0.06)
    assert box.yaw == pytest.approx(math.pi / 2)


def test_a_tilted_bottle_has_its_spout_at_its_top():
    level = tuple(Rotation.from_euler("y", 90, degrees=True).as_quat())
    bottle = Object.of_kind("cola", "bottle", (0.02, 0.0, 0.2), rotation=level)
    assert bottle.tilt == pytest.approx(math.pi / 2)
    assert bottle.top == pytest.approx((0.25, 0.0, 0.2))
    assert spout_is_over(bottle, SCENE.objects["glass"])
    assert not spout_is_over(replace(bottle, at=(0.07, 0.0, 0.2)), SCENE.objects["glass"])
    assert not spout_is_over(replace(bottle, at=(0.02, 0.0, 0.4)), SCENE.objects["glass"])


def test_a_pour_is_limited_by_the_room_in_the_glass_and_by_what_is_left():
    cola, glass = SCENE.objects["cola"], SCENE.objects["glass"]
    assert pourable_m3(cola, glass) == pytest.approx(369e-6, rel=0.01)
    assert pourable_m3(replace(cola, level=0.1), glass) == pytest.approx(76e-6, rel=0.01)
    assert pourable_m3(cola, replace(glass, level=0.9)) == 0.0


@pytest.mark.parametrize("floor_m", [0.0, BIN_WALL_M])
@pytest.mark.parametrize("order", [*itertools.permutations(range(3))])
def test_each_chip_of_a_stack_lies_on_the_one_below(order, floor_m):
    size = (0.04, 0.04, 0.003)
    chips = [Object(f"chip_{n}", "box", (0.0, 0.0, floor_m + 0.003 * n), size) for n in order]
    scene = Scene.of(*[Object.of_kind("bin", "bin", (0.0, 0.0))] * bool(floor_m), *chips)
    supports = [scene.support_of(scene.objects[f"chip_{n}"]) for n in range(3)]
    assert supports == ["bin" if floor_m else "the_table", "chip_0", "chip_1"]
