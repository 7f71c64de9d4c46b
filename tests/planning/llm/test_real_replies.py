"""What SmolLM3-3B answered in the built-in scenarios goes through the real client and the tree.

That shows that its replies still fit the schema and still work, not that it would give them to
today's prompt. After a change to the prompt, store them anew:

    lami run scenarios/*.yaml --fast --local --planner llm --record run.jsonl
    jq -c 'if .type == "start" then {scenario} else .raw[]? end
        | del(..|objects|.id, .bytes)' run.jsonl
"""

import json
from pathlib import Path

import pytest
from jsonschema import validate

from lami_bt.files.folders import builtin
from lami_bt.testing import Answer, ScriptedModel


def stored():
    replies = {}
    for row in Path(__file__).with_name("smollm3.jsonl").read_text().splitlines():
        if "scenario" in (line := json.loads(row)):
            current = replies[line["scenario"]] = []
        else:
            current.append(line)
    return replies


def as_sent(reply):
    scored = {
        "delta": {"content": reply["content"]},
        "logprobs": {"content": reply.get("logprobs")},
    }
    return Answer(chunks=[{"choices": [scored]}], finish_reason=reply["finish_reason"])


@pytest.mark.parametrize("scenario", sorted(p.stem for p in builtin("scenarios").glob("*.yaml")))
def test_the_scenario_holds_on_the_real_models_replies(lami, scenario):
    replies = stored()[scenario]
    answers = [as_sent(reply) for reply in replies]
    with ScriptedModel(answers) as server:
        done = lami("run", scenario, "--fast", "--base-url", server.url, "--reply", "schema")
    assert done.returncode == 0, done.stdout
    assert not server.problems
    for reply, request in zip(replies, server.requests, strict=True):
        assert reply["model"] == "SmolLM3-3B"
        validate(json.loads(reply["content"]), request["response_format"]["json_schema"]["schema"])
