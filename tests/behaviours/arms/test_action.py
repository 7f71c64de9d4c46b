from typing import get_args

import pytest
from py_trees.common import Status

from lami_bt.behaviours.arms.execute import perform
from lami_bt.behaviours.arms.report import outcome_of
from lami_bt.errors import LamiError
from lami_bt.motion.plan import Cause, Remedy
from lami_bt.motion.primitives import Carry, Offer, Pick, PutBack
from lami_bt.robot.execution.progress import Progress
from lami_bt.robot.execution.steps import ExecutionFailure
from lami_bt.robot.outcome import Suggestion
from lami_bt.scene.hindrance import can_reach

COLA, GLASS = "the_cola_bottle", "the_glass"


def test_a_handover_reads_as_its_phases_and_writes_one_motion(rig):
    action = perform(rig.robot, Pick(COLA), Offer("Felix"))
    phases = ["Reach", "Grasp", "Carry", "Offer", "Release", "Retreat"]
    assert [node.name for node in action.iterate() if not node.children] == ["Plan", *phases[:-1]]
    assert rig.finish(action) == Status.SUCCESS
    assert action.outcome.text == "You handed the_cola_bottle over to Felix."
    assert [line["name"].title() for line in rig.recorded("phase")] == phases
    assert rig.states() == ["start", "end"] and rig.robot.arms.at_rest
    assert all(isinstance(node.feedback_message, str) for node in action.iterate())


def test_an_offer_that_nobody_takes_is_set_down_near_them(rig):
    rig.room.ignores_offers("Felix")
    rig.ask("hand_over")
    rig.settle()
    scene = rig.room.scene
    assert rig.effects()[-1][:2] == ("sets_down", COLA)
    assert can_reach(scene.persons["Felix"], scene.objects[COLA])
    assert "Felix did not take" in rig.results()[0] and rig.recorded("speech", to="Felix")


@pytest.mark.parametrize("in_hand", [False, True])
def test_a_pour_fills_the_glass_to_its_mark(rig, in_hand):
    if in_hand:
        rig.room.holds("Felix", GLASS)
        rig.settle()
    rig.ask("pour")
    rig.settle()
    assert rig.room.scene.objects[GLASS].level == pytest.approx(0.8, abs=0.06)
    assert rig.results() == [f"You poured from {COLA} into {GLASS}. You put {COLA} back."]


def test_planning_ahead_moves_nothing_and_the_scene_is_checked_again(rig):
    action = perform(rig.robot, Pick(COLA), PutBack())
    rig.session.tick(lambda: list(action.plan_ahead()))
    assert action.progress.steps and not rig.recorded("motion")
    rig.room.moves(COLA, (-0.1, -0.1))
    assert rig.finish(action) == Status.SUCCESS and ("lifted", COLA, None) in rig.effects()


def test_pruning_brakes_the_arm_and_keeps_the_grip(rig):
    action = perform(rig.robot, Pick(COLA), Offer("Felix"))
    rig.until_phase("carry", action, then_s=0.6)
    action.stop(Status.INVALID)
    rig.tick(seconds=0.5)
    assert rig.speed() == 0 and rig.robot.arms.gripped == [COLA]
    assert action.outcome.cause == "interrupted" and f"holding {COLA}" in action.outcome.text
    assert rig.states() == ["start", "end"]


def test_a_call_is_done_once_the_person_has_the_object(rig):
    rig.ask("hand_over")
    rig.tick_until(rig.results)
    assert rig.effects()[-1][0] == "hands_over" and not rig.robot.arms.is_home()
    rig.settle()
    assert rig.robot.arms.is_home() and len(rig.recorded("motion", turn=1)) == 2


@pytest.mark.parametrize("words", ["Put it down.", "Forget it."])
def test_a_load_that_a_skill_leaves_in_the_fingers_stays_there(rig, words):
    rig.finish(perform(rig.robot, Pick(COLA)))
    rig.tick(seconds=10)
    assert rig.robot.arms.gripped == [COLA] and not rig.recorded("speech")
    rig.hears(f"Felix -> Robot: {words}")
    rig.settle()
    assert rig.robot.arms.is_home()


def test_an_object_that_is_moved_is_fetched_from_its_new_place(rig):
    rig.ask("hand_over")
    rig.until_phase("reach")
    rig.room.moves(COLA, (0.0, 0.0))
    rig.settle()
    assert rig.effects()[-1] == ("hands_over", COLA, "Felix") and rig.states() == ["start", "end"]


def test_a_replanned_carry_goes_only_the_rest_of_the_way(rig):
    action = perform(rig.robot, Pick(COLA), Carry((0.0, -0.25, 0.0)))
    rig.until_phase("carry", action, then_s=0.6)
    rig.room.moves(GLASS, (0.3, -0.4))
    rig.tick_until(lambda: action.progress.achieved, action)
    assert rig.room.scene.objects[COLA].at[1] == pytest.approx(0.1, abs=0.01)


def test_when_the_person_leaves_the_load_goes_back(rig):
    rig.ask("hand_over")
    rig.until_phase("carry")
    rig.room.leaves("Felix")
    rig.settle()
    assert f"Felix is no longer at the table. You are still holding {COLA}" in rig.results()[0]
    assert rig.effects()[-1][:2] == ("sets_down", COLA)
    assert rig.robot.arms.is_home() and rig.states() == ["start", "end"]


def test_an_object_that_never_stays_put_ends_the_action(rig):
    rig.ask("set_down")
    for tick in range(3000):
        rig.room.moves(COLA, (-0.2 + 0.03 * (tick // 15 % 2), 0.35))
        rig.tick()
        if rig.results():
            break
    assert f"{COLA} kept moving" in rig.results()[0]


def test_every_cause_has_its_own_words(rig):
    job, texts = Progress([Pick(COLA)]), set()
    causes = [*get_args(Cause), "changed", "stale", "missed_grasp", "tracking_error"]
    for cause in causes:
        job.failure = ExecutionFailure(cause, COLA, "Daniel")
        outcome = outcome_of(rig.robot, job)
        assert outcome.cause == cause and outcome.text.startswith("RESULT: ")
        assert outcome.reason[0].isupper() and "_" not in outcome.reason
        texts.add(outcome.text)
    assert len(texts) == len(causes)


@pytest.mark.parametrize(
    ("remedy", "name", "where"),
    [
        (Remedy("move_aside", GLASS), "put_object_on_object", {"target_name": "the_table"}),
        (Remedy("set_down", GLASS, "Felix"), "move_object_to_person", {"person_name": "Felix"}),
        (Remedy("hand_over", GLASS, "Ada"), "hand_object_over_to_person", {"person_name": "Ada"}),
    ],
)
def test_a_remedy_becomes_a_tool_call(rig, remedy, name, where):
    job = Progress([Pick(COLA)])
    job.failure = ExecutionFailure("blocked", COLA, GLASS, remedy)
    outcome = outcome_of(rig.robot, job)
    assert outcome.suggestion == Suggestion(name, {"object_name": GLASS, **where})
    assert name in outcome.text.split("SUGGESTION:")[1]


def test_perform_refuses_what_is_no_primitive(rig):
    with pytest.raises(LamiError, match="Pick"):
        perform(rig.robot, COLA)
