import pytest

from lami_bt.clock import TICK_S
from lami_bt.planning.conversation import Call
from tests.behaviours.arms.conftest import CALLS

COLA, GLASS = "the_cola_bottle", "the_glass"


def halted_in_carry(rig, action="hand_over"):
    rig.ask(action)
    rig.until_phase("carry", then_s=0.6)
    rig.hears("Daniel -> Felix: Stop!")
    rig.tick(seconds=1)
    assert rig.robot.arms.halted and rig.speed() == 0 and rig.robot.arms.gripped == [COLA]


def notes(rig):
    told = [event for turn in rig.session.context.conversation.turns for event in turn.events]
    return " ".join(event.text for event in (*told, *rig.robot.inbox) if event.kind == "note")


@pytest.mark.parametrize("action", ["hand_over", "set_down", "move_away", "put", "pour", "point"])
def test_braking_starts_within_two_ticks_in_every_phase(rig, action):
    rig.ask(action)
    met = 0
    while not rig.recorded("motion", state="end"):
        rig.tick()
        if len(rig.recorded("phase")) == met:
            continue
        met = len(rig.recorded("phase"))
        for _ in range(25):
            if rig.speed() < 0.3 and len(rig.recorded("phase")) == met:
                rig.tick()
        speed, holds = rig.speed(), len(rig.recorded("motion", cause="halt"))
        rig.hears("Daniel -> All: Wait!")
        rig.tick(seconds=2 * TICK_S)
        assert len(rig.recorded("motion", cause="halt")) == holds + 1
        assert rig.speed() < speed or rig.speed() == speed == 0
        rig.tick_until(lambda: rig.robot.arms.at_rest, seconds=1)
        joints, effects = rig.robot.arms.joints(), rig.effects()
        rig.tick(seconds=0.2)
        assert (rig.robot.arms.joints(), rig.effects()) == (joints, effects)
        rig.hears("Daniel -> Robot: Go on.")
    assert met == len({line["t"] for line in rig.recorded("phase")}) >= 3
    assert rig.recorded("result", ok=True) and len(rig.recorded("call")) == 1


def test_chat_leaves_it_halted_and_go_on_needs_no_planner(rig):
    halted_in_carry(rig)
    rig.hears("Felix -> Daniel: Go on, what did she say?")
    rig.tick(seconds=1)
    assert rig.robot.arms.halted and "halted your arms" in notes(rig)
    rig.hears("Felix -> Robot: Go on.")
    rig.tick(seconds=0.5)
    assert rig.speed() > 0 and len(rig.script.requests) == 2
    rig.settle()
    assert rig.states() == ["start", "halt", "resume", "end"]
    assert rig.states("halt") == ["on", "off"]


def test_go_on_replans_if_the_scene_has_changed(rig):
    rig.ask("hand_over")
    rig.until_phase("reach")
    rig.robot.arms.halt()
    rig.tick(seconds=0.5)
    rig.room.moves(COLA, (0.0, 0.0))
    rig.tick(seconds=0.5)
    rig.robot.arms.resume()
    rig.settle()
    assert rig.effects() == [("lifted", COLA, None), ("hands_over", COLA, "Felix")]


@pytest.mark.parametrize("words", ["Put it down.", "Never mind.", "Put the cola bottle down", None])
def test_the_load_is_put_down_with_no_planner(rig, words):
    halted_in_carry(rig)
    if words:
        rig.hears(f"Daniel -> Robot: {words}")
    else:
        rig.robot.arms.put_down()
    rig.settle()
    assert rig.effects()[-1][:2] == ("sets_down", COLA) and rig.robot.arms.is_home()
    assert "interrupted" in rig.results()[0] and f"You put {COLA} back" in notes(rig)
    assert len(rig.script.requests) == 1 and not rig.robot.arms.halted


def test_a_put_down_can_be_halted_too(rig):
    halted_in_carry(rig)
    rig.hears("Felix -> Robot: Put it down.")
    rig.tick_until(lambda: rig.speed() > 0.2)
    rig.hears("Felix -> Robot: Wait.")
    rig.tick(seconds=1)
    assert rig.speed() == 0 and rig.robot.arms.gripped
    rig.hears("Felix -> Robot: Carry on.")
    rig.settle()
    assert rig.robot.arms.is_home()


def test_a_new_request_starts_a_turn_with_the_load_still_held(rig):
    halted_in_carry(rig)
    rig.ask("to_daniel", "Felix -> Robot: Give it to Daniel instead.")
    rig.settle()
    assert rig.effects() == [("lifted", COLA, None), ("hands_over", COLA, "Daniel")]
    assert f"still holding {COLA}" in rig.results()[0]


def test_a_halt_and_a_new_request_may_come_in_one_sentence(rig):
    rig.ask("hand_over")
    rig.until_phase("carry")
    rig.ask("to_daniel", "Felix -> Robot: Wait, give it to Daniel instead.")
    rig.settle()
    assert rig.effects() == [("lifted", COLA, None), ("hands_over", COLA, "Daniel")]


