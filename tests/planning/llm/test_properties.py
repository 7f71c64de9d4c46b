import json
from contextlib import suppress
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, Conversation, DialogueTurn, ReplyRound
from lami_bt.planning.llm.assembly import Assembly
from lami_bt.planning.llm.faults import Fault
from lami_bt.planning.llm.markup import untagged_calls
from lami_bt.planning.llm.messages import history
from lami_bt.planning.llm.schema_form import JsonReply
from lami_bt.planning.llm.tool_form import ToolForm
from lami_bt.robot.outcome import Outcome
from lami_bt.scene.events import Event
from lami_bt.testing.model_server import malformed
from tests.planning.llm.strict_server import no_empty_content, role_order, short_ids

ARGUMENTS = st.dictionaries(st.text(max_size=4), st.text('a{}"\\é ', max_size=8), max_size=3)
CALLS = st.lists(st.tuples(st.sampled_from(["speak", "stop"]), ARGUMENTS), max_size=4)
KEYS = ["choices", "delta", "content", "tool_calls", "function", "name", "arguments", "index", "id"]
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)

PHRASES = Phrases.english()
WRITE = ToolForm(PHRASES).messages


def assemble(deltas, reader=None):
    assembly = Assembly(reader=reader)
    for delta in deltas:
        assembly.feed({"choices": [{"delta": delta}]})
    assembly.finish()
    return [(call.name, call.arguments) for call in assembly.calls]


def pieces(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@given(CALLS, st.integers(1, 30))
def test_where_the_stream_is_split_does_not_matter(calls, size):
    fragments = [
        {"index": index, "function": function}
        for index, (name, arguments) in enumerate(calls)
        for function in [
            {"name": name},
            *({"arguments": piece} for piece in pieces(json.dumps(arguments), size)),
        ]
    ]
    assert assemble({"tool_calls": [fragment]} for fragment in fragments) == calls
    written = (json.dumps({"name": name, "arguments": arguments}) for name, arguments in calls)
    text = "<think>Hm.</think>" + "".join(f"<tool_call>{call}</tool_call>" for call in written)
    assert assemble({"content": piece} for piece in pieces(text, size)) == calls


@given(CALLS, st.text(max_size=9), st.sampled_from([None, 1]), st.sets(st.integers(1, 300)))
def test_where_a_json_reply_is_split_does_not_matter(calls, case, indent, cuts):
    reply = {"case": case, "calls": [{name: arguments} for name, arguments in calls]}
    text = '<think>"calls": [{"draft": {}}]</think>' + json.dumps(reply, indent=indent)
    parts = [text[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    for split in (parts, text, [text]):
        reader = JsonReply(PHRASES, lambda call: call, lambda case: False, ())
        assert assemble(({"content": part} for part in split), reader) == calls


@given(st.lists(JSON, max_size=4))
def test_any_json_gives_calls_or_a_fault(values):
    with suppress(Fault):
        calls = assemble([*values, *({"tool_calls": [{"function": value}]} for value in values)])
        assert all(name and isinstance(arguments, dict) for name, arguments in calls)


def turn(number, words="Hello."):
    exchange = ReplyRound(
        "", [Call("stop", {}, f"c{number}")], {f"c{number}": Outcome(True, "Ok.")}
    )
    return DialogueTurn(number, (Event("says", f"{number:03} {words}"),), exchanges=[exchange])


@given(st.lists(st.text(max_size=200), min_size=1, max_size=12), st.integers(-10, 2000))
def test_a_shortened_history_is_well_formed_and_fits(sentences, room):
    kept = history(WRITE, [turn(number, words) for number, words in enumerate(sentences, 1)], room)
    assert malformed({"model": "m", "messages": kept.messages}) is None
    assert kept.messages[-3]["content"].endswith(sentences[-1])
    assert kept.turns == 1 or kept.characters <= room


TEXT = st.sampled_from(["", " ", "Hm."])
IDS = st.sampled_from(["", "a", "call_1_0", "abcdef123"])
EXCHANGES = st.builds(
    ReplyRound,
    TEXT,
    st.lists(st.builds(Call, TEXT, id=IDS), max_size=3),
    st.dictionaries(IDS, st.builds(Outcome, st.booleans(), TEXT)),
)
EVENTS = st.lists(st.builds(Event, st.just("says"), TEXT), max_size=2).map(tuple)
TURNS = st.builds(DialogueTurn, st.just(0), EVENTS, TEXT, st.lists(EXCHANGES, max_size=3))


@given(st.lists(TURNS, min_size=1, max_size=4), st.lists(TURNS, max_size=2))
def test_any_turns_suit_a_strict_server(turns, examples):
    body = {"model": "m", "messages": history(WRITE, turns, 1e6, examples).messages}
    assert not any(rule(body) for rule in (malformed, role_order, short_ids, no_empty_content))
    later = history(WRITE, [*turns, turn(0)], 1e6, examples).messages
    settled = body["messages"][:-2]  # all but a reminder that is still open
    assert later[: len(settled)] == settled


@given(st.lists(st.sampled_from([*"{}[]()\"':,.=\n 1", "speak", '"name"', "<function=", "a_b"])))
def test_any_text_can_be_read(parts):
    _, calls = untagged_calls("".join(parts), {"speak"}, cut_off=False)
    assert all(call.name and isinstance(call.arguments, dict) for call in calls)


def test_a_long_conversation_seldom_changes_its_prefix():
    conversation, openings = Conversation(), set()
    for number in range(1, 101):
        conversation.turns.append(turn(number))
        openings.add(history(WRITE, list(conversation.turns), 1e6).messages[0]["content"])
    assert len(openings) <= 11
