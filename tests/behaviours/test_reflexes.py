import pytest
from py_trees.common import Status

from lami_bt import Express, Expression, Speak, reflexes
from lami_bt.robot.robot import Reaction
from lami_bt.testing import Call


def shown(rig):
    return [(line["clips"], line["gaze"]) for line in rig.recorded("expression")]


def test_listening_turns_the_head_to_the_speaker(rig):
    leaf = reflexes.Listen(rig.robot)
    assert rig.tick(leaf) is Status.FAILURE
    rig.hears("Felix -> Daniel: Pass the salt.")
    assert rig.tick(leaf, seconds=0.5) is Status.RUNNING
    assert rig.head.looks_at("Felix")
    assert rig.head.angles_deg["left_ear"] < 60
    assert rig.tick(leaf, seconds=0.6) is Status.FAILURE


def test_listening_starts_anew_for_each_sentence(rig):
    leaf = reflexes.Listen(rig.robot)
    for line in ("Felix: One.", "Felix: Two.", "Daniel: Three."):
        rig.hears(line)
        rig.tick(leaf, seconds=0.1)
    assert [gaze for _, gaze in shown(rig)] == ["Felix", "Felix", "Daniel"]


def test_a_halted_robot_looks_at_the_people(rig):
    leaf = reflexes.Halted(rig.robot)
    assert rig.tick(leaf) is Status.FAILURE
    rig.robot.arms.halt()
    assert rig.tick(leaf, seconds=1) is Status.RUNNING
    assert rig.head.looks_at("All")


def test_express_posts_at_once_and_the_planned_expressions_play_in_order(rig):
    for face in ("observe", "observe", "deny"):
        leaf = Express(rig.robot, face=face, gaze="the_glass")
        leaf.tick_once()
        assert leaf.status is Status.SUCCESS
    assert rig.finish(reflexes.PlannedExpression(rig.robot)) is Status.FAILURE
    assert [clips for clips, _ in shown(rig)] == [["observe"], ["observe"], ["deny"]]
    assert {line["source"] for line in rig.recorded("expression")} == {"planner"}
    assert rig.head.looks_at("the_glass")


def test_a_later_planned_expression_takes_the_place_of_an_earlier_one(rig):
    leaf = reflexes.PlannedExpression(rig.robot)
    for head in ("thinking", "nod"):
        rig.robot.cues.plan(Expression((head,), source="planner"), rig.robot.clock.now)
        rig.tick(leaf, seconds=0.1)
    assert shown(rig) == [(["thinking"], None), (["nod"], None)]


def test_a_result_gets_a_nod_a_shake_or_a_glance(rig):
    for mood in ("good", "bad", "looked_up"):
        rig.robot.cues.reaction = Reaction(mood, "Felix", rig.robot.clock.now)
        rig.finish(reflexes.React(rig.robot))
    assert [c for c, _ in shown(rig)] == [["nod", "confirm"], ["shake_head", "deny"], ["blink"]]


def test_a_result_from_long_ago_gets_no_nod(rig):
    rig.robot.cues.reaction = Reaction("good", "Felix", rig.robot.clock.now - 10)
    assert rig.tick(reflexes.React(rig.robot)) is Status.FAILURE


def test_the_head_follows_the_object_and_then_where_it_goes(rig):
    assert rig.tick(reflexes.FollowArm(rig.robot)) is Status.FAILURE
    rig.call("hand_object_over_to_person", object_name="the_cola_bottle", person_name="Felix")
    followed = [gaze for clips, gaze in shown(rig) if clips == ["focus"] and gaze]
    assert followed[0] == "the_cola_bottle"
    assert "Felix" in followed


def test_the_robot_faces_whom_it_speaks_to(rig):
    leaf = reflexes.FaceListener(rig.robot)
    assert rig.tick(leaf) is Status.FAILURE
    rig.tick(Speak(rig.robot, "Felix", "A sentence that takes a while to say."))
    rig.tick(leaf, seconds=1)
    assert rig.head.looks_at("Felix")


def test_thinking_goes_on_for_as_long_as_the_turn(rig):
    leaf = reflexes.Think(rig.robot)
    assert rig.tick(leaf) is Status.FAILURE
    rig.robot.cues.in_turn = True
    assert rig.tick(leaf, seconds=6) is Status.RUNNING
    rig.robot.cues.in_turn = False
    assert [clips[0] for clips, _ in shown(rig)] == ["thinking"] * 3


def test_idle_resets_the_face_then_breathes_and_blinks(rig):
    assert rig.tick(reflexes.Idle(rig.robot), seconds=6) is Status.RUNNING
    assert [clips for clips, _ in shown(rig)] == [["breathe", "reset"], ["breathe", "blink"]]


def test_in_the_tree_the_reflexes_follow_the_papers_order(rig):
    reply = rig.script.open_reply()
    last = rig.script.open_reply()
    rig.hears("Felix -> Daniel: Pass the cola.")
    rig.tick(seconds=2)
    names = {"person_name": "Daniel", "object_name": "the_cola_bottle"}
    reply.send(Call("can_person_reach_object", names))
    reply.end()
    rig.tick(seconds=3)
    last.end()
    rig.settle()
    firsts = ["listen_to_person", "thinking", "shake_head", "thinking", "breathe"]
    assert [clips[0] for clips, _ in shown(rig)] == firsts
    assert rig.recorded("expression")[0]["t"] == rig.recorded("event")[0]["t"]


def test_of_results_that_come_together_the_hindrance_gets_the_reaction(rig):
    far = Call(
        "can_person_reach_object", {"person_name": "Daniel", "object_name": "the_cola_bottle"}
    )
    rig.script.reply(far, Call("is_person_busy_or_idle", {"person_name": "Daniel"}))
    rig.hears("Felix -> Daniel: Pass the cola.")
    rig.tick(seconds=3)
    assert [clips[0] for clips, _ in shown(rig)] == ["listen_to_person", "shake_head", "breathe"]


def test_a_planned_expression_is_not_played_again_after_somebody_cuts_in(rig):
    rig.script.reply(Call("robot_facial_expression", {"head_motion": "shake_head"}))
    for line in ("Felix -> Robot: Can you fly?", "Daniel -> Felix: Is it raining?"):
        rig.hears(line)
        rig.tick(seconds=0.5)
    rig.tick(seconds=3)
    assert len(rig.recorded("expression", source="planner")) == 1


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: {}["x"], "KeyError: 'x', in test_reflexes.py, line"),
        (lambda: Expression(face=("obsrve",)), 'No clip "obsrve"'),
        (lambda: Expression(face="observe"), "tuples of clips"),
    ],
)
def test_a_reflex_with_a_mistake_fails_alone_and_is_reported_once(rig, mistake, told):
    class Broken(reflexes.Reflex):
        title = "Mine"

        def expression(self):
            return mistake()

    assert rig.tick(Broken(rig.robot), seconds=0.2) is Status.FAILURE
    (notice,) = rig.recorded("notice")
    assert '"Mine"' in notice["text"] and told in notice["text"]


def test_recent_events_last_as_long_as_asked(rig):
    rig.room.arrives("Cleo", (0.0, 0.8))
    rig.tick(seconds=1)
    assert [event.person for event in rig.robot.recent("arrives", 2)] == ["Cleo"]
    assert not rig.robot.recent("arrives", 0.5) and not rig.robot.recent("leaves", 2)
