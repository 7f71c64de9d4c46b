"""The guard, through the tree. Daniel reaches the salt and the glass, but not the cola."""

import pytest

from lami_bt import Object
from lami_bt.motion.primitives import Hold, Pick, Place
from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.guard import ArmCall, Guard
from lami_bt.planning.toolbox import Invocation
from lami_bt.scene.events import Event
from lami_bt.testing import Call
from lami_bt.testing.rig import default_scene

EXPLAIN = Call("speak", {"person_name": "Felix", "text": "Let me get that."})
PHONE = Object.of_kind("the_phone", "phone", (0.3, 0.45))


def bring(thing, to="Felix", how="move_object_to_person"):
    return Call(how, {"object_name": thing, "person_name": to})


COLA, SALT = bring("the_cola_bottle"), bring("the_salt_shaker")


def turn(rig, line, *calls):
    rig.script.reply(*calls)
    rig.hears(line)
    rig.settle()
    exchange = rig.session.context.conversation.current.exchanges[0]
    return [exchange.results[call.id] for call in exchange.calls]


def refusal(rig):
    return rig.recorded("result", cause="refused")[-1]["text"]


def on_the_phone(make_rig, person):
    rig = make_rig(default_scene().with_(PHONE))
    rig.room.holds(person, "the_phone")
    rig.settle()
    return rig


def test_help_that_nobody_needs_is_neither_given_nor_announced(rig):
    turn(rig, "Felix -> Daniel: Pass the salt.", EXPLAIN, SALT)
    assert "nothing hinders Daniel" in refusal(rig)
    assert "SUGGESTION:" in refusal(rig)
    assert not rig.recorded("speech") + rig.recorded("motion")


def test_once_one_call_has_passed_the_rest_of_the_help_may_follow(rig):
    results = turn(rig, "Felix -> Daniel: Cola and salt, please.", EXPLAIN, COLA, SALT)
    assert [result.ok for result in results] == [True] * 3


def test_a_busy_addressee_lets_help_pass(make_rig):
    rig = on_the_phone(make_rig, "Daniel")
    assert turn(rig, "Felix -> Daniel: Pass the salt.", EXPLAIN, SALT)[-1].ok


def test_what_an_idle_asker_can_reach_is_not_fetched_uninvited(make_rig):
    rig = on_the_phone(make_rig, "Daniel")
    turn(rig, "Felix -> Daniel: Pass the glass.", EXPLAIN, bring("the_glass"))
    assert "Felix can see and reach it" in refusal(rig)


def test_what_hides_something_from_the_addressee_may_be_moved(make_rig):
    screen = Object.of_kind("the_box", "box", (0.25, 0.23), size=(0.05, 0.16, 0.25))
    rig = make_rig(default_scene().with_(screen))
    aside = Call("put_object_on_object", {"object_name": "the_box", "target_name": "the_table"})
    turn(rig, "Felix -> Daniel: Pass the salt.", EXPLAIN, aside)
    assert not rig.recorded("result", cause="refused")
    assert rig.recorded("speech")


def test_for_all_every_listener_must_be_hindered(rig):
    rig.room.arrives("Mia", (0.0, 0.85))
    rig.settle()
    turn(rig, "Felix -> All: The cola, anyone?", EXPLAIN, COLA)
    assert "nothing hinders Mia" in refusal(rig)


def test_uninvited_help_must_be_explained_first(rig):
    turn(rig, "Felix -> Daniel: Pass the cola.", COLA, EXPLAIN)
    assert "explained first" in refusal(rig)
    assert not rig.recorded("speech") + rig.recorded("motion")


def test_the_explanation_waits_for_the_arm_calls_unless_the_robot_was_addressed(rig):
    for addressee, speaks_early in (("Daniel", False), ("Robot", True)):
        reply = rig.script.open_reply()
        reply.send(EXPLAIN)
        rig.hears(f"Felix -> {addressee}: Pass the cola.")
        rig.tick(seconds=0.5)
        assert rig.robot.voice.is_speaking() is speaks_early
        reply.end()
        rig.settle()


def test_pointing_is_exempt(rig):
    point = Call("point_at", {"target_name": "the_salt_shaker"})
    assert turn(rig, "Felix -> Daniel: Where is the salt?", point)[0].ok


@pytest.mark.parametrize(
    ("line", "invited"),
    [
        ("Felix: Yes, please.", True),
        ("Felix -> Daniel: The salt.", True),
        ("Felix -> All: No, thanks.", False),
        ("Felix -> Daniel: How was your weekend?", False),
        ("Daniel -> Felix: Yes.", False),
    ],
)
def test_an_answer_to_the_robots_offer_invites_it(rig, line, invited):
    offer = Call("speak", {"person_name": "Felix", "text": "Would you like the salt?"})
    turn(rig, "Felix -> Daniel: This is bland.", offer, Call("stop"))
    assert turn(rig, line, SALT)[0].ok is invited


