"""An arm holds something still while a person works on it, and the other arm stays of use."""

import math
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt import Hold, LamiError, Object, Pick, PutBack, perform
from lami_bt.motion.plan import Failure
from lami_bt.motion.worker import Answer
from lami_bt.scene.palm import grip_point
from lami_bt.testing import Call

COLA, SALT, GLASS = "the_cola_bottle", "the_salt_shaker", "the_glass"


def asks(rig, tool, line="Felix -> Robot: If you would.", **arguments):
    rig.script.reply(Call(tool, arguments), Call("stop"))
    rig.hears(line)
    rig.settle()
    return rig.recorded("result", name=tool)[-1]


def hold(rig, thing=GLASS, person="Felix"):
    return asks(rig, "hold_object_for_person", object_name=thing, person_name=person)


@pytest.fixture
def holding(rig):
    rig.origin = rig.room.scene.objects[GLASS].at
    assert hold(rig)["ok"]
    rig.held = rig.room.scene.objects[GLASS]
    return rig


def still_holds(rig):
    return rig.room.scene.objects[GLASS] == rig.held and len(rig.robot.arms.holds) == 1


def is_back(rig, within_m=0.01):
    there = math.dist(rig.room.scene.objects[GLASS].at, rig.origin) < within_m
    return (
        there
        and not rig.room.scene.held_by("the_robot")
        and rig.robot.arms.is_home()
        and not rig.robot.arms.holds
    )


def works_at_it(rig, seconds):
    rig.room.reaches("Felix", grip_point(rig.room.scene.persons["Felix"], rig.held), seconds)
    rig.tick(seconds=1.5)


def notes(rig):
    return " ".join(event.text for event in rig.robot.inbox if event.kind == "note")


def test_the_call_ends_with_the_object_in_the_air_within_their_reach(holding):
    assert holding.held.held_by == "the_robot" and holding.held.at[2] > 0.1
    assert math.dist(holding.held.at[:2], holding.room.scene.persons["Felix"].at) < 0.7
    assert holding.session.idle and holding.states("holding") == ["start"]
    names = [child.name for child in holding.session.arms_branch.children]
    assert f"Hold still({GLASS}, Felix)" in names


def test_neither_a_hand_at_work_nor_time_ends_it(holding):
    moved_until = holding.room.arms.motions[-1].end
    works_at_it(holding, 10)
    holding.tick(seconds=3 * holding.robot.arms.safety.offer_s)
    assert still_holds(holding) and holding.room.arms.motions[-1].end == moved_until
    assert not holding.recorded("speech")


@pytest.mark.parametrize("shift", [(0, 0.025, 0), (0.025, 0, 0), (0, 0, -0.025), (0, -0.008, 0)])
def test_work_that_pushes_it_about_is_no_taking(holding, shift):
    works_at_it(holding, 5)
    at = tuple(a + b for a, b in zip(holding.held.at, shift, strict=True))
    holding.room._world.put(replace(holding.held, at=at))
    holding.tick(seconds=2)
    assert holding.robot.arms.gripped == [GLASS] and holding.robot.arms.holds


@pytest.mark.parametrize("taker", ["Felix", "Daniel"])
def test_it_lets_go_when_it_is_pulled_away(holding, taker):
    holding.room.holds(taker, GLASS)
    holding.tick_until(lambda: not holding.robot.arms.holds)
    holding.settle()
    assert holding.effects()[-1] == ("hands_over", GLASS, taker)
    assert holding.robot.arms.is_home() and f"{taker} took {GLASS}" in notes(holding)


@pytest.mark.parametrize(
    "line",
    [
        "Felix -> Robot: You can let go.",
        "Felix -> Robot: Put it down.",
        "Felix -> All: I'm done.",
        "Felix -> Robot: thanks that's it",
        "Felix -> Robot: Never mind.",
        "Felix -> Robot: You can stop holding the glass now.",
        "Daniel -> Robot: Put the glass down, please.",
    ],
)
def test_words_end_it_and_with_no_hand_there_it_goes_back(holding, line):
    holding.hears(line)
    holding.settle()
    assert is_back(holding) and len(holding.recorded("request")) == 1


