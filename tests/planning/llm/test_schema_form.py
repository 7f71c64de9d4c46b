"""Replies under a JSON schema, in the real tree. The cases are the tests' own."""

import itertools
import json
import math

import pytest
from jsonschema import Draft202012Validator

from lami_bt import Object, Person, Scene
from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.errors import BadFile
from lami_bt.planning.conversation import Conversation, DialogueTurn
from lami_bt.planning.llm.reply_schema import NONE_OF_THESE
from lami_bt.planning.protocol import Request
from lami_bt.scene.events import Event
from lami_bt.scene.scene import ROBOT
from lami_bt.testing import Answer, HttpFault
from tests.planning.llm.strict_server import no_empty_content, role_order

CASES = """format: 1
instructions: Reply in JSON.
overheard: {chat: [], help: [speech, arms], tell: [speech]}
addressed: {answer: [speech], fetch: [arms], fill: [pour_into]}
after_suggestion: {follow: [speech, arms]}
after_failure: {explain: [speech]}
after_refusal: {give up: []}
least_confidence: 0.85
examples:
  - when: answer
    heard: {speaker: Ada, to: Robot, words: Hi.}
    calls: [speak: {person_name: Ada, text: Hello.}]
"""
SKILL = '''
from enum import Enum
from typing import Literal
from lami_bt import ObjectName, Robot, skill

class Unit(Enum):
    G = "g"

@skill()
def weigh(
    robot: Robot, thing: ObjectName, unit: Unit, times: int, beside: ObjectName | None = None,
    care: Literal["low", "high"] = "low",
) -> str:
    """Weigh something."""
    return f"{times} {unit.value}"
'''
ASKED, OVERHEARD = "Felix -> Robot: Give me the cola.", "Felix -> Daniel: Pass the salt."


def say(text="Hi.", to="speaker"):
    return {"speak": {"person_name": to, "text": text}}


def hand(thing="the_cola_bottle", to="speaker"):
    return {"hand_object_over_to_person": {"object_name": thing, "person_name": to}}


def written(case, *calls):
    return json.dumps({"case": case, "calls": calls})


def reply(case, *calls):
    return Answer(text=written(case, *calls))


def allows(body, case, *calls):
    schema = body["response_format"]["json_schema"]["schema"]
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema).is_valid({"case": case, "calls": list(calls)})


def spoken(rig):
    return [(line["to"], line["text"]) for line in rig.recorded("speech", state="start")]


def failed(rig):
    return [line["failed"] for line in rig.recorded("turn", state="end")]


@pytest.fixture
def table(at_table):
    def start(*arguments, files=None, **options):
        files = {"prompts/cases.yaml": CASES, **(files or {})}
        return at_table(*arguments, files=files, reply="schema", **options)

    return start


def test_one_reply_moves_an_arm_and_its_case_is_the_summary(table):
    rig, server = table([reply("fetch", hand())], ASKED)
    assert rig.robot.scene.objects["the_cola_bottle"].held_by == "Felix"
    assert rig.recorded("summary", text="fetch")
    [body] = server.requests
    assert "tools" not in body and "pour_into(" in body["messages"][0]["content"]
    assert allows(body, "fetch", hand()) and allows(body, "fetch", hand(), hand(to="Daniel"))
    assert allows(body, "other", say(), hand())
    assert not allows(body, "fetch", say()) and not allows(body, "fetch", hand("the_piano"))
    assert not allows(body, "chat") and not allows(body, "other")  # it was addressed


def test_a_query_is_followed_by_its_answer_and_many_things_fit_one_reply(table):
    cases = CASES.replace("fill:", "many: [arms, arms], fill:") + "after_query: {tell: [speech]}"
    query = {"read_object": {"object_name": "the_cola_bottle"}}
    replies = [reply("other", query), reply("tell", say())]
    _, server = table(replies, ASKED, files={"prompts/cases.yaml": cases})
    first, second = server.requests
    assert allows(first, "many", *[hand()] * 10) and not allows(first, "many", say())
    assert allows(second, "tell", say()) and not allows(second, "fetch", hand())


