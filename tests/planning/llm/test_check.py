"""What `lami check` says of an endpoint."""

import pytest

from lami_bt.app.planners import check_endpoint
from lami_bt.app.settings import PlannerSettings
from lami_bt.errors import LamiError
from lami_bt.planning.llm import pending
from lami_bt.testing import Answer, HttpFault, ScriptedModel
from tests.planning.llm import strict_server as rules
from tests.planning.llm.strict_server import Strict, signed

CALL, WORD, THANKS = signed(("get_word", {})), Answer(text="Walnut."), Answer(text="Thanks.")
JSON = Answer(text='{"word": "walnut"}')
NO = HttpFault(400, "Bad template.")


def check(script, name="llm", **options):
    with ScriptedModel(script) as server:
        found = check_endpoint(PlannerSettings(name=name, base_url=server.url), **options)
    assert not server.problems
    return [f"{each.level} {each.text}" for each in found]


def test_a_strict_server_that_has_everything():
    enforced = [rules.role_order, rules.short_ids, rules.no_empty_content]
    script = Strict([*enforced, rules.signatures_returned], [CALL, WORD, THANKS, JSON])
    [line] = check(script)
    features = ["tool calls", "tool results", "a second turn", "streaming", "JSON schema replies"]
    assert line.startswith("ok") and all(feature in line for feature in features)


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        ([THANKS, JSON], "warning It lacks tool calls"),
        ([HttpFault(400, "gemma does not support tools"), JSON], "failed It lacks tool calls"),
        ([CALL, NO, JSON], "failed It lacks tool results"),
        ([CALL, THANKS, THANKS, JSON], "warning It lacks tool results"),
        ([CALL, WORD, NO, JSON], "failed It lacks a second turn"),
        ([CALL, WORD, THANKS, THANKS], "warning It lacks JSON schema replies"),
        ([CALL, WORD, THANKS, NO], "warning It lacks JSON schema replies"),
    ],
)
def test_what_is_lacking_is_named_with_its_fix(script, finding):
    _, line = check(script)
    assert line.startswith(finding) and "planner.reply: schema" in line and "hybrid" in line


def test_dropped_parameters_and_whole_replies_are_named():
    whole = HttpFault(200, {"choices": [{"message": {"content": "Pear."}}]})
    found = "\n".join(check([HttpFault(400, "No response_format here"), whole], "hybrid"))
    assert '"response_format" is no longer sent' in found
    assert "lacks streaming" in found and "lacks JSON schema replies" in found


def test_a_wrong_key_ends_the_check():
    with pytest.raises(LamiError, match="valid key"):
        check([HttpFault(401)])


def test_a_load_shows_progress(monkeypatch):
    monkeypatch.setattr(pending, "PROGRESS_S", 0.1)
    shown = []
    [_] = check([Answer(text=JSON.text, delay_s=0.5)], "hybrid", progress=shown.append)
    assert "loading" in shown[0]