def test_a_busy_person_gets_no_handover_even_when_asking(make_rig):
    rig = on_the_phone(make_rig, "Felix")
    handover = bring("the_cola_bottle", how="hand_object_over_to_person")
    (result,) = turn(rig, "Felix -> Robot: Hand me the cola.", handover)
    assert (result.cause, result.suggestion.name) == ("refused", "move_object_to_person")


def test_a_failed_action_is_refused_until_the_scene_changes(rig):
    names = {"source_container_name": "the_salt_shaker", "target_container_name": "the_glass"}
    causes = [rig.call("pour_into", **names).cause for _ in range(2)]
    rig.room.moves("the_glass", (0.0, -0.2))
    rig.settle()
    causes.append(rig.call("pour_into", **names).cause)
    assert causes == ["not_a_container", "refused", "not_a_container"]


@pytest.mark.parametrize("meanwhile", ["given", "freed", "withdrawn"])
def test_a_slow_reply_is_judged_against_the_present(make_rig, meanwhile):
    rig = on_the_phone(make_rig, "Daniel")
    reply = rig.script.open_reply()
    rig.hears("Felix -> Daniel: Pass the salt.")
    rig.tick()
    if meanwhile == "given":
        rig.room.gives("Daniel", "the_salt_shaker", "Felix")
    elif meanwhile == "freed":
        rig.room.puts_down("Daniel", "the_phone")
    else:
        rig.hears("Felix -> Daniel: Oh, never mind.")
    rig.tick_until(lambda: rig.room.settled)
    reply.send(EXPLAIN, SALT)
    reply.end()
    rig.settle()
    assert reply.cancelled or not rig.recorded("result", name=SALT.name)[0]["ok"]
    assert not rig.recorded("speech") + rig.recorded("motion")


def test_the_guard_is_off_with_the_papers_guidance_and_the_record_says_so(make_rig):
    rig = make_rig(guidance="paper")
    assert turn(rig, "Felix -> Daniel: Pass the salt.", SALT)[0].ok
    assert rig.recorded("start", guard=False, guidance="paper")


@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        (["Felix -> Robot: Never mind, give me the cola instead."], True),
        (["Felix -> Robot: The cola, please.", "Daniel -> Felix: Forget it."], True),
        (["Felix -> Robot: The cola, please.", "Felix -> Robot: Never mind."], False),
        (["Felix -> Daniel: Cola, please.", "Felix: Never mind.", "Felix -> Daniel: Well?"], False),
    ],
)
def test_only_the_asker_takes_a_request_back(rig, lines, passes):
    for line in lines[:-1]:
        rig.hears(line)
    assert turn(rig, lines[-1], EXPLAIN, COLA)[-1].ok is passes


def test_a_question_stays_open_for_its_addressee_but_invites_no_other_request(rig):
    ask = Call(
        "speak", {"person_name": "Felix", "text": "Hello. Shall I bring the cola or the glass?"}
    )
    turn(rig, "Felix -> Robot: Hello.", ask)
    assert not turn(rig, "Felix -> Daniel: Please pass me the salt.", SALT)[0].ok
    turn(rig, "Felix -> Robot: Hello.", ask)
    turn(rig, "Daniel -> Felix: Hmm.")
    assert turn(rig, "Felix -> All: The cola.", COLA)[0].ok


def refused_before_moving(rig, line, *calls):
    rig.script.reply(*calls)
    rig.hears(line)
    rig.tick(seconds=0.1)
    return bool(rig.recorded("result", cause="refused"))


def test_the_needed_call_may_come_last(rig):
    assert not refused_before_moving(rig, "Felix -> Daniel: Salt and cola.", EXPLAIN, SALT, COLA)


@pytest.mark.parametrize(
    ("last", "busy", "refused"),
    [
        (Hold("Felix"), "Daniel", False),
        (Hold("Felix"), "Felix", True),
        (Place(near="Felix"), "Daniel", True),
        (Place(at=(-0.2, -0.4)), "Felix", False),
        (Place(at=(0.2, 0.0)), "Felix", True),
    ],
)
def test_overheard_holding_and_placing_need_a_hindered_addressee(make_rig, last, busy, refused):
    rig = on_the_phone(make_rig, busy)
    said = Event("says", "", "Felix", "Daniel", "The glass, please.")
    named = Invocation(rig.session.context.toolbox.find(SALT.name), bring("the_glass").arguments)
    call = ArmCall(named, [Pick("the_glass"), last])
    turn = DialogueTurn(1, (said,))
    found = Guard(rig.robot).check(call, turn, explained=True, next_in_line=True)
    assert bool(found) == refused


def test_help_that_outlasts_its_turn_needs_no_second_explanation(rig):
    rig.script.reply(EXPLAIN, COLA)
    rig.script.reply(Call("stop"))
    rig.script.reply(SALT)
    rig.hears("Felix -> Daniel: Cola and salt, please.")
    rig.tick_until(lambda: rig.recorded("motion"))
    rig.hears("Daniel -> Felix: Look at it go.")
    rig.tick_until(lambda: rig.recorded("call", arguments=SALT.arguments))
    rig.tick(seconds=0.1)
    assert rig.session.context.conversation.current.resumes
    assert not rig.recorded("result", cause="refused")
