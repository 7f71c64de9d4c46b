"""The forms in which servers send calls, each through the real client."""

import json

import pytest

from lami_bt.planning.llm.assembly import MAX_CALLS, MAX_CHARACTERS
from lami_bt.testing.model_server import Answer, HttpFault

HI, BYE = '{"text": "Hi"}', '{"text": "Bye"}'
BOTH = [("speak", {"text": "Hi"}), ("speak", {"text": "Bye"})]
STOP = ("stop", {})
TAGGED_STOP = '<tool_call>{"name": "stop", "arguments": {}}</tool_call>'


def part(name=None, arguments=None, **head):
    return {"tool_calls": [{**head, "function": {"name": name, "arguments": arguments}}]}


TWO_CALLS = {
    "same index": [part("speak", HI, index=0, id="a"), part("speak", BYE, index=0, id="b")],
    "no index": [part("speak", "", id="a"), part(None, HI), part("speak", BYE, id="b")],
    "no id": [part("speak", HI, index=0), part("speak", BYE, index=1)],
    "same id": [part("speak", HI, index=0, id="a"), part("speak", BYE, index=1, id="a")],
    "neither": [part("speak", HI), part("speak", ""), part(None, BYE)],
    "objects": [part("speak", {"text": "Hi"}, id="a"), part("speak", {"text": "Bye"}, id="b")],
    "run together": [part("speak", HI + BYE, index=0, id="a")],
    "encoded twice": [part("speak", json.dumps(HI), id="a"), part("speak", BYE, id="b")],
    "opened with {}": [part("speak", "{}", id="a"), part(None, HI), part("speak", BYE, id="b")],
    "echoed at the end": [part("speak", HI, id="a")] * 2 + [part("speak", BYE, id="b")],
    "interleaved": [
        *(part("speak", "", index=index, id=f"id{index}") for index in (0, 1)),
        *(part(None, HI[:5], index=0), part(None, BYE, index=1), part(None, HI[5:], index=0)),
    ],
    "header on every fragment": [
        *(part("speak", text, index=0, id="a") for text in (HI[:5], HI[5:], "")),
        part("speak", BYE, index=1, id="b"),
    ],
    "a new id on every fragment": [
        *(part("speak", HI[:5], index=0, id="a"), part("", HI[5:], index=0, id="b")),
        part("speak", BYE, index=1, id="c"),
    ],
}


@pytest.mark.parametrize("quirk", TWO_CALLS)
def test_two_calls_stay_two_calls(talk, quirk):
    assert talk([Answer(chunks=TWO_CALLS[quirk])]).ask() == BOTH


@pytest.mark.parametrize("arguments", ["", None, "null", "{}", " ", {}, "[]", "{ }"])
def test_no_arguments(talk, arguments):
    chunks = [part("get_objects", arguments, index=0, id="a"), part("stop", arguments, index=1)]
    talk = talk([Answer(chunks=chunks)])
    assert talk.ask() == [("get_objects", {}), STOP]
    assert [call.problem for call in talk.calls] == [None, None]


@pytest.mark.parametrize(
    "answer",
    [
        Answer([("speak", '{"person_name": "Fel')], finish_reason="length"),
        Answer([("speak", '{"person_name": "Fel')], finish_reason="tool_calls"),
        Answer(text="<function=speak><parameter=text>Hi</parameter>", finish_reason="length"),
        Answer([("speak", "")], finish_reason="length"),
        Answer(text='<tool_call>{"name": "speak", "arguments": {"pers', finish_reason="length"),
    ],
)
def test_arguments_that_were_cut_off_do_not_run(talk, answer):
    talk = talk([answer])
    assert talk.ask() == [("speak", {})]
    assert "cut off" in talk.calls[0].problem
    talk.ask()


@pytest.mark.parametrize("arguments", ["{'a': 1}", "[1]", "3", '{"a": NaN}', "[" * 3000])
def test_arguments_that_are_not_json_do_not_run(talk, arguments):
    talk = talk([Answer([("speak", arguments), STOP])])
    assert talk.ask() == [("speak", {}), STOP]
    assert "JSON" in talk.calls[0].problem


