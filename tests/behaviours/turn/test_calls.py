"""When the calls of a reply run."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_trees import display

from lami_bt.behaviours.turn.calls import Calls
from lami_bt.testing import Call, Rig

SAY = Call("speak", {"person_name": "Felix", "text": "I will get it for you."})
DONE = Call("speak", {"person_name": "Felix", "text": "Done."})
LOOK = Call("robot_facial_expression", {"ears_lid_motion": "focus", "gazed_target": "the_glass"})
NOD = Call("robot_facial_expression", {"head_motion": "nod"})
BRING = Call("move_object_to_person", {"object_name": "the_cola_bottle", "person_name": "Felix"})
FAIL = Call(
    "pour_into", {"source_container_name": "the_salt_shaker", "target_container_name": "the_glass"}
)
QUERY = Call("get_objects")
STOP = Call("stop", {"reason": "Because."})


def play(rig, *calls):
    rig.script.reply(*calls)
    rig.hears("Felix -> Robot: Please.")
    rig.settle()
    results = {line["id"]: line for line in rig.recorded("result")}
    return [results[line["id"]] for line in rig.recorded("call")]


def when(rig, type_, **fields):
    return rig.recorded(type_, **fields)[0]["t"]


def calls_of(rig):
    return next(node for node in rig.session.tree.root.iterate() if isinstance(node, Calls))


def test_a_call_becomes_a_subtree_while_the_reply_streams_and_is_pruned_after_the_turn(rig):
    reply = rig.script.open_reply()
    rig.hears("Felix -> Robot: Please.")
    rig.tick()
    reply.send(SAY)
    rig.tick(seconds=0.04)
    assert [n.name for n in calls_of(rig).children] == ['speak(Felix, "I will get it for you.")']
    assert rig.robot.voice.is_speaking()
    reply.send(STOP)
    reply.end()
    rig.settle()
    assert calls_of(rig).children == []
    assert "Calls" in display.dot_tree(rig.session.tree.root).to_string()


@pytest.mark.parametrize(
    ("settings", "to", "waits"),
    [
        ({}, "Robot", False),
        ({}, "Daniel", True),
        ({"pace": "sequential"}, "Robot", True),
        ({"guidance": "paper"}, "Robot", True),
    ],
)
def test_an_action_is_planned_during_the_speech_and_if_asked_for_moves_too(
    make_rig, settings, to, waits
):
    rig = make_rig(**settings)
    rig.script.reply(SAY, BRING, DONE, STOP)
    rig.hears(f"Felix -> {to}: The cola, please.")
    rig.tick(seconds=0.5)
    assert rig.robot.voice.is_speaking() and rig.robot.arms.progress.steps
    rig.settle()
    assert (when(rig, "speech", state="end") <= when(rig, "motion", state="start")) == waits
    assert when(rig, "result", uses="arms") <= when(rig, "speech", text="Done.")
    assert len(rig.recorded("request")) == 1


def test_a_query_runs_at_once_or_after_the_actions_before_it(rig):
    first, _, second = play(rig, QUERY, SAY, QUERY)
    assert first["t"] == when(rig, "speech", state="start")
    assert second["t"] == when(rig, "speech", state="end")


def test_an_expression_starts_with_the_next_call(rig):
    play(rig, SAY, LOOK, DONE, STOP)
    assert when(rig, "expression", source="planner") == when(rig, "speech", text="Done.")


@pytest.mark.parametrize("ending", [[], [STOP]])
def test_an_expression_that_is_listed_last_runs_with_its_action(rig, ending):
    play(rig, SAY, BRING, LOOK, *ending)
    began = when(rig, "motion", state="start")
    assert when(rig, "expression", source="planner") == pytest.approx(began, abs=0.05)


def test_an_expression_alone_plays_and_delays_no_request(rig):
    play(rig, LOOK)
    assert rig.recorded("expression", source="planner", gaze="the_glass")
    assert rig.recorded("request")[1]["t"] < 0.1


@pytest.mark.parametrize("call", [QUERY, FAIL, Call("speak", {"person_name": "Nobody"})])
def test_stop_is_void_after_a_result_that_the_planner_must_hear(rig, call):
    assert play(rig, call, STOP)[-1]["cause"] == "void"
    assert len(rig.recorded("request")) == 2


def test_stop_comes_after_everything_else_even_if_it_is_listed_first(rig):
    stop, _ = play(rig, STOP, SAY)
    assert stop["ok"]
    assert stop["t"] == when(rig, "speech", state="end")


@pytest.mark.parametrize("failing", [FAIL, Call("fetch_it", {"what": "cola"})])
def test_nothing_is_said_or_done_behind_a_failed_action(rig, failing):
    results = play(rig, failing, NOD, DONE, BRING)
    assert results[0]["text"].startswith("RESULT: ")
    assert " SUGGESTION: " in results[0]["text"]
    assert [result["cause"] for result in results[1:]] == ["skipped"] * 3
    assert not rig.recorded("speech") + rig.recorded("motion")


def test_a_failed_expression_or_utterance_does_not_stop_the_arm(rig):
    wink = Call("robot_facial_expression", {"ears_lid_motion": "wink"})
    mumble = Call("speak", {"person_name": "Nobody", "text": "Hm."})
    assert [r["ok"] for r in play(rig, wink, mumble, BRING)] == [False, False, True]


def test_the_same_arm_call_twice_in_one_reply_runs_once(rig):
    again = Call(BRING.name, {"object_name": "cola_bottle", "person_name": "felix"})
    assert all(result["ok"] for result in play(rig, BRING, again, LOOK, STOP))
    assert len(rig.recorded("motion", state="start")) == 1


def test_calls_without_an_id_or_with_the_same_one_each_get_their_own(rig):
    results = play(rig, Call("get_objects", id="a"), Call("get_persons", id="a"), QUERY)
    assert results[0]["id"] == "a"
    assert len({result["id"] for result in results}) == 3


def test_pruning_a_running_call_holds_its_arm_and_repeats_no_sibling(rig):
    rig.script.reply(SAY, BRING)
    rig.hears("Felix -> Robot: Please.")
    rig.tick_until(lambda: rig.recorded("phase", name="carry"))
    rig.tick(seconds=0.5)
    rig.session.tree.prune_subtree(rig.session.arms_branch.children[0].id)
    rig.tick(seconds=0.6)
    held_at = rig.robot.arms.joints()
    rig.tick(seconds=2)
    assert rig.robot.arms.joints() == held_at
    assert rig.robot.arms.gripped == ["the_cola_bottle"]
    assert [line["cause"] for line in rig.recorded("result", name=BRING.name)] == ["interrupted"]
    assert len(rig.recorded("speech", state="start")) == 1


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from([DONE, LOOK, NOD, FAIL, QUERY, STOP, Call("x")]), max_size=7),
    st.integers(1, 80),
)
def test_every_call_gets_exactly_one_result_whenever_the_turn_is_interrupted(calls, ticks):
    with Rig() as rig:
        reply = rig.script.open_reply()
        rig.hears("Felix -> Robot: Please.")
        for tick in range(ticks):
            if tick < len(calls):
                reply.send(calls[tick])
            elif tick == len(calls):
                reply.end()
            rig.tick()
        rig.robot.interrupt("Enough.")
        rig.settle()
        made = [line["id"] for line in rig.recorded("call")]
        assert Counter(line["id"] for line in rig.recorded("result")) == dict.fromkeys(made, 1)
        for exchange in rig.session.context.conversation.current.exchanges:
            assert {call.id for call in exchange.calls} == set(exchange.results)
        assert len(rig.recorded("request")) == len(rig.recorded("reply"))