@pytest.mark.parametrize(
    "line",
    [
        "Felix -> Robot: Don't let go.",
        "Felix -> Robot: I'm not done.",
        "Felix -> Robot: Thanks.",
        "Felix -> Robot: That's it, keep it right there.",
        "Felix -> Robot: When I say so, put it down.",
        "Felix -> Robot: Hold still.",
        "Felix -> Daniel: I'm done.",
        "Daniel -> Robot: Thanks, that's it.",
        "Daniel -> All: Let go.",
    ],
)
def test_other_words_do_not(holding, line):
    holding.hears(line)
    holding.settle()
    assert still_holds(holding) and not holding.robot.arms.halted


def test_let_go_gives_it_to_the_hand_that_is_on_it(holding):
    works_at_it(holding, 3)
    holding.hears("Felix -> Robot: I've got it, you can let go.")
    holding.settle()
    assert holding.effects()[-1] == ("hands_over", GLASS, "Felix")
    assert holding.robot.arms.is_home()


def test_let_go_waits_a_moment_for_a_hand_that_is_on_its_way(holding):
    holding.hears("Felix -> Robot: Let go.")
    works_at_it(holding, 3)
    holding.settle()
    assert holding.effects()[-1] == ("hands_over", GLASS, "Felix")


def test_a_hand_that_is_merely_done_does_not_get_it(holding):
    works_at_it(holding, 2)
    holding.hears("Felix -> Robot: I'm done.")
    holding.settle()
    assert is_back(holding, within_m=0.2)  # It keeps clear of that hand.


def test_a_hand_with_a_tool_in_it_has_not_got_it(holding):
    felix, (hold,) = holding.robot.scene.persons["Felix"], holding.robot.arms.holds
    hand = grip_point(felix, holding.held)
    felix = replace(felix, tracked_hands=(hand, felix.hands[1]))
    scene = holding.robot.scene.with_(felix)
    assert hold.is_grasped(scene, felix)
    tool = Object.of_kind("the_knife", "knife", hand, held_by="Felix")
    assert not hold.is_grasped(scene.with_(tool), felix)


def test_it_goes_back_when_they_leave(holding):
    holding.room.leaves("Felix")
    holding.tick(seconds=0.2)
    holding.settle()
    assert is_back(holding) and "Felix has left" in notes(holding)


def test_the_other_arm_serves_a_further_request(holding):
    line = "Daniel -> Robot: Pass the cola."
    result = asks(
        holding, "hand_object_over_to_person", line, object_name=COLA, person_name="Daniel"
    )
    assert result["ok"] and holding.room.scene.objects[COLA].held_by == "Daniel"
    assert still_holds(holding)
    told = [event.text for event in holding.session.context.conversation.current.events]
    assert any(f"holds {GLASS} still for Felix" in text for text in told)


def test_a_withdrawn_job_of_the_other_arm_leaves_the_hold_alone(holding):
    holding.ask("to_daniel", "Daniel -> Robot: Pass the cola.")
    holding.tick_until(lambda: COLA in holding.robot.arms.gripped)
    holding.hears("Daniel -> Robot: Put it down.")
    holding.settle()
    assert still_holds(holding) and holding.robot.arms.gripped == [GLASS]


@pytest.mark.parametrize("how", ["pulls", "says"])
def test_it_can_end_while_the_other_arm_works(holding, how):
    holding.ask("to_daniel", "Daniel -> Robot: Pass the cola.")
    holding.tick_until(lambda: holding.speed() > 0)
    if how == "pulls":
        holding.room.holds("Felix", GLASS)
    else:
        holding.hears("Felix -> Robot: Put it down.")
    holding.settle()
    objects = holding.room.scene.objects
    assert objects[COLA].held_by == "Daniel" and holding.robot.arms.is_home()
    assert objects[GLASS].held_by == "Felix" if how == "pulls" else is_back(holding)


def test_with_both_arms_holding_it_says_so_at_once(holding):
    assert hold(holding, COLA, "Daniel")["ok"]
    result = asks(holding, "point_at", target_name=SALT)
    assert not result["ok"] and f"while you hold {GLASS} for Felix" in result["text"]
    holding.hears("Daniel -> Robot: I'm done.")
    holding.settle()
    assert still_holds(holding) and holding.robot.arms.gripped == [GLASS]


