import pytest
from py_trees.common import Status

from lami_bt import WaitForSpeech
from lami_bt.behaviours.turn.call_node import Query
from lami_bt.planning.protocol import End, Notice
from lami_bt.robot.outcome import Outcome
from lami_bt.testing import Call

QUERY = Call("get_objects")


def test_only_speech_starts_a_turn(rig):
    leaf = WaitForSpeech(rig.robot)
    rig.room.holds("Daniel", "the_salt_shaker")
    assert rig.tick(leaf, seconds=4) is Status.RUNNING
    rig.hears("Felix -> Daniel: Well?")
    assert rig.tick(leaf) is Status.SUCCESS


def test_patience_delays_only_what_is_overheard(make_rig):
    rig = make_rig(patience_s=2)
    leaf = WaitForSpeech(rig.robot)
    rig.tick(leaf, seconds=5)
    rig.hears("Felix -> Daniel: Pass the cola.")
    assert rig.tick(leaf, seconds=1.9) is Status.RUNNING
    assert rig.tick(leaf, seconds=0.2) is Status.SUCCESS
    rig.hears("Felix -> Robot: Pass the cola.")
    assert rig.tick(leaf) is Status.SUCCESS


def test_an_answer_is_worked_out_when_it_is_ticked(rig):
    leaf = Query("Answer", lambda: Outcome(rig.robot.clock.now > 1, "Late."))
    assert rig.tick(leaf) is Status.FAILURE
    assert rig.tick(leaf, seconds=2) is Status.SUCCESS


def test_the_planner_is_asked_again_once_every_result_is_in(rig):
    rig.script.reply(Call("speak", {"person_name": "All", "text": "One moment."}), QUERY)
    rig.script.reply(Call("stop", {"reason": "All is well."}), End(text="Not this."))
    rig.hears("Felix -> Robot: Hello.")
    rig.settle()
    assert rig.recorded("request")[1]["t"] >= rig.recorded("speech", state="end")[0]["t"]
    assert [line["text"] for line in rig.recorded("summary", turn=1)] == ["All is well."]
    assert len(rig.recorded("request")) == 2


def test_text_without_a_call_ends_the_turn_as_its_summary_and_is_not_spoken(rig):
    rig.script.reply(End(text="Nobody needs me."))
    rig.hears("Felix -> Daniel: Hello.")
    rig.settle()
    assert rig.recorded("summary")[0]["text"] == "Nobody needs me."
    assert not rig.recorded("speech")


def test_all_that_happens_during_a_turn_makes_up_the_next_in_order(rig):
    reply = rig.script.open_reply()
    rig.hears("Felix -> Daniel: First.")
    rig.tick()
    rig.hears("Daniel -> Felix: Second.")
    rig.room.holds("Daniel", "the_salt_shaker")
    rig.tick_until(lambda: rig.room.settled)
    assert rig.recorded("expression", gaze="Daniel", clips=["listen_to_person"], turn=1)
    rig.hears("Felix -> Daniel: Third.")
    reply.end()
    rig.settle()
    _, second = rig.session.context.conversation.turns
    assert [event.words or event.kind for event in second.events] == [
        "Second.",
        "picks_up",
        "Third.",
    ]


def test_a_turn_has_a_budget_of_requests(make_rig):
    rig = make_rig(max_requests=3)
    for _ in range(5):
        rig.script.reply(QUERY)
    rig.hears("Felix -> Daniel: Hello.")
    rig.settle()
    assert len(rig.recorded("request")) == 3
    assert "3 requests" in rig.recorded("turn", failed=True)[0]["error"]


def test_a_failed_planner_apologises_only_if_addressed_and_the_next_turn_works(rig):
    for line in ("Felix -> Daniel: Hello.", "Daniel -> Robot: Hello."):
        rig.script.reply(Notice("Retrying."), End(error="The server is down."))
        rig.hears(line)
        rig.settle()
    assert [(s["turn"], s["to"]) for s in rig.recorded("speech", state="start")] == [(2, "Daniel")]
    assert [n["text"] for n in rig.recorded("notice", turn=1)] == [
        "Retrying.",
        "The server is down.",
    ]
    assert rig.call("get_persons").ok


@pytest.mark.parametrize("ticks", range(8))
def test_a_stop_may_end_an_apology_but_does_not_prevent_it(rig, ticks):
    rig.script.reply(End(error="The server is down."))
    rig.hears("Daniel -> Robot: Pass me the cola.")
    for _ in range(ticks):
        rig.tick()
    rig.hears("Felix -> Robot: Stop!")
    rig.tick(seconds=2)
    begun = rig.recorded("speech", state="start")
    assert [(s["to"], s["text"]) for s in begun] == [("Daniel", rig.robot.phrases("apology"))]


def test_a_planner_that_raises_costs_one_turn(rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rig.script, "ask", lambda _: 1 / 0)
        rig.hears("Felix -> Daniel: Hello.")
        rig.settle()
    assert "ZeroDivisionError" in rig.recorded("turn", failed=True)[0]["error"]
    assert rig.call("get_persons").ok


def test_a_request_in_flight_is_cancelled_with_its_turn(rig):
    reply = rig.script.open_reply()
    rig.hears("Felix -> Robot: Hello.")
    rig.tick(seconds=0.2)
    rig.robot.interrupt("Never mind.")
    rig.tick()
    assert reply.cancelled
    assert rig.recorded("turn", state="end", interrupted=True)


def test_a_run_that_ends_in_mid_motion_closes_all_that_it_opened(rig):
    rig.script.reply(Call("point_at", {"target_name": "the_glass"}))
    rig.hears("Felix -> Robot: Show me.")
    rig.tick(seconds=0.5)
    rig.close()
    assert [line["state"] for line in rig.recorded("motion")] == ["start", "end"]
    assert rig.recorded("result", cause="interrupted")
    assert rig.recorded("turn", state="end", interrupted=True)
    assert rig.lines[-1]["type"] == "scene"


def test_a_reply_whose_poll_raises_costs_one_turn(rig, monkeypatch):
    monkeypatch.setattr(rig.script.open_reply(), "poll", lambda: 1 / 0)
    rig.hears("Felix -> Daniel: Hello.")
    rig.settle()
    assert "ZeroDivisionError" in rig.recorded("turn", failed=True)[0]["error"]
    assert rig.call("get_persons").ok


def test_no_suggestion_names_a_tool_that_is_not_on_offer(make_rig):
    rig = make_rig(tools=["hand_object_over_to_person", "speak", "stop"])
    rig.room.holds("Felix", "the_glass")
    rig.room.holds("Felix", "the_salt_shaker")
    rig.settle()
    refusal = rig.call(
        "hand_object_over_to_person", object_name="the_cola_bottle", person_name="Felix"
    )
    assert "Felix is busy" in refusal.text
    assert "move_object_to_person" not in refusal.text and refusal.suggestion is None


def test_a_reply_that_moves_a_further_object_does_not_count_against_the_budget(make_rig):
    rig = make_rig(max_requests=1)
    for _ in range(3):
        rig.script.reply(
            Call("put_object_on_object", {"object_name": "the_glass", "target_name": "the_table"})
        )
    rig.hears("Felix -> Robot: Tidy up.")
    rig.settle()
    assert len(rig.recorded("request")) == 2