def test_a_call_starts_before_the_reply_has_ended(table):
    rig, _ = table([Answer(text=written("other", say(), say("Bye."))[:-9], then="stall")])
    rig.hears(ASKED)
    rig.tick_until(lambda: spoken(rig))
    assert spoken(rig) == [("Felix", "Hi.")] and not rig.recorded("reply")


def test_the_guard_refuses_help_that_nobody_needs(table):
    rig, server = table(
        [reply("help", say(), hand("the_salt_shaker")), reply("give up")], OVERHEARD
    )
    assert not rig.recorded("motion") and not spoken(rig) and failed(rig) == [False]
    first, second = server.requests
    assert allows(first, "chat") and not allows(first, "help", hand())
    assert "nothing hinders Daniel" in second["messages"][-1]["content"]
    assert allows(second, "give up") and not allows(second, "explain", say())


@pytest.mark.parametrize(
    ("to", "case", "confidence", "acts"),
    [
        ("Daniel", "help", 0.8, False),
        ("Daniel", "other", 0.8, False),
        ("Daniel", "unlisted", 0.8, False),
        ("Daniel", "help", 0.9, True),
        ("Daniel", "help", "nonsense", True),
        ("Daniel", "tell", 0.3, True),
        ("Robot", "other", 0.3, True),
    ],
)
def test_unasked_help_needs_a_model_that_is_sure_of_its_case(table, to, case, confidence, acts):
    logprob = confidence if confidence == "nonsense" else math.log(confidence / 2)
    rival = 0.25 if confidence == "nonsense" else (1 - confidence) / 2
    others = [{"token": t, "logprob": math.log(p)} for t, p in [("ch", rival), ("no case", 0.5)]]
    opening, first, rest = written(case, say(), hand()).partition(f'": "{case}')
    chunks = [
        {"choices": [{"delta": {"content": text}, "logprobs": {"content": [token]}}]}
        for text, odds in [(opening, 0.0), (first, logprob), (rest, 0.0)]
        for token in [{"token": text, "logprob": odds, "top_logprobs": others}]
    ]
    rig, server = table([Answer(chunks=chunks)], f"Felix -> {to}: No cola for me.")
    assert bool(rig.recorded("motion")) == bool(spoken(rig)) == acts and failed(rig) == [False]
    assert ("not sure" in rig.recorded("summary")[0]["text"]) != acts
    assert server.requests[0].get("logprobs", False) == (to != "Robot")


def test_a_case_that_the_brief_rules_out_is_not_on_offer(table):
    cases = CASES.replace("answer: [", "none named: [speech], answer: [")
    files = {"prompts/cases.yaml": f"{cases}only_if_briefed: [none named]"}
    script = [reply("answer", say())] * 2
    _, server = table(script, "Felix -> Robot: Give me the piano.", ASKED, files=files)
    assert [allows(body, "none named", say()) for body in server.requests] == [True, False]


def test_a_case_may_name_its_tool(table):
    _, server = table([reply("answer", say())], ASKED)
    pour = {"source_container_name": "the_cola_bottle", "target_container_name": "the_glass"}
    assert allows(server.requests[0], "fill", {"pour_into": pour}, hand("the_glass"))
    assert not allows(server.requests[0], "fill", hand())


def test_none_of_these_moves_nothing_and_the_turn_goes_on_with_the_reason(table):
    script = [reply("fetch", hand(NONE_OF_THESE)), reply("explain", say(NONE_OF_THESE))]
    rig, server = table(script, "Felix -> Robot: Give me the piano.")
    first, second = server.requests
    assert allows(first, "fetch", hand(NONE_OF_THESE)) and not rig.recorded("motion")
    assert [line["ok"] for line in rig.recorded("result", name="stop")] == [False, True]
    [refusal] = rig.recorded("result", name="hand_object_over_to_person", ok=False)
    assert second["messages"][-1]["content"] == refusal["text"] and "None of" in refusal["text"]
    assert allows(second, "explain", say()) and not allows(second, "give up")
    assert not allows(second, "fetch", hand())
    assert spoken(rig) == [("Felix", NONE_OF_THESE)] and rig.recorded("summary", text="explain")


