"""What a model with tool calls is shown: examples as turns, and the queries that it needs."""

import json

import pytest

from lami_bt.app.profile import Profile
from lami_bt.cli.inspection import inspect
from lami_bt.errors import Mistakes
from lami_bt.testing import Answer
from tests.planning.llm.strict_server import calls_of, no_empty_content, role_order, short_ids

STOP = [Answer([("stop", {})])]
HELLO = "Felix -> Daniel: Hello."
EXAMPLES = """format: 1
heading: Some examples.
examples:
  - when: Somebody greets you
    calls:
      - speak: {person_name: Ada, text: Hello!}
  - when: Counting heads
    heard: {speaker: Ada, to: Robot, words: Who is here?}
    facts: It is noon.
    calls:
      - get_persons:
"""


def tools_of(server):
    return {tool["function"]["name"] for tool in server.requests[0]["tools"]}


def test_examples_are_turns_that_suit_a_strict_server(at_table, phrases):
    rig, server = at_table(STOP, HELLO, files={"prompts/examples/ours.yaml": EXAMPLES})
    [body] = server.requests
    assert not any(rule(body) for rule in (role_order, short_ids, no_empty_content))
    system, *messages = body["messages"]
    assert system["content"].endswith("Some examples.") and "Hello!" not in system["content"]
    *built_in, greeting, counting, _ = [m["content"] for m in messages if m["role"] == "user"]
    assert built_in and greeting == phrases("examples.situation", when="Somebody greets you")
    assert counting == "Ada said to the_robot: Who is here?\n\nIt is noon."
    speak, query = (call["function"] for call in calls_of(messages)[-2:])
    assert (json.loads(speak["arguments"])["text"], query["name"]) == ("Hello!", "get_persons")
    assert [line["name"] for line in rig.recorded("call")] == ["stop"]


def test_a_query_that_the_brief_answers_is_not_shown_but_still_runs(at_table):
    rig, server = at_table([Answer([("get_persons", {})]), *STOP], HELLO)
    assert "get_persons" not in tools_of(server) and "get_objects" in tools_of(server)
    shown = {call["function"]["name"] for call in calls_of(server.requests[0]["messages"])}
    assert shown <= tools_of(server)
    assert rig.recorded("result", name="get_persons", ok=True)


@pytest.mark.parametrize(
    "options",
    [
        {"tools": ["get_persons", "stop"]},
        {"brief": False},
        {"guidance": "paper"},
        {"files": {"prompts/guidance/briefed.md": "Call get_persons first."}},
        {"files": {"prompts/examples/ours.yaml": EXAMPLES}},
    ],
)
def test_it_is_shown_if_the_profile_asks_for_it(at_table, options):
    _, server = at_table(STOP, HELLO, **options)
    assert "get_persons" in tools_of(server)


@pytest.mark.parametrize("reply", ["tools", "schema"])
def test_copies_of_the_first_releases_prompts_still_pass_the_check(tmp_path, reply):
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts/examples.yaml").write_text(EXAMPLES.partition("  - when: Count")[0])
    (tmp_path / "prompts/en.yaml").write_text(
        "hybrid: {sources: {grammar: it}, other_times: [ago], contrasts: [but], sorts: [drink]}"
    )
    found = Mistakes()
    assert inspect(Profile(tmp_path, mistakes=found, reply=reply), found) == []
