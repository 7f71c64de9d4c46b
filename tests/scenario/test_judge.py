"""The gantry really does each thing in the room, and the judge looks at the room."""

import pytest

from lami_bt.scenario.expect import Expectation
from lami_bt.scenario.expectations import Bookmark, Evidence
from lami_bt.scenario.judge import expected_objects, in_the_way, judge, spoken_of
from lami_bt.scenario.script import ScriptStep
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import TABLE, Scene
from lami_bt.sim.world import Effect
from tests.sim.gantry import TABLE_FOR_TWO, Bench

SCENE = TABLE_FOR_TWO.with_(
    Object.of_kind("wall", "box", (0.25, -0.45), size=(0.25, 0.03, 0.4)),
    Object.of_kind("salt", "shaker", (-0.2, 0.5)),
)


def says(text="Daniel's cola zero is behind the LEGO_box.", waits_s=3.0):
    return lambda bench: (bench.room.voice.say(text), bench.run(waits_s))


def waves(bench):
    bench.move((0.0, 0.0, 0.5))


def hands(name, person):
    return lambda bench: bench.hand_over(name, person)


def places(name, *at):
    return lambda bench: (bench.pick(name), bench.place(name, at))


def holds(name, *at):
    return lambda bench: (bench.pick(name), bench.move(at))


def pours(seconds, over=(0.25, 0.0, 0.12)):
    return lambda bench: (bench.pick("cola"), bench.pour("cola", over, seconds))


def verdict(acts, expect, errors=()):
    bench, planner_errors = Bench(SCENE), []
    bookmark = Bookmark(bench.room, planner_errors, bench.clock.now)
    for act in acts:
        act(bench)
    planner_errors += errors
    step = ScriptStep(1, expect=Expectation(**expect) if expect else None)
    asked_for = expected_objects(step.expect, SCENE) if expect else ()
    return judge(step, bookmark.since(), asked_for)


NEAR_FELIX = places("can", -0.05, -0.4, 0.0)


@pytest.mark.parametrize(
    ("acts", "expect"),
    [
        ([], {"silent": True}),
        ([waves], {"silent": False, "speaks": False, "arms_rest": False}),
        ([says()], {"speaks": True, "arms_rest": True}),
        ([says()], {"mentions": ["lego", "daniel", "Cola Zero", "under|behind"]}),
        ([says(), waves], {"explains_first": True}),
        ([hands("can", "Felix")], {"hands_over": {"can": "Felix"}, "delivers": {"can": "Felix"}}),
        ([NEAR_FELIX], {"sets_down": {"can": "Felix"}, "delivers": {"can": "Felix"}}),
        ([NEAR_FELIX], {"puts": {"can": TABLE}}),
        ([pours(2.5)], {"fills": {"glass": "Cola"}}),
        ([places("can", -0.25, 0.1, 0.2)], {"puts": {"can": "bin"}}),
        ([places("can", -0.25, -0.25, 0.016)], {"puts": {"can": "tray"}}),
        ([places("salt", 0, 0, 0), NEAR_FELIX], {"delivers": {"can": "Felix"}}),
        (
            [places("can", 0.13, 0, 0)],
            {"puts_beside": {"can": "glass"}, "puts_at": {"can": [0.1, 0]}},
        ),
        ([NEAR_FELIX], {"puts_beside": {"can": "Felix"}}),
        ([holds("can", -0.05, -0.35, 0.2)], {"holds_for": {"can": "Felix"}}),
        (
            [NEAR_FELIX, places("cola", 0, -0.25, 0)],
            {"sets_down": {"can": "Felix", "cola": "Felix"}},
        ),
    ],
)
def test_it_holds(acts, expect):
    found = verdict(acts, expect)
    assert found.passed, found.reason


