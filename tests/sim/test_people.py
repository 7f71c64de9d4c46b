import contextlib
import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt.errors import LamiError
from lami_bt.scenario.layout import gap_m
from lami_bt.scene.events import Utterance
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, ROBOT, TABLE
from tests.sim.gantry import TABLE_FOR_TWO, Bench


@pytest.fixture
def bench():
    return Bench()


def holders(scene):
    return {name: thing.held_by for name, thing in scene.objects.items()}


def test_the_poses_stay_the_same_object_while_nothing_moves(bench):
    before = bench.room.senses.observe()
    bench.run(0.1)
    after = bench.room.senses.observe()
    assert after.poses is before.poses
    assert after.stamp == pytest.approx(0.1)


def test_blind_senses_repeat_what_they_last_saw(bench):
    bench.room.blind(1.0)
    bench.room.moves("can", (0.0, 0.0))
    bench.run(0.5)
    stale = bench.room.senses.observe()
    assert (stale.stamp, stale.poses.objects["can"].at) == (0.0, (-0.3, 0.5, 0.0))
    bench.run(0.6)
    assert bench.room.senses.observe().poses.objects["can"].at == (0.0, 0.0, 0.0)


def test_speech_takes_time_and_can_be_hushed(bench):
    bench.room.voice.say("Daniel is busy, so I will get it for you.")
    bench.run(2.0)
    assert bench.room.voice.is_speaking()
    bench.room.voice.hush()
    assert not bench.room.voice.is_speaking()
    assert bench.room.voice.spoken[0].end == pytest.approx(2.0)


@pytest.mark.parametrize("addressee", ["Daniel", ROBOT, ALL])
def test_a_speaker_faces_whom_they_address(bench, addressee):
    bench.room.says("Felix", addressee, "Nice day.")
    bench.tick()
    assert bench.room.senses.heard() == [Utterance("Felix", "Nice day.", addressee)]
    assert bench.room.senses.heard() == []
    assert bench.narrator.hear(Utterance("Felix", "Nice day.")).addressee == addressee


@pytest.mark.parametrize(("name", "ahead_m"), [("glass", 0.35), ("can", 0.35), ("phone", 0.25)])
def test_a_held_object_is_in_front_of_the_person_from_any_distance(bench, name, ahead_m):
    bench.room.holds("Daniel", name)
    assert bench.settle() == [f"Daniel picked up {name}."]
    daniel = bench.room.scene.persons["Daniel"]
    assert math.dist(bench.thing(name).at, daniel.ahead(ahead_m, 0.0, 0.12)) < 0.2
    assert bench.thing(name).at[2] == pytest.approx(0.12)
    hands = [hand for scene in bench.history for hand in scene.persons["Daniel"].hands]
    assert max(math.dist(hand[:2], daniel.at) for hand in hands) <= daniel.reach


def test_a_held_object_is_clear_of_a_tall_one():
    wall = Object.of_kind("wall", "box", (0.0, -0.45), size=(0.5, 0.1, 0.3))
    bench = Bench(TABLE_FOR_TWO.with_(wall))
    bench.room.holds("Felix", "can")
    bench.settle()
    assert gap_m(bench.thing("can"), wall) > 0 or bench.thing("can").at[2] > 0.3


def test_putting_down_finds_a_free_spot_within_reach(bench):
    bench.room.holds("Felix", "cola")
    bench.room.puts_down("Felix", "cola")
    assert bench.settle() == ["Felix picked up cola.", "Felix put cola down on the_table."]
    scene, cola = bench.room.scene, bench.thing("cola")
    assert can_reach(scene.persons["Felix"], cola)
    assert scene.support_of(cola) == TABLE
    assert all(gap_m(cola, other) > 0 for other in scene.objects.values() if other is not cola)
    assert scene.persons["Felix"].tracked_hands is None


def test_giving_passes_it_from_hand_to_hand_at_human_speed(bench):
    bench.room.gives("Daniel", "glass", "Felix")
    assert bench.settle() == ["Daniel picked up glass.", "Felix took glass from Daniel."]
    for before, after in itertools.pairwise(bench.history):
        assert math.dist(before.objects["glass"].at, after.objects["glass"].at) < 2.0 * 0.02
        for name, person in before.persons.items():
            assert max(map(math.dist, person.hands, after.persons[name].hands)) < 2.0 * 0.02


def test_pouring_is_noticed_once_and_fills_the_glass(bench):
    bench.room.pours("Daniel", "cola", "glass")
    assert bench.settle() == [
        "Daniel picked up cola.",
        "Daniel is pouring cola into glass.",
        "Daniel put cola down on the_table.",
    ]
    assert bench.thing("glass").level == pytest.approx(0.8, abs=0.03)
    assert bench.thing("cola").at == pytest.approx((0.1, 0.25, 0.0))
    assert not bench.room.effects


