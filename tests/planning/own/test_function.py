"""What a planner's function gets, and what becomes of what it gives."""

import threading

import numpy as np
import pytest

from lami_bt import Call, LamiError, planner
from lami_bt.app.profile import Profile
from lami_bt.testing import Answer, ScriptedModel

HELLO = "Felix -> Robot: Hello."
STOP = Call("stop", {"reason": "Done."})


def say(text, to="Felix"):
    return Call("speak", {"person_name": to, "text": text})


def said(rig):
    return [(line["to"], line["text"]) for line in rig.recorded("speech", state="start")]


def turn(rig, line=HELLO):
    rig.hears(line)
    rig.settle()
    return rig.recorded("turn", state="end")[-1]


@planner
def greeter(request):
    yield Call("speak", {"person_name": request.events[-1].speaker, "text": "Hello."})
    yield Call("stop", {"reason": "Greeted."})


def test_it_runs_in_the_whole_tree(make_rig):
    rig = make_rig(planner=greeter)
    assert not turn(rig, "Daniel -> Robot: Good morning.")["failed"]
    assert said(rig) == [("Daniel", "Hello.")]
    assert rig.recorded("summary")[0]["text"] == "Greeted."
    assert rig.recorded("start")[0]["planner"] == "greeter"


def test_it_can_be_called_alone(rig):
    rig.hears(HELLO)
    assert next(greeter(rig.next_request())) == say("Hello.")
    assert not said(rig)


def test_the_sentence_is_the_last_event_whatever_was_seen_after_it(make_rig):
    rig = make_rig(patience_s=5)
    rig.hears("Felix -> Daniel: Pass the salt.")
    rig.tick()
    rig.room.act("leaves", "Daniel")
    assert [event.kind for event in rig.next_request().events] == ["leaves", "says"]


def test_a_later_request_has_the_results_of_the_turn(rig):
    rig.hears(HELLO)
    request = rig.next_request(Call("get_persons"), Call("get_weather", {"city": "Oslo"}))
    persons, weather = request.results
    assert (persons.name, persons.ok) == ("get_persons", True) and "Daniel" in persons.text
    assert (weather.arguments, weather.ok) == ({"city": "Oslo"}, False)
    assert request.messages[-2]["content"] == persons.text
    rig.hears(HELLO)
    assert not rig.next_request().results


@pytest.mark.parametrize("guidance", ["briefed", "paper"])
def test_its_messages_are_those_that_a_model_is_sent(make_rig, guidance):
    seen, study = [], {"study.pseudonyms": True, "study.participants": {"Felix": "P07"}}
    replies = [[("get_persons", {})], [("speak", {"person_name": "P07", "text": "Hi P07."})], []]

    @planner
    def mimic(request):
        seen.append(request)
        return [Call(*call, id=f"call{len(seen):05}") for call in replies[len(seen) - 1]]

    rig = make_rig(planner=mimic, profile=Profile(overrides=study, guidance=guidance))
    turn(rig)
    with ScriptedModel(map(Answer, replies)) as model:
        profile = Profile(overrides=study, guidance=guidance, base_url=model.url)
        turn(make_rig(planner="llm", profile=profile))
    assert seen[0].messages == model.requests[0]["messages"]
    for request, body in zip(seen, model.requests, strict=True):
        assert [m.get("content") for m in request.messages] == [
            m.get("content") for m in body["messages"]
        ]
    assert (
        "P07" in seen[-1].messages[-1]["content"]
        and "Felix" not in seen[-1].messages[-3]["content"]
    )
    assert said(rig) == [("Felix", "Hi Felix.")]


def test_a_call_starts_while_the_function_waits_and_its_request_stays_as_it_was(make_rig):
    go_on, seen = threading.Event(), []

    @planner
    def patient(request):
        yield say("One moment.")
        go_on.wait(60)
        seen.append((len(request.events), len(request.results), [*request.scene.persons]))
        request.tools.clear()
        request.scene.objects.clear()
        yield STOP

    rig = make_rig(planner=patient)
    rig.hears(HELLO)
    rig.tick_until(lambda: said(rig))
    rig.room.act("leaves", "Daniel")
    rig.tick_until(lambda: rig.recorded("result") and "Daniel" not in rig.robot.scene.persons)
    go_on.set()
    rig.settle()
    assert seen == [(1, 0, ["Felix", "Daniel"])]
    assert rig.robot.scene.objects and rig.session.context.toolbox.schemas


def returns_at_the_end(_):
    yield "Just "
    yield "thinking."
    return Call("stop")


@pytest.mark.parametrize(
    ("function", "summary"),
    [
        (lambda _: [STOP], "Done."),
        (lambda _: STOP, "Done."),
        (lambda _: Call("stop", '{"reason": "As a model writes it."}'), "As a model writes it."),
        (lambda _: Call("stop", {"reason": np.float32(1.5)}), "1.5"),
        (lambda _: "Nothing to do.", "Nothing to do."),
        (lambda _: None, "The planner gave no reason."),
        (returns_at_the_end, "Just thinking."),
    ],
)
def test_it_may_also_return_and_its_text_is_never_spoken(make_rig, function, summary):
    rig = make_rig(planner=planner(function))
    assert not turn(rig)["failed"]
    assert rig.recorded("summary")[0]["text"] == summary and not said(rig)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"name": "stop"}, "gives text or a Call"),
        (None, "gives text or a Call"),
        (Call(7), "gives text or a Call"),
        (Call("speak", ["Felix"]), "arguments of speak must be a dict"),
        (Call("speak", {"text": object()}), "arguments of speak must be a dict"),
        (Call("speak", {"text": float("nan")}), "arguments of speak must be a dict"),
        (Call("get_persons"), "past 64 calls"),
        ("and so on " * 10, "past 64,000 characters"),
    ],
)
def test_rubbish_or_no_end_fails_the_turn_at_its_line(make_rig, given, words):
    @planner
    def broken(_):
        while True:
            yield given

    error = turn(make_rig(planner=broken))["error"]
    assert error.startswith(f"{__file__}:{broken.line + 3}: ") and words in error


def test_of_a_reply_without_end_only_what_has_begun_goes_on(make_rig, phrases):
    rig = make_rig(planner=planner(lambda _: (say(f"I count {n}.") for n in range(10**9))))
    assert turn(rig)["failed"]
    assert len(said(rig)) < 10 and said(rig)[-1] == ("Felix", phrases("apology"))
    assert len(rig.recorded("call")) == len(rig.recorded("result"))


def test_the_guard_holds_it_like_any_planner(make_rig):
    rig = make_rig(planner=greeter, initiative="reactive")
    rig.hears("Felix -> Daniel: Hello.")
    rig.tick(seconds=2)
    assert not said(rig)


async def awaited(request): ...


@pytest.mark.parametrize(
    ("function", "words"), [(awaited, "async"), (lambda: None, "one argument"), ("a", "above a")]
)
def test_what_cannot_be_a_planner_is_refused_with_the_fix(function, words):
    with pytest.raises(LamiError, match=words):
        planner(function)