def test_what_only_the_holding_arm_could_do_is_blamed_on_the_hold(holding):
    answer = Answer()
    answer.set_result(Failure("no_path", SALT))
    holding.robot.arms.planner = SimpleNamespace(submit=lambda _request: answer)
    assert f"while you hold {GLASS}" in asks(holding, "point_at", target_name=SALT)["text"]


def test_a_call_with_the_held_object_takes_it_over(holding):
    assert asks(holding, "hand_object_over_to_person", object_name=GLASS, person_name="Felix")["ok"]
    assert holding.robot.arms.is_home() and holding.states("holding") == ["start", "end"]


def test_a_call_that_fails_or_repeats_it_moves_nothing(holding):
    assert hold(holding)["ok"] and still_holds(holding)
    assert not asks(holding, "put_object_on_object", object_name=GLASS, target_name=SALT)["ok"]
    assert not asks(holding, "put_object_beside", object_name=SALT, target_name=GLASS)["ok"]
    assert still_holds(holding)


def test_the_operators_halt_keeps_the_fingers_closed(holding):
    holding.robot.arms.halt()
    holding.room.holds("Felix", GLASS)
    holding.settle()
    assert still_holds(holding)
    holding.robot.arms.put_down()
    holding.settle()
    assert is_back(holding)


def test_nothing_ends_it_while_tracking_is_stale(holding):
    works_at_it(holding, 0.5)
    holding.room.blind(4)
    holding.tick(seconds=1)
    holding.hears("Felix -> Robot: Let go.")
    holding.tick(seconds=2.5)
    assert still_holds(holding)
    holding.tick(seconds=1)
    holding.settle()
    assert is_back(holding)


def test_the_end_of_the_run_keeps_the_grip(holding):
    holding.close()
    assert holding.room.scene.objects[GLASS] == holding.held


def test_nothing_may_follow_a_hold(rig):
    with pytest.raises(LamiError, match="last primitive"):
        perform(rig.robot, Pick(GLASS), Hold("Felix"), PutBack())


HAPPENINGS = {
    "works": lambda rig: works_at_it(rig, 2),
    "pulls": lambda rig: rig.room.holds("Felix", GLASS),
    "leaves": lambda rig: rig.room.leaves("Felix"),
    "asks": lambda rig: rig.ask("to_daniel", "Daniel -> Robot: Pass the cola."),
    "takes over": lambda rig: rig.ask("move_away", "Daniel -> Robot: Move the glass."),
    "blind": lambda rig: rig.room.blind(1),
    "halt": lambda rig: rig.robot.arms.halt(),
    "resume": lambda rig: rig.robot.arms.resume(),
    "put_down": lambda rig: rig.robot.arms.put_down(),
    **{
        words: lambda rig, words=words: rig.hears(f"Felix -> Robot: {words}.")
        for words in ("Let go", "I'm done", "Stop", "Go on", "Never mind")
    },
}


@settings(max_examples=4)
@given(
    st.lists(
        st.tuples(st.sampled_from([*HAPPENINGS]), st.sampled_from([0.02, 0.5, 2.2])),
        min_size=3,
        max_size=6,
    )
)
def test_whatever_happens_it_is_held_still_or_taken_or_put_down(arm_rig, happenings):
    with arm_rig() as rig:
        assert hold(rig)["ok"]
        rig.held, arms = rig.room.scene.objects[GLASS], rig.robot.arms
        arm = arms.holds[0].arm.name
        joints = arms.joints()[arm]
        for name, seconds in happenings:
            with suppress(LamiError):  # Felix has left, or the robot is carrying it.
                if "Felix" in rig.room.scene.persons:
                    HAPPENINGS[name](rig)
            rig.tick(seconds=seconds)
        arms.resume()
        rig.tick(seconds=1.5)
        rig.settle()
        rig.assert_unharmed()
        if arms.holds:
            assert arms.joints()[arm] == joints and arms.gripped == [GLASS]
        else:
            assert arms.is_home() and not rig.room.scene.held_by("the_robot")