def test_go_on_after_a_question_finishes_the_action(rig):
    halted_in_carry(rig)
    rig.script.reply(Call("speak", {"person_name": "Felix", "text": "Cola."}))
    rig.hears("Felix -> Robot: What is that?")
    rig.settle()
    assert rig.robot.arms.halted and rig.robot.arms.gripped == [COLA]
    rig.hears("Felix -> Robot: Go on.")
    rig.settle()
    assert rig.effects()[-1] == ("hands_over", COLA, "Felix") and "You handed" in notes(rig)


def test_only_the_asker_withdraws_a_running_call(rig):
    rig.ask("hand_over")
    rig.until_phase("carry")
    rig.hears("Daniel -> Felix: Never mind.")
    rig.tick(seconds=0.2)
    assert not rig.results()
    rig.hears("Felix -> Daniel: Forget it.")
    rig.settle()
    assert rig.effects()[-1][:2] == ("sets_down", COLA) and rig.robot.arms.is_home()


def test_a_request_withdrawn_while_the_planner_thinks_is_not_carried_out(rig):
    reply = rig.script.open_reply()
    rig.hears("Felix -> Robot: Point at the cola.")
    rig.tick(seconds=0.2)
    rig.hears("Felix -> Robot: Never mind.")
    rig.tick(seconds=0.2)
    reply.send(Call("point_at", {"target_name": COLA}))
    reply.end()
    rig.settle()
    assert not rig.recorded("result", ok=True) and rig.robot.arms.is_home()


@pytest.mark.parametrize(("words", "halted"), [(["Stop!"], True), (["Stop!", "Go on."], False)])
def test_a_stop_while_the_planner_thinks_holds_the_arm_call_that_comes(rig, words, halted):
    reply = rig.script.open_reply()
    for said in ("Point at the cola.", *words):
        rig.hears(f"Felix -> Robot: {said}")
        rig.tick(seconds=0.2)
    reply.send(Call("point_at", {"target_name": COLA}))
    reply.end()
    rig.tick(seconds=2)
    assert rig.robot.arms.halted is halted
    assert rig.robot.arms.is_home() is halted


def test_what_was_asked_before_a_stop_does_not_lift_it(rig):
    rig.ask("hand_over")
    rig.until_phase("carry", then_s=0.3)
    reply = rig.script.open_reply()
    rig.hears("Felix -> Robot: Move the glass too.")
    rig.tick(seconds=0.2)
    rig.hears("Daniel -> Robot: Stop!")
    rig.tick(seconds=0.2)
    reply.send(Call("move_object_away_from_person", {"object_name": GLASS, "person_name": "Felix"}))
    reply.end()
    rig.tick(seconds=1)
    assert rig.robot.arms.halted and rig.speed() == 0 and len(rig.robot.jobs) == 2


def test_a_prohibition_does_not_set_the_halted_arm_moving(rig):
    halted_in_carry(rig)
    rig.ask("put", "Felix -> Robot: Don't move the cola.")
    rig.tick(seconds=4)
    assert rig.robot.arms.halted and rig.speed() == 0 and rig.robot.arms.gripped == [COLA]


def test_the_asker_redirects_a_moving_arm_without_saying_stop(rig):
    rig.ask("hand_over")
    rig.until_phase("carry", then_s=0.3)
    rig.ask("to_daniel", "Felix -> Robot: No, give it to Daniel instead.")
    rig.settle()
    assert rig.room.scene.objects[COLA].held_by == "Daniel"


def test_stop_is_ordinary_speech_while_no_arm_call_is_wanted(rig):
    rig.hears("Felix -> Daniel: Stop!")
    rig.settle()
    assert not rig.recorded("halt") and len(rig.script.requests) == 1


def test_no_request_lifts_the_operators_halt(rig):
    rig.robot.arms.halt()
    for _ in range(2):
        rig.ask("point")
        rig.tick(seconds=1)
    assert not rig.recorded("motion")
    rig.robot.arms.resume()
    rig.settle()
    assert rig.results()[-1] == f"You pointed at {COLA}."


@pytest.mark.parametrize("scene_changes", [False, True])
def test_an_interrupted_pour_rights_the_bottle_and_adds_only_the_rest(rig, scene_changes):
    rig.ask("pour")
    rig.until_flowing()
    rig.hears("Felix -> Robot: Stop.")
    rig.tick_until(lambda: rig.robot.arms.at_rest)
    objects = rig.room.scene.objects
    assert objects[COLA].tilt < 0.1 and objects[GLASS].level < 0.5
    if scene_changes:
        rig.room.moves(GLASS, (0.05, -0.1))
    rig.hears("Felix -> Robot: Go on.")
    rig.settle()
    assert rig.room.scene.objects[GLASS].level == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize("in_hand", [False, True])
