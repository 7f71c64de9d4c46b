"""A server's faults, in the words of OpenAI, Azure, Ollama, llama.cpp and vLLM."""

import json
import socket
from contextlib import closing

import pytest

from lami_bt.planning.llm.endpoint import Endpoint
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.testing.model_server import Answer, HttpFault, ScriptedModel

POUR = ("pour_into", {"source": "cola", "target": "glass"})
STOP = ("stop", {})
FINE = Answer([STOP])
PASSING = {
    "429": HttpFault(429, headers={"Retry-After": "0.01"}),
    "429 with a date": HttpFault(429, headers={"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}),
    "500": HttpFault(500),
    "503": HttpFault(503, "Service unavailable"),
    "breaks": Answer(text="I wi", then="break"),
    "breaks in a call": Answer([("pour_into", '{"sour')], then="break"),
    "just ends": Answer(text="I wi", then="close"),
    "error in the stream": Answer(chunks=[{"error": {"message": "Overloaded"}}], then="close"),
    "garbage": Answer(chunks=[b"data: {nonsense\n\n"]),
    "a web page": Answer(chunks=[b"<html>Sign in</html>"], then="close"),
}


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_retried_a_few_times_and_the_next_turn_works(talk, fault):
    talk = talk([PASSING[fault]] * 5 + [FINE])
    assert talk.ask() == []
    assert talk.end.error and len(talk.notices) == 2
    talk.hear("Again.")
    assert talk.ask() == [STOP]
    assert (talk.end.error, talk.end.text) == (None, "")


def test_a_stall_is_retried(talk):
    talk = talk([Answer(text="I wi", then="stall"), FINE], stall_s=0.5, retries=5)
    assert talk.ask() == [STOP]
    assert "silent" in talk.notices[0]


def test_the_deadline_ends_a_reply_that_trickles(talk):
    talk = talk([Answer(text="a" * 9999, chunk_delay_s=0.05)], deadline_s=0.3)
    talk.ask()
    assert "deadline_s" in talk.end.error


def test_a_wait_past_the_deadline_is_not_begun(talk):
    talk = talk([HttpFault(429, headers={"Retry-After": "600"})])
    talk.ask()
    assert "600 s" in talk.end.error and talk.notices == []


def test_a_dead_port(talk):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        talk = talk(url=lambda _: f"http://ada:hunter2@127.0.0.1:{port}/v1")
        talk.ask()
    assert f"Cannot connect to http://127.0.0.1:{port}/v1" in talk.end.error
    assert "hunter2" not in talk.end.error + "".join(talk.notices)


def test_a_call_that_ran_before_a_break_is_not_run_again(talk):
    talk = talk([Answer([POUR], then="break"), Answer([POUR, STOP]), Answer([POUR])])
    assert talk.ask() == [POUR]
    assert talk.end.error is None and len(talk.server.requests) == 1
    assert talk.ask() == [STOP]
    assert talk.server.requests[1]["messages"][-1]["content"] == "Done."
    talk.hear("One more, please.")
    assert talk.ask() == [POUR] and talk.calls[0].problem is None


def test_replies_that_keep_breaking_fail_the_turn(talk):
    talk = talk(lambda _: Answer([POUR], then="break"))
    talk.ask()
    talk.ask()
    assert "already run" in talk.calls[0].problem
    assert talk.ask() == [] and "broke off" in talk.end.error


def test_a_break_after_the_last_choice_loses_nothing(talk):
    last = {"choices": [{"delta": {}, "finish_reason": "tool_calls"}]}
    talk = talk([Answer([STOP], chunks=[last], then="break")])
    assert (talk.ask(), talk.notices) == ([STOP], [])


@pytest.mark.parametrize(
    ("fault", "fix"),
    [
        (HttpFault(401, "Incorrect API key provided"), "Set OPENAI_API_KEY"),
        (HttpFault(404, "The model `scripted` does not exist."), 'no model "scripted"'),
        (HttpFault(404, 'model "scripted" not found, try pulling it first'), "--model"),
        (HttpFault(404, {"error": {"code": "DeploymentNotFound"}}), "no model"),
        (HttpFault(404, {"detail": "Not Found"}), "/v1"),
        (HttpFault(400, "gemma does not support tools"), "hybrid"),
        (HttpFault(500, "tools param requires --jinja flag"), "--jinja"),
        (HttpFault(429, {"error": {"code": "insufficient_quota", "message": "Pay."}}), "Pay."),
    ],
)
def test_a_lasting_fault_names_its_cause_at_once(talk, fault, fix):
    talk = talk([fault])
    talk.ask()
    assert fix in talk.end.error and len(talk.server.requests) == 1


def test_a_key_that_the_server_echoes_is_hidden(talk, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-for-this-test")
    talk = talk([HttpFault(401, "Bad key made-up-for-this-test, or made-u****test.")])
    talk.ask()
    assert talk.server.headers[0]["authorization"] == "Bearer made-up-for-this-test"
    assert "made-u" not in talk.end.error and "Check OPENAI_API_KEY" in talk.end.error


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model."),
        ("seed", {"error": {"message": "Not supported.", "param": "seed"}}),
        ("stream_options", "Unrecognized request argument supplied: stream_options"),
        ("seed", {"detail": [{"input": {"temperature": 0}, "loc": ["body", "seed"]}]}),
        ("max_tokens", "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    ],
)
def test_a_rejected_parameter_is_dropped_with_one_warning(talk, name, error):
    talk = talk(
        lambda body: HttpFault(400, error) if name in body else FINE, seed=1, max_reply_tokens=99
    )
    assert talk.ask() == [STOP] and name in talk.notices[0]
    assert talk.ask() == [STOP] and talk.notices == []
    first, _, last = talk.server.requests
    assert first.keys() - last.keys() == {name}
    assert last.get("max_tokens", last.get("max_completion_tokens")) == 99


def test_a_server_that_refuses_to_stream_is_asked_for_whole_replies(talk):
    refusal = HttpFault(400, "Tool and function calls do not currently support streaming")
    call = {"id": "a", "function": {"name": "stop", "arguments": "{}"}}
    whole = HttpFault(200, {"choices": [{"message": {"tool_calls": [call]}}]})
    talk = talk(lambda body: refusal if body.get("stream") else whole)
    assert talk.ask() == [STOP] and '"stream" is no longer sent' in talk.notices[0]
    assert "stream_options" not in talk.server.requests[1]


def test_a_403_for_logprobs_drops_them():
    refusal = HttpFault(403, "You are not allowed to request logprobs from this model")
    with (
        ScriptedModel(lambda body: refusal if "logprobs" in body else Answer(text="a")) as server,
        closing(Endpoint(EndpointSettings(base_url=server.url))) as endpoint,
    ):
        endpoint.warm_up([], logprobs=True, top_logprobs=5)
    first, second = server.requests
    assert first.keys() - second.keys() == {"logprobs", "top_logprobs"}


def test_a_server_that_demands_a_value_and_then_refuses_it_is_not_asked_for_ever(talk):
    demand, refusal = "Please set reasoning_effort to 'none'.", "Unknown: reasoning_effort"
    talk = talk(lambda body: HttpFault(400, refusal if "reasoning_effort" in body else demand))
    talk.ask()
    assert "reasoning_effort" in talk.end.error and len(talk.server.requests) == 3


UNREADABLE = {"error": {"code": "tool_use_failed", "message": "Failed to call a function."}}


@pytest.mark.parametrize("fault", [HttpFault(400, UNREADABLE), Answer(chunks=[UNREADABLE])])
def test_a_call_that_the_server_cannot_read_gets_another_try(talk, fault):
    talk = talk([fault, FINE, fault, fault])
    assert talk.ask() == [STOP] and talk.end.error is None
    talk.hear("Nice day.", to="Ben")
    assert talk.ask() == [] and "Failed to call a function" in talk.end.error


def test_a_server_that_rejects_everything_is_not_asked_for_ever(talk):
    talk = talk(lambda _: HttpFault(400, "No seed, no temperature, no anything."), seed=1)
    talk.ask()
    assert "no anything" in talk.end.error and len(talk.server.requests) == 3


@pytest.mark.parametrize(
    "fault",
    [
        HttpFault(400, {"error": {"code": "context_length_exceeded", "message": "Too long."}}),
        HttpFault(400, "request (5000 tokens) exceeds the available context size (4096 tokens)"),
        HttpFault(400, "'max_tokens' is too large. This model's maximum context length is 4096"),
        HttpFault(400, {"error": "Cannot truncate prompt with n_keep (5000) >= n_ctx (4096)"}),
        Answer(chunks=[{"error": {"code": 500, "message": "Context size has been exceeded."}}]),
    ],
)
def test_a_full_context_drops_old_turns_whole(talk, fault):
    talk = talk(lambda body: fault if len(json.dumps(body["messages"])) > 3000 else FINE)
    for turn in range(20):
        talk.hear(f"Sentence {turn}. " * 10)
        assert talk.ask() == [STOP]
    system, first, *_, last = talk.server.requests[-1]["messages"]
    assert (system["role"], first["role"]) == ("system", "user")
    assert "Sentence 19" in last["content"] and "Sentence 0" not in first["content"]
    assert len(talk.server.requests) <= 22
    talk.hear("Word. " * 600)
    talk.ask()
    assert "larger context" in talk.end.error
    talk.hear("Short.")
    assert talk.ask() == [STOP]
