"""The paper's two logged flows, through the real openai client and a scripted server."""

import pytest

from lami_bt.app.profile import Profile
from lami_bt.files.folders import builtin
from lami_bt.planning.llm import LlmPlanner
from lami_bt.testing import Answer, ScriptedModel


def face(ears, gaze, head=None):
    arguments = {"head_motion": head, "ears_lid_motion": ears, "gazed_target": gaze}
    return "robot_facial_expression", arguments


def about(tool, person, thing):
    return tool, {"person_name": person, "object_name": thing}


def say(person, text):
    return "speak", {"person_name": person, "text": text}


@pytest.fixture
def model_rig(make_rig):
    def build(server, scenario, **settings):
        profile = Profile(base_url=server.url, model="scripted", seed=5, **settings)
        planner = LlmPlanner(profile.settings.planner, profile.system_prompt)
        return make_rig(builtin("scenarios") / f"{scenario}.yaml", planner, profile)

    return build


def results_sent(request):
    return [m["content"] for m in request["messages"] if m["role"] == "tool"]


def test_the_flow_of_section_2_4(model_rig):
    pour = {"source_container_name": "the_cola_bottle", "target_container_name": "the_red_glass"}
    script = [
        Answer([("get_persons", {}), ("get_objects", {})]),
        Answer([about("check_hindering_reasons", "Daniel", "the_red_glass"), face(None, "Daniel")]),
        Answer([("stop", {})], text="Daniel can pass it."),
        Answer([about("check_hindering_reasons", "Daniel", "the_cola_bottle")]),
        Answer([("is_person_busy_or_idle", {"person_name": "Felix"})]),
        Answer([("pour_into", pour), face("focus", "the_cola_bottle")]),
        Answer([face("confirm", "Felix", "nod"), say("Felix", "There you go."), ("stop", {})]),
    ]
    with ScriptedModel(script) as server:
        rig = model_rig(server, "pouring", guidance="paper")
        rig.hears("Felix -> Daniel: The red glass, please.")
        rig.settle()
        assert not rig.recorded("speech") + rig.recorded("motion")
        assert rig.recorded("summary", text="Daniel can pass it.")
        rig.room.gives("Daniel", "the_red_glass", "Felix")
        rig.settle()
        rig.room.holds("Daniel", "the_iPhone")
        rig.settle()
        rig.hears("Felix -> Daniel: Some cola in here, please.")
        rig.settle()
    assert rig.room.scene.objects["the_red_glass"].contains == "cola"
    assert not rig.recorded("result", ok=False)
    assert (len(server.requests), server.problems) == (7, [])
    last = server.requests[-1]
    assert last["seed"] == 5
    assert "The red glass, please." in last["messages"][1]["content"]
    assert "Scene now" not in last["messages"][1]["content"]
    assert any("on the phone" in text for text in results_sent(last))
    assert any("holds the_red_glass" in text for text in results_sent(last))
    focus = rig.recorded("expression", source="planner", gaze="the_cola_bottle")[0]
    assert focus["t"] == pytest.approx(rig.recorded("motion", state="start")[0]["t"], abs=0.3)
    leaves = {name for line in rig.recorded("tree") for _, name, _ in line["nodes"]}
    assert {"pour_into(the_cola_bottle, the_red_glass)", "Pour", "get_objects()"} <= leaves


def test_the_calls_of_appendix_b(model_rig):
    fanta = about("move_object_to_person", "Daniel", "the_fanta_bottle")
    box = about("move_object_to_person", "Daniel", "the_lego_box")
    script = [
        Answer([("get_objects", {})]),
        Answer([("get_persons", {})]),
        Answer(
            [
                face("focus", "the_fanta_bottle"),
                about("can_person_see_object", "Daniel", "the_fanta_bottle"),
            ]
        ),
        Answer([face("focus", "Daniel"), say("Daniel", "The box hides the fanta from you.")]),
        Answer([face("focus", "the_fanta_bottle"), fanta]),
        Answer([face("observe", "the_lego_box"), fanta]),
        Answer([face("focus", "the_lego_box"), box]),
        Answer([("is_person_busy", {"person_name": "Daniel"})]),
        Answer([face("focus", "the_lego_box"), box]),
        Answer([face("focus", "the_lego_box", "nod"), box]),
        Answer([face("focus", "the_lego_box", "nod"), box]),
        Answer([("stop", {})], text="That is all I can do."),
    ]
    with ScriptedModel(script) as server:
        rig = model_rig(server, "occluded_bottle", guidance="paper")
        rig.hears("Felix -> Daniel: Could I have the fanta?")
        rig.tick_until(lambda: rig.recorded("summary"), seconds=300)
    assert (len(server.requests), server.problems) == (12, [])
    sent = results_sent(server.requests[-1])
    assert "Daniel cannot see the_fanta_bottle (hidden by lego_box)." in sent
    assert "Daniel is not busy." in sent
    assert rig.recorded("result", name="move_object_to_person")[0]["ok"]
    assert not rig.recorded("result", cause="bad_call")
    assert all("SUGGESTION: " in line["text"] for line in rig.recorded("result", ok=False))
    assert len(rig.recorded("result")) == len(rig.recorded("call")) == 20


def test_briefed_needs_one_request_to_stay_silent_and_one_to_help(model_rig):
    handover = about("hand_object_over_to_person", "Felix", "the_cola_bottle")
    script = [Answer([("stop", {})]), Answer([say("Felix", "Allow me."), handover, ("stop", {})])]
    with ScriptedModel(script) as server:
        rig = model_rig(server, "reachable_object")
        for place in ((0.2, 0.3), (-0.2, 0.35)):
            rig.room.moves("the_cola_bottle", place)
            rig.settle()
            rig.hears("Felix -> Daniel: The cola, please.")
            rig.settle()
    first, second = server.requests
    assert rig.room.scene.objects["the_cola_bottle"].held_by == "Felix"
    assert "Daniel can see it, but is too far" not in first["messages"][-1]["content"]
    assert "Daniel can see it, but is too far" in second["messages"][-1]["content"]
    assert second["messages"][: len(first["messages"])] == first["messages"]
    assert second["tools"] == first["tools"]


def test_unknown_tools_and_bad_arguments_come_back_as_results(model_rig):
    script = [Answer([("fly", {}), about("can_person_see_object", "Maria", "the_glass")])]
    with ScriptedModel(script) as server:
        rig = model_rig(server, "reachable_object")
        rig.hears("Felix -> Daniel: Hello.")
        rig.settle()
    unknown, bad = results_sent(server.requests[1])
    assert 'No tool "fly"' in unknown
    assert 'No person "Maria". Choose from: Felix, Daniel.' in bad
