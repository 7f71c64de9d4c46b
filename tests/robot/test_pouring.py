import math

import pytest

from lami_bt.app.profile import Profile
from lami_bt.planning.conversation import Call
from lami_bt.scene.objects import Object, volume_m3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.testing import Rig

COLA, GLASS = "the_cola_bottle", "the_glass"
POURED = f"You poured from {COLA} into {GLASS}."


@pytest.fixture(scope="module")
def profile():
    return Profile()


@pytest.fixture
def pouring(profile):
    rigs = []

    def begin(bottle_at, glass_at, in_hand=False):
        scene = Scene.of(
            Person("Ada", (0.0, -0.8)),
            Object.of_kind(COLA, "bottle", bottle_at, contains="cola"),
            Object.of_kind(GLASS, "glass", glass_at),
        )
        rigs.append(rig := Rig(scene, profile=profile))
        if in_hand:
            rig.room.holds("Ada", GLASS)
            rig.settle()
        arguments = {"source_container_name": COLA, "target_container_name": GLASS}
        rig.script.reply(Call("pour_into", arguments))
        rig.hears("Ada -> Robot: Pour some cola into the glass.")
        rig.tick_until(lambda: rig.recorded("phase", name="pour"))
        return rig

    yield begin
    for rig in rigs:
        rig.close()


def level(rig):
    return rig.room.scene.objects[GLASS].level


def liquid_ml(rig):
    return 1e6 * sum(volume_m3(thing) for thing in rig.room.scene.objects.values())


def assert_served(rig):
    rig.settle()
    assert not [effect for effect in rig.room.effects if effect.kind == "spills"]
    assert level(rig) == pytest.approx(0.8, abs=0.13)
    assert POURED in rig.recorded("result")[0]["text"]
    assert not rig.room.arms.jumps


@pytest.mark.parametrize("after_s", [0.8, 1.3, 2.0, 3.5])
def test_a_hand_at_the_glass_stops_the_flow_until_it_is_gone(pouring, after_s):
    rig = pouring((0.03, 0.32), (-0.27, -0.15))
    rig.tick(seconds=after_s)
    rig.room.reaches("Ada", (-0.27, -0.2, 0.08), seconds=3.0)
    rig.tick(seconds=1.2)
    before = level(rig)
    rig.tick(seconds=2.5)
    assert level(rig) == before
    assert_served(rig)


def test_a_pour_that_a_hand_keeps_interrupting_is_given_up(pouring):
    rig = pouring((0.03, 0.32), (-0.27, -0.15))
    for _ in range(40):
        rig.tick_until(lambda: rig.room.scene.objects[COLA].tilt > 0.3 or rig.recorded("result"))
        if rig.recorded("result"):
            break
        rig.room.reaches("Ada", (-0.27, -0.2, 0.08), seconds=1.0)
        rig.tick(seconds=2.0)
    (result,) = rig.recorded("result")
    assert (result["ok"], result["cause"]) == (False, "blocked") and "Ada" in result["text"]
    rig.settle()
    assert rig.room.scene.objects[COLA].held_by is None


def test_a_glass_that_is_moved_before_the_flow_is_filled_where_it_stands_then(pouring):
    rig = pouring((0.23, -0.25), (0.17, -0.08))
    rig.tick_until(lambda: rig.room.scene.objects[COLA].tilt > math.radians(50))
    rig.room.moves(GLASS, (-0.1, -0.3))
    assert_served(rig)


def test_a_glass_that_somebody_picks_up_in_mid_flow_is_filled_in_their_hand(pouring):
    rig = pouring((0.0, 0.2), (0.1, -0.25))
    rig.tick_until(lambda: level(rig) > 0.3)
    rig.room.holds("Ada", GLASS)
    assert_served(rig)


@pytest.mark.parametrize("at_level", [0.3, 0.72])
def test_a_glass_that_vanishes_from_under_the_flow_fails_the_pour(pouring, at_level):
    rig = pouring((0.23, -0.25), (0.17, -0.08))
    before_ml = liquid_ml(rig)
    rig.tick_until(lambda: level(rig) > at_level)
    rig.room.moves(GLASS, (-0.1, -0.3))
    rig.settle()
    assert 0 < before_ml - liquid_ml(rig) < 20
    result = rig.recorded("result")[0]["text"]
    assert f"missed {GLASS}" in result and POURED not in result
    assert rig.room.scene.objects[COLA].held_by is None
