"""Arm calls run beside the talk, in one queue."""

import pickle

import pytest
from py_trees.blackboard import Blackboard
from py_trees.composites import Sequence
from py_trees.visitors import SnapshotVisitor

from lami_bt import ARMS, Offer, Pick, Robot, Speak, perform, skill
from lami_bt.motion.plan import Failure
from lami_bt.motion.worker import Answer
from lami_bt.testing import Call

COLA, SALT, GLASS = "the_cola_bottle", "the_salt_shaker", "the_glass"
STOP = Call("stop")


def give(thing, person="Felix", tool="hand_object_over_to_person"):
    return Call(tool, {"object_name": thing, "person_name": person})


def say(text, person="Felix"):
    return Call("speak", {"person_name": person, "text": text})


def asks(rig, line, *calls):
    rig.script.reply(*calls, STOP)
    rig.hears(line)


def carrying(rig, *more):
    asks(rig, "Felix -> Robot: Pass the cola.", give(COLA), *more)
    rig.until_phase("carry")


def given(rig):
    return [(thing, person) for kind, thing, person in rig.effects() if kind == "hands_over"]


def said(rig):
    return [line["text"] for line in rig.recorded("speech", state="start")]


def test_it_answers_while_it_carries_and_what_was_to_follow_still_does(rig):
    carrying(rig, say("Here you are."))
    asks(rig, "Daniel -> Robot: What is that?", say("Cola.", "Daniel"))
    rig.tick(seconds=0.1)
    assert said(rig) == ["Cola."] and rig.speed() > 0
    first, second = rig.session.context.conversation.turns
    assert "Started" in first.exchanges[0].results[first.exchanges[0].calls[0].id].text
    assert f"{COLA}, Felix), for Felix" in second.events[0].text
    rig.settle()
    assert said(rig) == ["Cola.", "Here you are."] and given(rig) == [(COLA, "Felix")]
    assert [line["turn"] for line in rig.recorded("result", uses="arms")] == [1]
    assert any("has ended: You handed" in event.text for event in rig.robot.inbox)
    assert len(rig.recorded("request")) == 2


def test_a_failure_after_its_turn_starts_another_and_nothing_claims_success(rig):
    carrying(rig, say("Here you are."))
    asks(rig, "Daniel -> Felix: Nice day.")
    rig.tick(seconds=0.1)
    rig.script.reply(say("Felix has gone.", "Daniel"), STOP)
    rig.room.leaves("Felix")
    rig.settle()
    assert said(rig) == ["Felix has gone."] and rig.recorded("turn", resumes=1)
    resumed = rig.session.context.conversation.current
    assert next(iter(resumed.exchanges[0].results.values())).cause == "person_gone"


def test_a_second_request_follows_the_first_with_no_return_to_rest(rig):
    carrying(rig)
    asks(rig, "Daniel -> Robot: Pass me the glass.", give(GLASS, "Daniel"))
    rig.settle()
    assert given(rig) == [(COLA, "Felix"), (GLASS, "Daniel")]
    assert [line["turn"] for line in rig.recorded("phase", name="retreat")] == [2]


@pytest.mark.parametrize("to", ["Robot", "All"])
def test_a_correction_replaces_the_askers_job(rig, to):
    carrying(rig)
    asks(rig, f"Felix -> {to}: No, the salt.", say("The salt."), give(SALT))
    rig.session.context.guard = None
    rig.settle()
    assert given(rig) == [(SALT, "Felix")] and not rig.robot.arms.gripped


@pytest.mark.parametrize("words", ["No rush, and the salt.", "Actually, pass the salt too."])
def test_what_only_sounds_like_a_correction_adds_a_job(rig, words):
    carrying(rig)
    asks(rig, f"Felix -> Robot: {words}", give(SALT, tool="move_object_to_person"))
    rig.settle()
    assert len(rig.recorded("result", uses="arms", ok=True)) == 2 and not rig.recorded("halt")


def test_a_call_that_the_planner_repeats_is_done_once(rig):
    carrying(rig)
    asks(rig, "Daniel -> Robot: Yes, do.", Call("robot_facial_expression"), give(COLA))
    rig.settle()
    assert len(rig.recorded("result", uses="arms", ok=True)) == 2 and not said(rig)
    assert rig.effects() == [("lifted", COLA, None), ("hands_over", COLA, "Felix")]


def test_whoever_loses_their_job_to_somebody_else_is_told(rig):
    carrying(rig)
    rig.hears("Daniel -> Robot: Put it down.")
    rig.settle()
    assert said(rig) == ["I'll leave the cola bottle, Felix."] and rig.robot.arms.is_home()


@pytest.mark.parametrize(("quits", "other"), [("Felix", "Daniel"), ("Daniel", "Felix")])
def test_of_two_who_asked_for_the_same_the_one_who_still_wants_it_is_told(rig, quits, other):
    carrying(rig)
    asks(rig, "Daniel -> Robot: Give Felix the cola.", give(COLA))
    rig.tick(seconds=0.2)
    rig.hears(f"{quits} -> Robot: Never mind.")
    rig.settle()
    assert said(rig) == [f"I'll leave the cola bottle, {other}."]


