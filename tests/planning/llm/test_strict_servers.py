"""Conversations in the real tree, against servers that enforce each vendor's reported rules."""

import json

import pytest

from lami_bt.app.profile import Profile
from lami_bt.planning.llm import LlmPlanner
from lami_bt.scene.pseudonyms import Pseudonyms
from lami_bt.testing import Answer, HttpFault, ScriptedModel
from tests.planning.llm import strict_server as rules
from tests.planning.llm.strict_server import SIGNATURE, THOUGHT, Strict, signed

STOP = ("stop", {})
# The rules, and how many requests are refused before the planner has learnt them.
SERVERS = {
    "Mistral": ([rules.role_order, rules.short_ids], 0),
    "no empty content": ([rules.no_empty_content], 0),
    "DeepSeek": ([rules.reasoning_returned], 1),
    "Gemini 3": ([rules.signatures_returned], 0),
    "gpt-5.6": ([rules.no_reasoning_with_tools, rules.default_temperature], 2),
}
SERVERS["all at once"] = ([rule for each, _ in SERVERS.values() for rule in each], 3)
SERVERS["no reasoning in requests"] = ([rules.reasoning_refused], 1)


def say(text):
    return "speak", {"person_name": "Felix", "text": text}


@pytest.fixture
def converse(make_rig):
    def run(script, *lines, pseudonyms=None):
        with ScriptedModel(script) as server:
            profile = Profile(base_url=server.url, model="scripted")
            settings = profile.settings.planner
            planner = LlmPlanner(settings, profile.system_prompt, pseudonyms, profile.form)
            rig = make_rig(None, planner, profile)
            for line in lines:
                rig.hears(line)
                rig.settle()
        assert not server.problems
        return rig, server.requests

    return run


def failed_turns(rig):
    return [line["failed"] for line in rig.recorded("turn", state="end")]


def spoken(rig):
    return [line["text"] for line in rig.recorded("speech", state="start")]


@pytest.mark.parametrize("server", SERVERS)
def test_a_query_a_failure_and_a_silent_turn(converse, server):
    enforced, refusals = SERVERS[server]
    fetch = "hand_object_over_to_person", {"person_name": "Felix", "object_name": "the_piano"}
    script = Strict(
        enforced,
        [
            signed(("get_objects", {}), ("get_persons", {})),
            signed(say("Cola."), STOP),
            signed(fetch),
            signed(text="There is no piano."),
            signed(say("I see none."), STOP),
            signed(text="Small talk."),
            HttpFault(400, "Bad luck."),
            signed(STOP),
        ],
    )
    rig, _ = converse(
        script,
        "Felix -> Robot: What is there?",
        "Felix -> Robot: Give me the piano.",
        "Felix -> Daniel: Nice day.",
        "Felix -> Robot: Hello?",
        "Felix -> Daniel: Never mind.",
    )
    assert failed_turns(rig) == [False, False, False, True, False]
    assert spoken(rig) == ["Cola.", "I see none.", rig.robot.phrases("apology")]
    assert rig.recorded("summary", text="Small talk.") and rig.recorded("result", ok=False)
    assert (script.answers, len(script.complaints)) == ([], refusals)


def test_attachments_go_back_unchanged_but_not_into_the_recorded_calls(converse):
    script = [signed(("is_person_busy_or_idle", {"person_name": "P1"})), signed(STOP)]
    rig, requests = converse(script, "Felix -> Robot: Hi.", pseudonyms=Pseudonyms({"Felix": "P1"}))
    reply = requests[1]["messages"][-2]
    assert reply["reasoning_content"] == THOUGHT
    assert reply["tool_calls"][0].pop("extra_content") == SIGNATURE
    assert "Felix" not in json.dumps(requests[1])
    [call] = rig.recorded("reply")[0]["calls"]
    assert call.keys() == {"name", "arguments", "id", "problem", "after"}


def test_a_signature_that_follows_its_call_goes_back(converse):
    late = {"tool_calls": [{"index": 0, "extra_content": SIGNATURE}]}
    query = Answer([("is_person_busy_or_idle", {"person_name": "Felix"})], chunks=[late])
    script = Strict([rules.signatures_returned], [query, signed(STOP)])
    converse(script, "Felix -> Robot: Hi.")
    assert (script.answers, script.complaints) == ([], [])


def test_a_signature_outlives_a_broken_stream_and_a_repeated_call(converse):
    answers = [signed(say("Hi."), then="break"), signed(say("Hi."), ("get_objects", {}))]
    script = Strict([rules.signatures_returned], [*answers, signed(STOP)])
    rig, _ = converse(script, "Felix -> Robot: Hi.")
    assert (spoken(rig), script.answers, script.complaints) == (["Hi."], [], [])


def test_text_alone_fails_the_turn_after_an_answer_to_the_robots_question(converse):
    script = [Answer([say("Would you like the salt?"), STOP]), *[Answer(text="He agrees.")] * 2]
    rig, _ = converse(script, "Felix -> Robot: This is bland.", "Felix -> All: Yes, please.")
    assert failed_turns(rig) == [False, True]


@pytest.mark.parametrize(
    "call",
    [say("Hi."), ("move_object_to_person", {"person_name": "Felix", "object_name": "the_glass"})],
)
def test_text_ends_a_turn_in_which_the_robot_has_acted(converse, call):
    script = [Answer([call]), Answer(text=f"I used {call[0]}.")]
    rig, requests = converse(script, "Felix -> Robot: Move the glass to me.")
    assert (failed_turns(rig), len(requests)) == ([False], 2)