def test_a_reaching_hand_keeps_its_speed_stays_and_returns(bench):
    bench.room.reaches("Felix", (0.16, 0.08, 0.48), seconds=1.0, speed_m_s=1.0)
    assert bench.settle() == []
    there = [(0.16, 0.08, 0.48) in scene.persons["Felix"].hands for scene in bench.history]
    assert there.index(True) * 0.02 == pytest.approx(1.0, abs=0.05)
    assert sum(there) * 0.02 == pytest.approx(1.0, abs=0.1)
    assert bench.room.scene.persons["Felix"].tracked_hands is None


def test_what_a_leaving_person_holds_stays_on_the_table(bench):
    bench.room.holds("Daniel", "phone")
    bench.room.leaves("Daniel")
    bench.room.arrives("Ada", (0.0, 0.8))
    assert bench.settle() == [
        "Ada arrived.",
        "Daniel picked up phone.",
        "Daniel put phone down on the_table.",
        "Daniel left.",
    ]
    assert bench.thing("phone").at[2] == 0.0


def test_moving_a_tray_takes_along_what_is_on_it(bench):
    bench.room.moves("can", (-0.2, -0.25, 0.015))
    bench.room.moves("tray", (0.0, -0.3))
    assert bench.thing("can").at == pytest.approx((0.05, -0.3, 0.015))


def test_a_scene_may_begin_with_something_in_a_hand():
    held = replace(TABLE_FOR_TWO.objects["glass"], at=(0.0, -0.45, 0.12), held_by="Felix")
    assert Bench(TABLE_FOR_TWO.with_(held)).narrator.scene.objects["glass"].held_by == "Felix"


@pytest.mark.parametrize(
    ("verb", "arguments", "message"),
    [
        ("holds", ("Ada", "glass"), 'No person "Ada"'),
        ("holds", ("Felix", "cake"), 'No object "cake"'),
        ("holds", ("Daniel", "can"), "both hands full"),
        ("holds", ("Felix", "bin"), "fixed"),
        ("puts_down", ("Felix", "glass"), "does not hold"),
        ("gives", ("Felix", "glass", "Felix"), "both giver and taker"),
        ("gives", ("Felix", "can", "Daniel"), "both hands full"),
        ("pours", ("Felix", "can", "cola"), "Name a glass"),
        ("pours", ("Felix", "tray", "glass"), "holds no liquid"),
        ("pours", ("Felix", "glass", "glass"), "Name a glass"),
        ("reaches", ("Daniel", (0, 0, 0)), "both hands full"),
        ("arrives", ("Felix", (0.0, 0.8)), "already here"),
    ],
)
def test_an_impossible_action_is_refused(verb, arguments, message):
    room = Bench(TABLE_FOR_TWO.with_(replace(TABLE_FOR_TWO.objects["bin"], fixed=True))).room
    room.holds("Daniel", "glass")
    room.holds("Daniel", "phone")
    with pytest.raises(LamiError, match=message):
        getattr(room, verb)(*arguments)


def test_nobody_takes_what_the_robot_holds(bench):
    bench.pick("can")
    with pytest.raises(LamiError, match="The robot holds can"):
        bench.room.holds("Felix", "can")


PERSONS = st.sampled_from(["Felix", "Daniel"])
THINGS = st.sampled_from(["glass", "cola", "phone", "can"])
ACTIONS = st.one_of(
    st.tuples(st.sampled_from(["holds", "puts_down"]), PERSONS, THINGS),
    st.tuples(st.just("gives"), PERSONS, THINGS, PERSONS),
    st.tuples(st.just("pours"), PERSONS, st.just("can"), st.just("glass")),
    st.tuples(st.just("moves"), THINGS, st.just((0.0, 0.0))),
    st.tuples(st.just("reaches"), PERSONS, st.just((0.1, 0.0, 0.1)), st.just(0.1)),
    st.tuples(st.just("leaves"), PERSONS),
)


@settings(max_examples=20)
@given(st.lists(st.tuples(ACTIONS, st.sampled_from([0.0, 0.5, 1.0, 4.0])), max_size=8))
def test_the_narrator_agrees_with_the_truth_after_any_actions(script):
    bench = Bench()
    for (verb, *arguments), seconds in script:
        with contextlib.suppress(LamiError):
            getattr(bench.room, verb)(*arguments)
        bench.run(seconds)
    bench.settle()
    scene = bench.room.scene
    assert holders(bench.narrator.scene) == holders(scene)
    assert all(scene.support_of(thing) for thing in scene.standing())
    assert all(len(scene.held_by(person)) <= 2 for person in scene.persons)
