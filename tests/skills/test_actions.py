import math

import pytest

from lami_bt import Object, Person, Scene
from lami_bt.scenario.layout import gap_m
from lami_bt.scene.kinds import Kind
from lami_bt.testing import Call
from lami_bt.testing.rig import default_scene


def distance(rig, thing, person):
    return math.dist(rig.room.scene.objects[thing].at[:2], rig.room.scene.persons[person].at)


def test_hand_object_over_to_person(rig):
    assert rig.call(
        "hand_object_over_to_person", object_name="the_cola_bottle", person_name="Felix"
    ).ok
    assert rig.room.scene.objects["the_cola_bottle"].held_by == "Felix"


def test_move_object_to_person(rig):
    assert rig.call("move_object_to_person", object_name="the_cola_bottle", person_name="Felix").ok
    assert rig.room.scene.support_of(rig.room.scene.objects["the_cola_bottle"]) == "the_table"
    assert distance(rig, "the_cola_bottle", "Felix") <= 0.7


def test_move_object_away_from_person(rig):
    before = distance(rig, "the_glass", "Felix")
    assert rig.call("move_object_away_from_person", object_name="the_glass", person_name="Felix").ok
    assert distance(rig, "the_glass", "Felix") > before + 0.1


def test_put_object_on_object(make_rig):
    rig = make_rig(default_scene().with_(Object.of_kind("the_tray", "tray", (-0.1, -0.1))))
    assert rig.call(
        "put_object_on_object", object_name="the_salt_shaker", target_name="the_tray"
    ).ok
    assert rig.room.scene.support_of(rig.room.scene.objects["the_salt_shaker"]) == "the_tray"


def test_pour_into(rig):
    before = rig.room.scene.objects["the_cola_bottle"]
    names = {"source_container_name": "the_cola_bottle", "target_container_name": "the_glass"}
    assert rig.call("pour_into", **names).ok
    glass, bottle = (rig.room.scene.objects[name] for name in ("the_glass", "the_cola_bottle"))
    assert glass.contains == "cola"
    assert 0.5 <= glass.level <= 0.9
    assert bottle.level < before.level
    assert math.dist(bottle.at, before.at) < 0.01


def test_point_at(rig):
    rig.script.reply(Call("point_at", {"target_name": "the_salt_shaker"}))
    rig.hears("Felix -> Robot: Where is the salt?")
    rig.tick_until(lambda: rig.recorded("phase", name="point"))
    arm = rig.recorded("motion")[0]["arm"]
    tool = rig.robot.arms.kinematics.tool_pose(arm, rig.room.arms.read(arm).joints)
    towards = rig.room.scene.objects["the_salt_shaker"].centre - tool[:3, 3]
    assert towards @ tool[:3, 2] / math.hypot(*towards) > math.cos(math.radians(15))
    rig.settle()
    assert rig.recorded("result", name="point_at", ok=True)


def test_speak(rig):
    assert rig.call("speak", person_name="everyone", text=" Hello. ").ok
    assert rig.recorded("speech", state="end", to="All", text="Hello.")


def test_robot_facial_expression(rig):
    chosen = {"head_motion": "nod", "ears_lid_motion": "observe, blink", "gazed_target": "daniel"}
    assert rig.call("robot_facial_expression", **chosen).ok
    rig.tick(seconds=1.4)
    assert rig.recorded("expression", source="planner", clips=["nod", "observe", "blink"])
    assert rig.head.looks_at("Daniel")


def test_stop(rig):
    assert rig.call("stop", reason="Nobody needs help.").ok
    assert rig.recorded("summary", text="Nobody needs help.")
    assert len(rig.recorded("request")) == 1


def gap(rig, a, b):
    return gap_m(rig.room.scene.objects[a], rig.room.scene.objects[b])


def test_put_object_beside_an_object(rig):
    result = rig.call("put_object_beside", object_name="the_salt_shaker", target_name="the_glass")
    assert result.text == "You put the_salt_shaker beside the_glass."
    assert 0.01 <= gap(rig, "the_salt_shaker", "the_glass") <= 0.06


def test_put_object_beside_a_person(rig):
    assert rig.call("put_object_beside", object_name="the_cola_bottle", target_name="Felix").ok
    assert distance(rig, "the_cola_bottle", "Felix") <= 0.7


@pytest.mark.parametrize("target", ["the_table", "All", "the_glass"])
def test_nothing_goes_beside_the_table_everyone_or_itself(rig, target):
    assert not rig.call("put_object_beside", object_name="the_glass", target_name=target).ok
    assert not rig.room.arms.motions