def test_a_withdrawn_pour_says_how_much_was_poured_and_is_put_back(rig, in_hand):
    if in_hand:
        rig.room.holds("Felix", GLASS)
        rig.settle()
    rig.ask("pour")
    rig.until_flowing()
    rig.hears("Felix -> Robot: Never mind.")
    rig.settle()
    assert "You poured about 30%" in rig.results()[0] and rig.robot.arms.is_home()
    assert rig.room.scene.objects[GLASS].level < 0.5


def test_stop_while_the_planner_thinks_outlasts_a_refusal_and_another_try(rig):
    first = rig.script.open_reply()
    rig.script.reply(Call(*CALLS["set_down"]))
    for words in ("Hand me the cola.", "Stop!"):
        rig.hears(f"Felix -> Robot: {words}")
        rig.tick(seconds=0.2)
    first.send(Call("pour_into", {"source_container_name": GLASS, "target_container_name": GLASS}))
    first.end()
    rig.tick(seconds=10)
    assert len(rig.recorded("call")) == 2 and not rig.recorded("motion")


def test_a_request_that_waits_behind_another_turn_is_halted_too(rig):
    reply = rig.script.open_reply()
    rig.hears("Daniel -> Robot: What is on the table?")
    rig.tick()
    rig.ask("hand_over", "Felix -> Robot: Pass the cola.")
    rig.tick()
    rig.hears("Felix -> Robot: Stop!")
    reply.end()
    rig.tick(seconds=10)
    assert rig.robot.jobs and not rig.recorded("motion")


@pytest.mark.parametrize(
    "line",
    [
        "Daniel -> Felix: Pass the cola.",
        "Felix -> Robot: Is that cola?",
        "Felix -> Robot: Thanks.",
        "Felix -> Robot: What do you have there?",
        "Felix -> Robot: Stop, my hand is by the cola!",
        "Felix -> Robot: I need a minute.",
    ],
)
@pytest.mark.parametrize("action", ["hand_over", "set_down"])
def test_an_arm_call_that_no_request_to_the_robot_asked_for_lifts_nothing(rig, line, action):
    halted_in_carry(rig)
    rig.session.context.guard = None
    rig.ask(action, line)
    rig.tick(seconds=3)
    assert rig.robot.arms.halted and rig.speed() == 0


@pytest.mark.parametrize("words", ["Go on.", "Put it down.", "Never mind.", "Pass me the glass."])
def test_only_the_operator_lifts_the_operators_halt(rig, words):
    rig.ask("hand_over")
    rig.until_phase("carry")
    rig.robot.arms.halt()
    rig.tick(seconds=1)
    rig.ask("move_away", f"Felix -> Robot: {words}")
    rig.tick(seconds=8)
    assert rig.states()[:2] == ["start", "halt"] and rig.states("halt") == ["on"]
    assert rig.speed() == 0 and not rig.recorded("speech", text="Shall I go on?")


def test_stop_ends_the_speech_and_the_sentences_behind_it(rig):
    long = Call("speak", {"person_name": "Felix", "text": "And another thing. " * 20})
    rig.script.reply(long, long, Call("stop"))
    rig.hears("Felix -> Robot: Tell me all.")
    rig.tick(seconds=1)
    rig.hears("Daniel -> Robot: Stop!")
    rig.tick(seconds=2 * TICK_S)
    assert not rig.robot.voice.is_speaking()
    rig.tick(seconds=10)
    assert len(rig.recorded("speech", state="start")) == len(rig.recorded("request")) == 1


def test_it_asks_once_after_five_seconds_and_only_then_does_a_yes_count(rig):
    halted_in_carry(rig)
    rig.hears("Felix -> Robot: Okay.")
    rig.tick(seconds=30)
    (asked,) = rig.recorded("speech", state="start")
    assert asked["t"] - rig.recorded("halt")[0]["t"] == pytest.approx(5, abs=0.05)
    rig.hears("Felix -> Daniel: Yes.")
    rig.tick(seconds=1)
    assert rig.robot.arms.halted
    rig.hears("Felix -> Robot: Okay.")
    rig.settle()
    assert rig.effects()[-1] == ("hands_over", COLA, "Felix")


@pytest.mark.parametrize("words", ["Stop, put it down.", "Wait, never mind."])
def test_a_halt_word_may_go_on_to_give_the_job_up_and_saying_so_twice_does_no_harm(rig, words):
    rig.ask("hand_over")
    rig.until_phase("carry", then_s=0.8)
    rig.hears(f"Felix -> Robot: {words}")
    rig.tick(seconds=1.2)
    rig.robot.arms.put_down()
    rig.settle()
    assert rig.effects()[-1][:2] == ("sets_down", COLA) and rig.robot.arms.is_home()
