import itertools
import subprocess
import sys

from lami_bt.planning.conversation import Call, ReplyRound
from lami_bt.testing.model_server import Answer

SPEAK = ("speak", {"person_name": "Ada", "text": "Grüß dich, {Ada}."})
STOP = ("stop", {})


def test_a_reply_has_its_calls_text_and_token_counts(talk):
    talk = talk([Answer([SPEAK, STOP], "Ada greets me.")], seed=7)
    assert talk.ask() == [SPEAK, STOP]
    assert (talk.end.text, talk.end.error, talk.notices) == ("Ada greets me.", None, [])
    assert talk.end.prompt_tokens > 0 and talk.end.completion_tokens > 0
    sent = talk.server.requests[0]
    assert (sent["model"], sent["seed"], sent["temperature"]) == ("scripted", 7, 0)


def test_a_call_arrives_while_the_reply_streams_and_cancelling_hangs_up(talk):
    talk = talk([Answer([SPEAK], then="stall"), Answer([STOP])])
    reply = talk.start()
    assert [call.name for call in talk.collect(reply, until=Call)] == ["speak"]
    reply.cancel()
    assert talk.server.hung_up.wait(10)
    assert reply.poll() == []
    assert talk.ask() == [STOP]


def test_closing_hangs_up_on_an_open_request(talk):
    talk = talk([Answer([SPEAK], then="stall")])
    talk.collect(talk.start(), until=Call)
    talk.planner.close()
    assert talk.server.hung_up.wait(10)


def test_each_request_begins_with_the_one_before(talk):
    talk = talk(lambda _: Answer([SPEAK], "Hm."))
    for turn in range(3):
        talk.ask()
        talk.ask()
        talk.hear("More.", brief=f"Fact {turn}.")
    sent = [request["messages"] for request in talk.server.requests]
    assert all(later[: len(earlier)] == earlier for earlier, later in itertools.pairwise(sent))
    assert [message["role"] for message in sent[1]] == ["system", "user", "assistant", "tool"]
    assert sent[2][-1]["content"] == "Ada said to the_robot: More.\n\nFact 0."


def test_an_interrupted_call_and_a_made_up_name_still_make_a_valid_request(talk):
    talk = talk([Answer([STOP])])
    talk.conversation.current.exchanges.append(ReplyRound(calls=[Call("pour it!", {}, "a")]))
    talk.hear("Never mind \ud83d.")
    assert talk.ask() == [STOP]
    assert "interrupted" in talk.server.requests[0]["messages"][3]["content"]


def test_a_server_that_ignores_the_tools_gets_one_warning(talk):
    talk = talk(lambda _: Answer(text="Hello!"))
    talk.hear("Hello.", to="Ben")
    assert talk.ask() == []
    assert talk.end.text == "Hello!" and "ignores the tools" in talk.notices[0]
    talk.ask()
    assert talk.notices == []


def test_importing_the_planner_does_not_import_the_client():
    code = "import sys, lami_bt.planning.llm; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
