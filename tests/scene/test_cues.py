from dataclasses import replace

import pytest

from lami_bt.scene.events import NEEDS, Referent
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT
from tests.sim.gantry import TABLE_FOR_TWO, Bench

SEEDS = range(4)


def acted(*actions, scene=TABLE_FOR_TWO, seed=0):
    """Each action after the one before. A number waits."""
    bench = Bench(scene, seed, listens=True)
    for action in actions:
        if isinstance(action, tuple):
            bench.room.act(*action)
            bench.settle()
        else:
            bench.run(action)
    return bench


def seen(bench):
    return [(event.kind, event.object) for event in bench.events if event.kind != "says"]


def sentence(bench):
    return [event for event in bench.events if event.kind == "says"][-1]


SAYS = ("says", "Felix", ROBOT, "Give me that.")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("verb", "person", "target"),
    [
        ("points", "Felix", "can"),
        ("points", "Felix", "Daniel"),
        ("points", "Felix", ROBOT),
        ("points", "Daniel", "glass"),
        ("looks_at", "Felix", "phone"),
        ("looks_at", "Daniel", "Felix"),
        ("strains", "Felix", "cola"),
        ("strains", "Daniel", "can"),
    ],
)
def test_a_cue_is_noticed_once_however_long_it_lasts(verb, person, target, seed):
    bench = acted((verb, person, target, 2.0 + seed), seed=seed)
    assert seen(bench) == [(verb, target)] and bench.events[0].person == person


@pytest.mark.parametrize("seed", SEEDS)
def test_searching_and_holding_up_are_noticed_once(seed):
    seconds = 2.0 + 3 * seed
    bench = acted(("searches", "Felix", seconds), ("holds_up", "Daniel", "glass", 2.0), seed=seed)
    assert seen(bench) == [("searches", None), ("picks_up", "glass"), ("holds_up", "glass")]


@pytest.mark.parametrize("cue", [("points", "can"), ("looks_at", "can"), ("strains", "can"), ()])
def test_a_cue_that_is_made_again_is_noticed_again(cue):
    verb, *target = cue or ("searches",)
    action = (verb, "Felix", *target)
    assert [kind for kind, _ in seen(acted(action, 2.0, action))] == [verb] * 2


@pytest.mark.parametrize("hand", [(0.07, -0.12, 0.1), (0.09, 0.1, 0.25), (0.1, 0.2, 0.1)])
def test_reaching_towards_a_far_object_is_straining(hand):
    assert seen(acted(SAYS, ("reaches", "Felix", hand))) == [("strains", "cola")]


def test_reaching_for_what_is_within_reach_is_no_cue_even_with_something_behind_it():
    scene = TABLE_FOR_TWO.with_(Object.of_kind("salt", "shaker", (0.06, -0.13)))
    assert not seen(acted(("reaches", "Felix", (0.06, -0.19, 0.08)), scene=scene))


def test_handling_things_and_talking_are_no_cues():
    bench = acted(
        ("says", "Felix", "Daniel", "Some cola?"),
        3.0,
        ("pours", "Daniel", "cola", "glass"),
        ("gives", "Daniel", "glass", "Felix"),
        ("holds", "Daniel", "phone"),
        SAYS,
    )
    bench.hand_over("can", "Felix")
    assert {kind for kind, _ in seen(bench)} == {"picks_up", "pours", "puts_down", "takes"}
    assert not sentence(bench).pointed and not sentence(bench).looked


def test_two_gestures_come_with_the_sentence_in_their_order():
    bench = acted(("points", "Felix", "can"), ("points", "Felix", (0.1, -0.3)), SAYS)
    that, there = sentence(bench).pointed
    assert that.names == ("can",) and not there.names
    assert there.spot == pytest.approx((0.1, -0.3), abs=0.02)
    assert bench.narrator.scene.persons["Felix"].pointed_spot == there.spot
    assert sentence(bench).text.endswith("at can, and then at a free spot on the table.)")


def test_a_sentence_waits_for_the_gesture_that_has_begun():
    bench = Bench(listens=True)
    bench.room.points("Felix", "can", 10.0)
    bench.room.says(*SAYS[1:])
    bench.run(3.0)
    assert sentence(bench).pointed[0].names == ("can",)


@pytest.mark.parametrize("verb", ["points", "looks_at"])
@pytest.mark.parametrize("between", [6.0, ("says", "Felix", "Daniel", "Look.")])
def test_a_stale_or_used_gesture_does_not_count(verb, between):
    said = sentence(acted((verb, "Felix", "can"), between, SAYS))
    assert (said.pointed, said.looked) == ((), None) and said.text.endswith("that.")


def test_only_the_speakers_gesture_counts():
    assert not sentence(acted(("points", "Daniel", "can"), SAYS)).pointed


def test_a_look_comes_with_the_sentence_unless_it_is_at_the_addressee():
    assert sentence(acted(("looks_at", "Felix", "phone"), SAYS)).looked.names == ("phone",)
    assert sentence(acted(("looks_at", "Felix", ROBOT), SAYS)).looked is None


def test_between_two_close_things_both_are_named():
    dice = [Object.of_kind(n, "fruit", (x, 0.0)) for n, x in (("a", -0.035), ("b", 0.035))]
    scene = replace(TABLE_FOR_TWO, objects={}).with_(*dice)
    [meant] = sentence(acted(("points", "Felix", (0.0, 0.05)), SAYS, scene=scene)).pointed
    assert meant == Referent(meant.names, meant.spot) and set(meant.names) == {"a", "b"}


def test_no_cue_is_found_while_the_camera_is_stale():
    bench = Bench()
    bench.room.points("Felix", "can")
    bench.run(0.9)
    poses, stamp = bench.room.senses.observe().poses, bench.clock.now
    assert not any(bench.narrator.watch(poses, (), stamp) for _ in range(100))


@pytest.mark.parametrize("seed", range(8))
def test_habits_show_no_need(seed):
    habits = [(verb, "Daniel", 3.0) for verb in ("stretches", "gesticulates", "looks_around")]
    bench = acted(*habits, ("drinks", "Daniel", "glass"), seed=seed)
    assert not {kind for kind, _ in seen(bench)} & set(NEEDS)
    assert bench.thing("glass").tilt == 0 and bench.thing("glass").held_by == "Daniel"


def test_a_sentence_tells_each_gesture_as_what_it_was():
    bench = acted(("holds_up", "Felix", "glass"), ("strains", "Felix", "cola"), SAYS)
    assert sentence(bench).text.endswith("(Felix strained to reach cola.)")
    assert sentence(acted(("holds_up", "Felix", "glass"), SAYS)).text.endswith("held up glass.)")


@pytest.mark.parametrize("thing", ["can", "cola", "phone"])
def test_taking_and_passing_from_afar_is_no_gesture(thing):
    bench = acted(("holds", "Felix", thing), ("gives", "Felix", thing, "Daniel"))
    assert [kind for kind, _ in seen(bench)] == ["picks_up", "takes"]