@pytest.mark.parametrize(
    ("text", "calls", "summary"),
    [
        (f"Done. {TAGGED_STOP}", [STOP], "Done."),
        (TAGGED_STOP.removesuffix("</tool_call>"), [STOP], ""),
        (f"<think>Maybe {TAGGED_STOP}?</think> No need.", [], "No need."),
        ("The template opened this.</think>Fine.", [], "Fine."),
        ("Fine.<think>and never closed", [], "Fine."),
        ('{"name": "speak", "parameters": {"text": "Hi"}}', BOTH[:1], ""),
        ('[TOOL_CALLS][{"name": "stop", "arguments": {}}]', [STOP], ""),
        ('```json\n{"name": "stop"}\n```', [STOP], ""),
        ('{"name": "Ada"}', [], '{"name": "Ada"}'),
        (f"I greet her. <function=speak>{HI}</function>", BOTH[:1], "I greet her."),
        (f"Well <function=speak>{HI}<function=speak>{BYE}", BOTH, "Well"),
        (
            "Hm.\n<function=speak><parameter=text>Hi</parameter></function></tool_call>",
            BOTH[:1],
            "Hm.",
        ),
        (
            f'{{"name": "speak", "arguments": {HI}}}{{"name": "speak", "arguments": {BYE}}}',
            BOTH,
            "",
        ),
        (
            f'So:\n{{"name": "speak", "arguments": {HI}}};\n{{"name": "stop"}}',
            [BOTH[0], STOP],
            "So:",
        ),
        ('{"tool_calls": [{"type": "function", "function": {"name": "stop"}}]}', [STOP], ""),
        (f"speak {HI}\nspeak {BYE}", BOTH, ""),
        (f"She greets me. functions.speak({HI})", BOTH[:1], "She greets me."),
        (f"[TOOL_CALLS]speak[ARGS]{HI}[TOOL_CALLS]stop[ARGS]{{}}", [BOTH[0], STOP], ""),
        ("""[speak(text="Hi"), speak(text='Bye')]""", BOTH, ""),
        (f"1. `speak {HI}`\n2. `stop()`", [BOTH[0], STOP], ""),
        (
            "<tool_call><function=speak><parameter=text>\nHi\n</parameter></function></tool_call>",
            BOTH[:1],
            "",
        ),
    ],
)
def test_calls_and_thoughts_in_the_text(talk, text, calls, summary):
    talk = talk([Answer(chunks=[{"content": letter} for letter in text])])
    talk.hear("Hello.", to="Ben")
    assert (talk.ask(), talk.end.text) == (calls, summary)


@pytest.mark.parametrize("name", ["speak<|channel|>commentary", "functions.speak"])
def test_a_name_loses_the_marks_of_a_chat_format(talk, name):
    assert talk([Answer([(name, HI)])]).ask() == BOTH[:1]


def test_a_call_that_is_sent_both_ways_is_one_call(talk):
    assert talk([Answer([STOP], TAGGED_STOP)]).ask() == [STOP]


def test_chunks_without_content_are_skipped(talk):
    noise = [b": keep-alive\r\n\r\n", {"choices": []}, {"reasoning_content": "Hm."}]
    noise += [{"content": None, "tool_calls": None}, {"choices": [{"delta": None}]}]
    halves = [{"content": "\ud83d"}, {"content": "\ude00"}]
    talk = talk([Answer(chunks=[*noise, *halves, part("stop"), b"data:[DONE]\r\n"], then="close")])
    assert (talk.ask(), talk.end.text, talk.end.error) == ([STOP], "\U0001f600", None)


def test_a_server_that_does_not_stream(talk):
    message = {"content": "Done.", **part("stop", "{}", id="a")}
    talk = talk([HttpFault(200, {"choices": [{"message": message}]})])
    assert (talk.ask(), talk.end.text) == ([STOP], "Done.")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer([STOP] * (MAX_CALLS + 1)), "calls"),
        (Answer(chunks=[{"content": "a" * (MAX_CHARACTERS + 1)}], then="stall"), "characters"),
        (Answer(chunks=[b"data: " + b"a" * (2 << 20)], then="stall"), "MiB"),
        (Answer(text="<think>Hm", finish_reason="length"), "max_reply_tokens"),
        (Answer(finish_reason="content_filter"), "filter"),
    ],
)
def test_a_reply_past_a_limit_fails_the_turn(talk, answer, cause):
    talk = talk([answer])
    assert len(talk.ask()) <= MAX_CALLS
    assert cause in talk.end.error and len(talk.server.requests) == 1
