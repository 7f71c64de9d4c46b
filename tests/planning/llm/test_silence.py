"""Text without a call: a decision to stay silent, or a reason to ask once more."""

import pytest

from lami_bt.phrases import Phrases
from lami_bt.planning.llm.tool_form import ReplyExpectation
from lami_bt.testing.model_server import Answer

STOP = ("stop", {})
TOOLS = {"speak", "stop", "pour_into"}
OVERHEARD = ReplyExpectation(TOOLS, addressed=False, acted=False)

REMINDER = Phrases.english()("model.reminder")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "No need to speak.",
        "Daniel can pass it, so I will stop here.",
        "They speak about the bus stop (again).",
        "I'll stay silent and let them talk.",
        "I will not interfere.",
        "I don't think I should help.",
        "If Daniel cannot reach it, I will pass it.",
        "I should simply wait.",
        "Daniel will pass the salt. I am not sure that he needs help.",
    ],
)
def test_reasoning_after_overheard_talk_is_a_summary(text):
    assert OVERHEARD.missed_by(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("I'll pass the salt to Felix.", "promised"),
        ("Daniel can't reach it, so I\u2019m going to hand it over.", "promised"),
        ("Let me check who can reach it.", "promised"),
        ("The robot should now speak to Felix.", "promised"),
        ("Sure! The salt is on its way.", "promised"),
        ("The right tool is pour_into.", "named"),
        ("Calling stop.", "named"),
        ("The `speak` one fits.", "named"),
        ("stop", "named"),
        ("speak: Hello, Felix", "named"),
        ("speak(Felix, hello)", "cannot be read"),
        ("<|channel|>commentary to=functions.speak", "cannot be read"),
    ],
)
def test_a_promise_or_a_tools_name_is_not(phrases, text, cause):
    assert cause in phrases(f"replies.{OVERHEARD.missed_by(text)}")


def test_after_an_action_only_an_unreadable_call_counts():
    acted = ReplyExpectation(TOOLS, addressed=True, acted=True)
    assert acted.missed_by("I used pour_into. I'll help again.") is None
    assert acted.missed_by("pour_into(cola, glass)")


@pytest.mark.parametrize(
    "text",
    [
        'I could call {"name": "pour_into"}.',
        'I will not call pour_into {"source": "cola"}',
        'pour_into {"source": "cola"} would be rude.',
        '{"name": "pour_into", "arguments": {"sou',
    ],
)
def test_a_call_that_is_only_mentioned_does_not_run(talk, text):
    talk = talk([Answer(text=text), Answer([STOP])])
    talk.hear("Nice day.", to="Ben")
    assert talk.ask() == [STOP]


@pytest.mark.parametrize("text", ["Hello, Ada!", ""])
def test_when_addressed_the_model_is_reminded_once(talk, text):
    talk = talk([Answer(text=text), Answer([STOP]), Answer([STOP])])
    assert talk.ask() == [STOP] and "once more" in talk.notices[0]
    first, second = talk.server.requests
    assert second["messages"][:-2] == first["messages"]
    assert second["messages"][-1] == {"role": "user", "content": REMINDER}
    assert talk.end.prompt_tokens > len(str(second)) // 4
    talk.hear("More.")
    talk.ask()
    assert REMINDER not in str(talk.server.requests[2])


def test_a_second_miss_fails_the_turn_with_its_cause(talk):
    talk = talk([Answer(text="I'll pass the salt to Felix."), Answer(text="All done.")])
    talk.hear("The salt, please.", to="Ben")
    assert talk.ask() == [] and len(talk.server.requests) == 2
    assert "promised to act" in talk.end.error and "All done." in talk.end.error
    assert [completion["content"][:4] for completion in talk.end.raw] == ["I'll", "All "]