def test_the_speaker_is_whoever_spoke_last_in_that_turn(table):
    rig, server = table([reply("answer", say(), say("speaker", to="Felix")), reply("chat")])
    rig.hears("Felix -> Robot: Hello.")
    rig.hears("Daniel -> Robot: Hello.")
    rig.settle()
    rig.hears(OVERHEARD)
    rig.settle()
    assert spoken(rig) == [("Daniel", "Hi."), ("Felix", "speaker")]
    first, second = server.requests
    assert allows(first, "answer", say(to="Felix"))
    assert not allows(first, "answer", say(to="Daniel"))
    example, earlier = (json.loads(m["content"]) for m in second["messages"][2::2])
    assert example == {"case": "answer", "calls": [say("Hello.")]}
    assert earlier["calls"] == [say(), say("speaker", to="Felix")]


def test_a_speaker_who_is_not_in_the_scene_is_no_choice(table):
    rig, server = table([reply("answer", say(to="All"))])
    rig.robot.inbox.append(Event("says", "Zoe said: Hello.", "Zoe", ROBOT, "Hello."))
    rig.settle()
    assert spoken(rig) == [("All", "Hi.")]
    assert not allows(server.requests[0], "answer", say())


UNREADABLE = {
    "nothing": Answer(),
    "prose": Answer(text="I will stay out of it."),
    "no calls": Answer(text='{"case": "chat"}'),
    "broken": Answer(text='{"case": "help", "calls": [{"speak": {text: Hi}}]}'),
    "cut off": Answer(text='{"case": "help", "calls": [{"spe', finish_reason="length"),
    "only a thought": Answer(text=f"<think>{written('answer', say())}", finish_reason="length"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_an_unreadable_reply_is_asked_again_once_and_is_never_silence(table, kind):
    bad = UNREADABLE[kind]
    rig, server = table([bad, reply("chat"), bad, bad], OVERHEARD, OVERHEARD)
    assert failed(rig) == [False, True] and len(server.requests) == 4 and not spoken(rig)
    assert "JSON" in server.requests[1]["messages"][-1]["content"]
    assert not any(map(role_order, server.requests))
    assert "response_format" in rig.recorded("notice", error=True)[0]["text"]


def test_a_reply_that_is_cut_off_after_a_call_goes_on_without_repeating_it(table):
    whole = written("other", say(), say("Bye."))
    rig, _ = table([Answer(text=whole[:-9], finish_reason="length"), Answer(text=whole)], ASKED)
    assert [text for _, text in spoken(rig)] == ["Hi.", "Bye."] and failed(rig) == [False]


@pytest.mark.parametrize(
    "wrapping",
    ["<think>DRAFT</think>\n%s", "<thinking>DRAFT</thinking>%s", "So:\n```json\n%s\n```"],
)
def test_thoughts_and_fences_are_skipped(table, wrapping):
    text = wrapping.replace("DRAFT", written("fetch", hand())) % written("answer", say())
    rig, _ = table([Answer(text=text)], ASKED)
    assert [line["name"] for line in rig.recorded("call")] == ["speak", "stop"]
    assert rig.recorded("summary", text="answer")


def test_a_server_that_rejects_the_schema_is_asked_without_it(table):
    refusal = HttpFault(400, "response_format is not supported")
    script = [refusal, reply("made up", hand("the_piano"), {"fly": {}}), reply("explain", say())]
    rig, server = table(script, ASKED)
    assert ["response_format" in body for body in server.requests] == [True, False, False]
    assert spoken(rig) == [("Felix", "Hi.")] and not rig.recorded("motion")


def test_roles_alternate_and_each_request_begins_with_the_one_before(table):
    script = [reply("chat"), reply("other", {"get_objects": {}}), reply("explain", say())]
    script += [reply("fetch", hand(NONE_OF_THESE)), reply("give up"), reply("chat")]
    _, server = table(script, OVERHEARD, ASKED, ASKED, OVERHEARD)
    assert not any(role_order(body) or no_empty_content(body) for body in server.requests)
    sent = [body["messages"] for body in server.requests]
    assert all(later[: len(earlier)] == earlier for earlier, later in itertools.pairwise(sent))
    assert len(sent) == 6 and "the_glass" in sent[2][-1]["content"]


def test_the_schema_has_only_pseudonyms(table):
    study = "study: {pseudonyms: true, participants: {Felix: P1, Daniel: P2}}"
    script = [reply("answer", say("Hi P1.", to="P2")), reply("answer", say())]
    rig, server = table(script, ASKED, ASKED, files={"lami.yaml": study})
    assert spoken(rig)[0] in [("Daniel", "Hi Felix."), ("P2", "Hi P1.")] and len(spoken(rig)) == 2
    assert allows(server.requests[0], "answer", say(to="P2"))
    assert not any(name in json.dumps(server.requests) for name in ("Felix", "Daniel"))


def test_a_users_skill_and_example_reach_the_schema(table):
    arguments = {"thing": "the_glass", "unit": "g", "times": 2}
    example = {"format": 1, "examples": [{"when": "Weighing", "calls": [{"weigh": arguments}]}]}
    files = {"skills/ours.py": SKILL, "prompts/examples/ours.yaml": json.dumps(example)}
    script = [reply("Weighing", {"weigh": arguments}), reply("give up")]
    rig, server = table(script, ASKED, files=files)
    assert rig.recorded("result", name="weigh", text="2 g")
    body = server.requests[0]
    assert json.loads(body["messages"][-2]["content"])["case"] == "Weighing"
    for change in ({}, {"beside": "the_glass", "care": "high"}):
        assert allows(body, "Weighing", {"weigh": arguments | change})
    for change in ({"unit": "kg"}, {"times": "2"}, {"care": "no"}, {"beside": NONE_OF_THESE}):
        assert not allows(body, "Weighing", {"weigh": arguments | change})


def test_with_fewer_tools_the_cases_that_need_the_others_go(table):
    script = [reply("answer", say()), reply("give up")]  # with no `stop`, it takes two replies
    rig, server = table(script, ASKED, tools=["speak"])
    assert failed(rig) == [False] and allows(server.requests[0], "answer", say())
    assert not any(word in json.dumps(server.requests) for word in ("fetch", "pour_into"))


def test_the_papers_guidance_has_the_queries_and_no_cases_of_the_brief(table):
    query = {"is_person_busy_or_idle": {"person_name": "Daniel"}}
    rig, server = table([reply("other", query), reply("give up")], OVERHEARD, guidance="paper")
    assert allows(server.requests[0], "other", query) and not allows(server.requests[0], "chat")
    assert rig.recorded("result", name="is_person_busy_or_idle", ok=True)


def test_an_empty_table_leaves_a_valid_schema(table):
    _, server = table([reply("answer", say())], ASKED, scene=Scene.of(Person("Felix", (0, -0.8))))
    assert allows(server.requests[0], "fetch", hand(NONE_OF_THESE))


def test_each_built_in_example_keeps_to_the_schema_of_its_turn():
    form = Profile(reply="schema").form
    assert form.examples
    for example in form.examples:
        [heard], [exchange] = example.events, example.exchanges
        named = [pair for call in exchange.calls for pair in call.arguments.items()]
        people = {heard.person, *(value for key, value in named if key == "person_name")}
        things = {v for key, v in named if key.endswith("_name") and v not in people}
        scene = Scene.of(
            *(Person(name, (0, -0.8)) for name in people),
            *(Object.of_kind(name, "can", (0, 0)) for name in things),
        )
        need = None if example.speech else heard
        (conversation := Conversation()).turns.append(
            DialogueTurn(1, example.events, example.brief, need=need)
        )
        shown = json.loads(form.messages(example, ended=True)[1]["content"])
        body = form.parameters(Request(conversation, [], scene))
        assert allows(body, shown["case"], *shown["calls"]), heard.words
        assert not allows(body, shown["case"], *[say()] * 5), "Its case is not listed."


def test_a_mistake_in_the_cases_is_named_with_its_line(table):
    with pytest.raises(BadFile, match=r"cases\.yaml:4: "):
        table([], files={"prompts/cases.yaml": CASES.replace("[arms]", "[arm]")})


def test_only_a_local_model_answers_under_a_schema_by_default():
    assert PlannerSettings(local=True).under_schema and not PlannerSettings().under_schema
    assert not PlannerSettings(local=True, reply="tools").under_schema