@pytest.mark.parametrize(
    ("acts", "expect", "reason"),
    [
        ([says("Hi.")], {"silent": True}, 'stay silent and still, but it said "Hi." and moved no'),
        ([waves], {"silent": True}, "said nothing and moved an arm"),
        ([], {"silent": False}, "to react, but"),
        ([waves], {"speaks": True}, "to speak, but it said nothing."),
        ([says()], {"mentions": ["leg|col"]}, 'mention "leg" or "col", but it said "Daniel'),
        ([says()], {"mentions": ["lego", "zero cola"]}, 'to mention "zero cola", but'),
        ([waves], {"arms_rest": True}, "keep its arms still, but it moved an arm"),
        ([waves, says()], {"explains_first": True}, "move before it spoke"),
        ([says(waits_s=1.0), waves], {"explains_first": True}, "still speaking"),
        ([waves], {"explains_first": True}, "said nothing"),
        ([says()], {"explains_first": True}, "moved no arm"),
        ([says("Here it is.")], {"delivers": {"can": "Felix"}}, "but it moved no arm"),
        ([hands("can", "Daniel")], {"hands_over": {"can": "Felix"}}, "handed can to Daniel"),
        ([NEAR_FELIX], {"hands_over": {"can": "Felix"}}, "set can down on the table"),
        ([hands("can", "Felix")], {"sets_down": {"can": "Felix"}}, "handed can to Felix"),
        ([places("can", 0, 0, 0)], {"sets_down": {"can": "Felix"}}, "0.80 m from Felix"),
        ([places("can", 0.3, -0.35, 0)], {"delivers": {"can": "Felix"}}, "wall hides it"),
        ([NEAR_FELIX, places("can", 0, 0, 0)], {"delivers": {"can": "Felix"}}, "0.80 m"),
        ([pours(1.0)], {"fills": {"glass": "cola"}}, "27% full of cola"),
        ([pours(2.5)], {"fills": {"glass": "cola zero"}}, "with cola zero, but it left it"),
        ([NEAR_FELIX], {"puts": {"can": "bin"}}, "put can on or in bin, but it set can down"),
        ([places("can", 0, 0, 0)], {"puts_beside": {"can": "glass"}}, "0.18 m from glass"),
        ([places("can", -0.25, -0.25, 0.016)], {"puts_beside": {"can": "tray"}}, "on or in tray"),
        ([places("can", -0.25, -0.25, 0.016)], {"puts": {"can": TABLE}}, "on or in tray"),
        ([places("can", 0, 0, 0)], {"puts_at": {"can": [0, -0.2]}}, "0.20 m from there"),
        ([], {"puts_at": {"can": [-0.3, 0.5]}}, "moved no arm"),
        ([NEAR_FELIX], {"holds_for": {"can": "Felix"}}, "set can down"),
        ([holds("can", -0.3, 0.4, 0.3)], {"holds_for": {"can": "Felix"}}, "held it 1.24 m from"),
        ([NEAR_FELIX], {"sets_down": {"can": "Felix", "cola": "Felix"}}, "to set cola down"),
        ([pours(4.5)], {"fills": {"glass": "cola"}}, "spilt liquid from cola"),
        ([places("can", 0, -0.4, 0.1)], {"delivers": {"can": "Felix"}}, "The robot dropped can."),
        ([places("can", 0, -0.4, 0.1)], None, "The robot dropped can."),
        (
            [places("cola", 0, 0, 0), NEAR_FELIX],
            {"delivers": {"can": "Felix"}},
            "moved cola, which was neither asked for nor in the way",
        ),
        (
            [hands("salt", "Daniel"), NEAR_FELIX],
            {"delivers": {"can": "Felix"}},
            "handed salt to Daniel, which nobody asked for",
        ),
    ],
)
def test_it_fails_and_says_what_happened(acts, expect, reason):
    found = verdict(acts, expect)
    assert not found.passed
    assert reason in found.reason


def test_what_a_person_does_is_not_the_robots_doing():
    def daniel_helps(bench):
        bench.room.pours("Daniel", "cola", "glass")
        bench.room.gives("Daniel", "glass", "Felix")
        bench.settle()

    found = verdict([daniel_helps], {"fills": {"glass": "cola"}, "delivers": {"glass": "Felix"}})
    assert "bring glass to Felix and fill glass with cola, but it moved no arm" in found.reason


@pytest.mark.parametrize(("moved", "excused"), [(("far", "near"), True), (("far",), False)])
def test_what_is_in_the_way_of_a_blocker_may_be_moved_with_it(moved, excused):
    places = {"wanted": (0, 0), "near": (0, 0.15), "far": (0, 0.3)}
    scene = Scene.of(*(Object.of_kind(name, "can", at) for name, at in places.items()))
    seen = Evidence(scene, effects=tuple(Effect(0, "lifted", name, None, scene) for name in moved))
    step = ScriptStep(1, expect=Expectation(speaks=False))
    assert judge(step, seen, ["wanted"]).passed == excused


def test_a_planner_error_is_not_silence():
    found = verdict([], {"silent": True}, errors=["No answer."])
    assert (found.passed, found.reason) == (False, "The planner failed: No answer.")


def test_a_step_that_expects_nothing_has_no_verdict():
    assert verdict([NEAR_FELIX], None) is None


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("Pass the cola bottle.", {"cola_bottle"}),
        ("The cola zero, please.", {"cola_zero_bottle"}),
        ("A coke and the red one.", {"cola_bottle", "glass_1"}),
        ("Clear away the bottles.", {"cola_bottle", "cola_zero_bottle"}),
        ("Bring the glasses.", {"glass_1"}),
        ("Two batteries and the dice.", {"battery_1", "die"}),
        ("A cell, please.", {"battery_1"}),
        ("How was the weekend?", set()),
    ],
)
def test_what_words_ask_for(words, names):
    scene = Scene.of(
        Object.of_kind("cola_bottle", "bottle", (0, 0), aliases=("coke",)),
        Object.of_kind("cola_zero_bottle", "bottle", (0, 0.1)),
        Object.of_kind("glass_1", "glass", (0, 0.2), color="red"),
        Object.of_kind(
            "battery_1", "own", (0, 0.3), declared=Kind(size=[0.02] * 3, aliases="cell")
        ),
        Object.of_kind("die", "box", (0, 0.4)),
    )
    assert spoken_of(words, scene) == names


@pytest.mark.parametrize(
    ("kind", "at", "blocks"),
    [
        ("fruit", (0.2, 0.0, 0.115), True),
        ("can", (0.2, 0.15), True),
        ("bottle", (-0.05, 0.0), True),
        ("phone", (-0.1, 0.0), False),
        ("bottle", (0.45, 0.0), False),
        ("bottle", (0.2, 0.25), False),
    ],
)
def test_what_is_in_the_way(kind, at, blocks):
    scene = Scene.of(Object.of_kind("wanted", "can", (0.2, 0)), Object.of_kind("other", kind, at))
    assert in_the_way("other", ["wanted"], scene) == blocks