def test_a_withdrawal_that_names_its_object_leaves_the_other_job(rig):
    carrying(rig)
    asks(rig, "Felix -> Robot: And the salt too.", give(SALT))
    rig.tick(seconds=0.2)
    rig.hears("Felix -> Robot: Forget the salt.")
    rig.settle()
    assert given(rig) == [(COLA, "Felix")] and not rig.recorded("call", turn=3)


def test_a_handover_is_a_small_tree_and_a_viewer_gets_the_blackboard(rig):
    face = Call("robot_facial_expression", {"head_motion": "nod"})
    asks(rig, "Felix -> Robot: Pass the cola.", face, say("Coming."), face, give(COLA))
    rig.until_phase("carry")
    rig.session.tree.visitors.append(visitor := SnapshotVisitor())
    rig.robot.arms.halt()
    rig.tick()
    nodes = [*rig.session.tree.root.iterate()]
    carry = next(node for node in nodes if node.name == "Carry")
    assert len(nodes) <= 40 and carry.parent.parent.name.startswith("hand_object_over")
    shown = {key.rpartition("/")[2]: Blackboard.get(key) for key in visitor.visited_blackboard_keys}
    assert shown == pickle.loads(pickle.dumps(shown))
    assert shown["halt"].startswith("operator") and shown["turn"] == 1
    assert any(COLA in job for job in shown["arms"].values()) and "cola" in shown["last_event"]


def test_the_guard_lets_one_retry_of_a_transient_failure_through(rig, monkeypatch):
    crashed = Answer()
    crashed.set_result(Failure("planner_crashed", "the_robot", "its process ended"))
    monkeypatch.setattr(rig.robot.arms.planner, "submit", lambda request: crashed)
    for _ in range(3):
        rig.script.reply(give(COLA))
    rig.hears("Felix -> Robot: Pass the cola.")
    rig.settle()
    causes = [line["cause"] for line in rig.recorded("result")]
    assert causes == ["planner_crashed", "planner_crashed", "refused"]


def test_a_request_in_several_replies_outlasts_a_remark(rig):
    rig.script.reply(give(COLA))
    rig.hears("Felix -> Robot: Pass the cola and the salt.")
    rig.until_phase("carry")
    asks(rig, "Daniel -> Felix: Nice weather.")
    rig.script.reply(give(SALT), STOP)
    rig.settle()
    assert given(rig) == [(COLA, "Felix"), (SALT, "Felix")]


def test_a_corrected_request_is_not_taken_up_again(rig):
    asks(rig, "Felix -> Robot: Pass the cola.", Call("get_objects"), give(COLA))
    rig.until_phase("carry")
    asks(rig, "Felix -> Robot: No, the salt.", give(SALT))
    rig.settle()
    assert given(rig) == [(SALT, "Felix")] and len(rig.recorded("request")) == 2


def test_nobody_is_told_of_a_delivery_that_was_withdrawn(rig):
    carrying(rig, say("Felix has it now.", "Daniel"))
    asks(rig, "Daniel -> Felix: Nice weather.")
    rig.tick(seconds=0.2)
    rig.hears("Felix -> Robot: Never mind.")
    rig.settle()
    assert not said(rig) and not given(rig)


def test_one_askers_withdrawal_leaves_the_turn_to_the_other(rig):
    rig.hears("Daniel -> Robot: Where is the salt?")
    carrying(rig, say("Next to you.", "Daniel"))
    rig.hears("Felix -> Robot: Never mind.")
    rig.settle()
    assert said(rig) == ["Next to you."] and not given(rig)


@pytest.mark.parametrize("words", ["Never mind.", "Forget the cola."])
def test_a_withdrawal_while_the_planner_thinks_meets_the_call_that_comes(rig, words):
    reply = rig.script.open_reply()
    rig.hears("Daniel -> Robot: What time is it?")
    rig.hears("Felix -> Robot: Pass the cola.")
    rig.tick(seconds=0.2)
    rig.hears(f"Felix -> Robot: {words}")
    rig.tick(seconds=0.2)
    reply.send(give(COLA), STOP)
    reply.end()
    rig.settle()
    assert not rig.recorded("motion")


def test_a_job_belongs_to_the_request_and_not_to_a_remark_on_its_object(rig):
    rig.hears("Daniel -> Robot: That cola bottle is leaking.")
    carrying(rig)
    assert [job.asker for job in rig.robot.jobs] == ["Felix"]


@skill(uses=ARMS)
def present(robot: Robot):
    """Show the cola, praise it and hand it over."""
    steps = [perform(robot, Pick(COLA)), Speak(robot, "Felix", "A very fine drink indeed.")]
    return Sequence("Present", True, [*steps, perform(robot, Pick(COLA), Offer("Felix"))])


@pytest.mark.parametrize("leaves", [False, True])
def test_a_skill_of_several_steps_outlasts_a_stop_and_leaves_nothing_in_the_air(
    rig, monkeypatch, leaves
):
    monkeypatch.setitem(rig.session.context.toolbox.skills, "present", present)
    asks(rig, "Felix -> Robot: Present it.", Call("present"))
    rig.tick_until(lambda: said(rig))
    rig.hears("Daniel -> Robot: Stop!")
    rig.tick(seconds=1)
    if leaves:
        rig.room.leaves("Felix")
    rig.hears("Daniel -> Robot: Go on.")
    rig.settle()
    assert bool(given(rig)) != leaves and rig.robot.arms.is_home()