def pointed(make_rig, spot, *things):
    rig = make_rig(default_scene().with_(*things))
    if spot:
        rig.room.points("Felix", spot)
        rig.settle()
    names = {"object_name": "the_salt_shaker", "person_name": "Felix"}
    return rig, rig.call("put_object_where_person_points", **names)


@pytest.mark.parametrize(("spot", "within_m"), [((-0.113, -0.207), 0.002), ((0.15, -0.24), 0.08)])
def test_it_goes_on_the_spot_pointed_at_or_next_to_what_is_there(make_rig, spot, within_m):
    rig, result = pointed(make_rig, spot)
    seen = rig.robot.scene.persons["Felix"].pointed_spot
    assert result.ok and math.dist(seen, spot) < 0.03
    assert math.dist(rig.room.scene.objects["the_salt_shaker"].at[:2], seen) <= within_m


def test_a_spot_on_a_tray_is_on_that_tray(make_rig):
    rig, _ = pointed(make_rig, (-0.05, -0.12), Object.of_kind("the_tray", "tray", (-0.1, -0.1)))
    assert math.dist(rig.room.scene.objects["the_salt_shaker"].at, (-0.05, -0.12, 0.015)) < 0.03
    assert rig.room.effects[-1].target == "the_tray"


@pytest.mark.parametrize(
    ("spot", "why"),
    [(None, "Felix has not pointed"), ((-0.1, -0.2), "no room")],
)
def test_it_says_why_it_cannot_go_there(make_rig, spot, why):
    slab = Object.of_kind("the_slab", "phone", (-0.1, -0.2), size=(0.25, 0.25, 0.03))
    rig, result = pointed(make_rig, spot, slab)
    assert not result.ok and why in result.reason and not rig.room.arms.motions


CARD = Kind(size=(0.088, 0.063, 0.003), takes="on")
DIE = Kind(size=(0.016, 0.016, 0.016))


def several(kind, count, *others):
    spots = [(-0.25 + 0.13 * (n % 4), -0.4 + 0.12 * (n // 4)) for n in range(count)]
    things = (Object.of_kind(f"item_{n}", "item", at, declared=kind) for n, at in enumerate(spots))
    return Scene.of(Person("Ada", (0.0, -0.8)), *things, *others)


def put_all(rig, target):
    names = [name for name in rig.room.scene.objects if name != target]
    calls = [Call("put_object_on_object", {"object_name": n, "target_name": target}) for n in names]
    rig.script.reply(*calls, Call("stop"))
    rig.hears("Ada -> Robot: Clear the table.")
    rig.settle()
    assert [line["ok"] for line in rig.recorded("result", uses="arms")] == [True] * len(names)
    return [rig.room.scene.objects[name] for name in names]


def test_ten_small_things_go_into_one_bin_in_one_reply(make_rig):
    rig = make_rig(several(DIE, 10, Object.of_kind("the_bin", "bin", (-0.1, 0.2))))
    assert {rig.room.scene.support_of(die) for die in put_all(rig, "the_bin")} == {"the_bin"}


def test_cards_go_squarely_onto_a_pile(make_rig):
    cards = put_all(make_rig(several(CARD, 4)), "item_0")
    for height, card in enumerate(cards, 1):
        assert card.at == pytest.approx((-0.25, -0.4, 0.003 * height), abs=0.0005)
        assert abs(math.sin(card.yaw)) < 0.01


def test_on_a_full_tray_a_card_goes_on_a_card(make_rig):
    tray = Object.of_kind("the_tray", "tray", (-0.1, 0.2), size=(0.12, 0.1, 0.015))
    cards = put_all(make_rig(several(CARD, 2, tray)), "the_tray")
    assert [card.at[2] for card in cards] == pytest.approx([0.015, 0.018])


def test_a_thing_smaller_than_the_fingers_is_handed_over(make_rig):
    rig = make_rig(several(DIE, 1))
    assert rig.call("hand_object_over_to_person", object_name="item_0", person_name="Ada").ok
    assert rig.room.scene.objects["item_0"].held_by == "Ada"


def test_an_arm_that_is_wound_up_in_a_bin_goes_on_by_way_of_its_rest(make_rig):
    brick = Kind(size=(0.032, 0.016, 0.012))
    scene = Scene.of(
        Person("Mia", (0.0, -0.8)),
        Person("Tom", (0.65, 0.15)),
        Object.of_kind("red_brick", "brick", (-0.1, 0.1), declared=brick),
        Object.of_kind("blue_brick", "brick", (-0.1, 0.3), declared=brick),
        Object.of_kind("the_bin", "bin", (-0.2, -0.2)),
    )
    rig = make_rig(scene, planner="rules")
    rig.hears("Mia -> Robot: Put both bricks in the bin.")
    rig.settle()
    assert len(rig.room.scene.resting_on(rig.room.scene.objects["the_bin"])) == 2
