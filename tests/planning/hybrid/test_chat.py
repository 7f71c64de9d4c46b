"""A scripted model stands in for the reader, so these prove the checks, not a model's reading."""

import json
import math
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import get_args

import pytest

from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.errors import BadFile
from lami_bt.files.document import read_document
from lami_bt.files.folders import builtin
from lami_bt.files.models import validate
from lami_bt.planning.conversation import Call, Conversation, DialogueTurn, ReplyRound
from lami_bt.planning.hybrid.chat import ChatReader
from lami_bt.planning.hybrid.planner import HybridPlanner
from lami_bt.planning.hybrid.prompt import Prompt
from lami_bt.planning.llm.endpoint import Endpoint
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.protocol import End, Request
from lami_bt.robot.roles import ArmRole
from lami_bt.scene.events import Event
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.testing import Answer, HttpFault, Rig, ScriptedModel

ROLES = Profile().roles
ROLES = replace(ROLES, offered={*ROLES.offered} - {"robot_facial_expression"})
SCENE = Scene.of(
    Person("Ada", (0.0, -0.8)),
    Person("Ben", (0.65, 0.15)),
    Person("Cem", (0.0, 0.8)),
    Object.of_kind("the_phone", "phone", (0.5, 0.15, 0.3), held_by="Ben"),
    Object.of_kind("the_red_glass", "glass", (0.0, -0.45), color="red"),
    Object.of_kind("the_salt_shaker", "shaker", (0.2, 0.2)),
    Object.of_kind("the_cola", "bottle", (-0.2, 0.3), contains="cola"),
    Object.of_kind("the_cola_zero", "bottle", (0.0, 0.3), contains="cola zero"),
)
SALT = [("hand_object_over_to_person", "the_salt_shaker", "Ada")]
ODD_REQUEST = "My eggs are crying out for salt."


def reads(plain, confidence=0.8, small_talk=0.01):
    others = [{"token": "Small", "logprob": math.log(small_talk)}]
    parts = [('{"plain": "', 1.0), (plain[:2], confidence), (plain[2:] + '"}', 1.0)]
    tokens = [{"token": t, "logprob": math.log(p), "top_logprobs": others} for t, p in parts]
    choices = [{"delta": {"content": t["token"]}, "logprobs": {"content": [t]}} for t in tokens]
    return Answer(chunks=[{"choices": [choice]} for choice in choices])


class Talk:
    def __init__(self, server, reader, planner):
        self.server, self.reader, self.planner = server, reader, planner
        self.conversation = Conversation()

    def say(self, words, to=ROBOT):
        """Ada speaks. Returns the arm calls. Ben is on the phone, so help is always due."""
        turn = DialogueTurn(
            len(self.conversation.turns) + 1, (Event("says", words, "Ada", to, words),)
        )
        self.conversation.turns.append(turn)
        reply, pieces = self.planner.ask(Request(self.conversation, [], SCENE, roles=ROLES)), []
        while not (pieces and isinstance(pieces[-1], End)):
            time.sleep(0.002)
            pieces += reply.poll()
        calls, self.end = [piece for piece in pieces if isinstance(piece, Call)], pieces[-1]
        turn.exchanges.append(ReplyRound(calls=calls))
        self.said = " ".join(call.arguments["text"] for call in calls if call.name == "speak")
        return [
            (call.name, *call.arguments.values())
            for call in calls
            if ROLES.of(call.name) in get_args(ArmRole)
        ]


@pytest.fixture
def talk(phrases, built_in):
    with ExitStack() as stack:

        def start(*script, second=built_in, alone=False):
            server = stack.enter_context(ScriptedModel(script))
            settings = EndpointSettings(base_url=server.url, retries=0)
            prompt = validate(read_document(builtin("prompts") / "hybrid.yaml"), Prompt)
            prompt = prompt.model_copy(update={"second_opinion": not alone})
            reader = ChatReader(Endpoint(settings), prompt, phrases, second)
            planner = stack.enter_context(closing(HybridPlanner(phrases, reader)))
            return Talk(server, reader, planner)

        yield start


def test_the_model_may_hear_a_request_in_a_hint(talk):
    talk = talk(reads("Give me the salt."))
    assert talk.say(ODD_REQUEST, "Ben") == SALT
    assert talk.end.text == 'The model read "Give me the salt."; I went by the model.'
    assert talk.end.prompt_tokens > 0


def test_requests_differ_only_in_their_last_message(talk):
    talk = talk(Answer(), reads("Small talk."), reads("Small talk."))
    talk.reader.warm_up()
    talk.say("What {a} day.")
    talk.say("Quite.")
    warming, first, second = (request["messages"] for request in talk.server.requests)
    assert warming[:-1] == first[:-1] == second[:-1] and "What {a} day." in first[-1]["content"]
    assert talk.server.requests[1]["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        (ODD_REQUEST, reads("Give me the salt.", confidence=0.15)),
        (ODD_REQUEST, reads("Give me the salt.", confidence=0.4, small_talk=0.35)),
        ("Cem gave me the salt a minute ago.", reads("Give me the salt.", confidence=0.6)),
        ("This tastes of cardboard.", reads("Give me the salt.", confidence=0.99)),
    ],
)
def test_doubt_or_a_guess_is_silence_when_overheard_and_an_offer_when_addressed(talk, words, reply):
    talk = talk(reply, reply, reads("Yes."))
    assert talk.say(words, "Ben") == [] and talk.said == ""
    assert talk.say(words) == [] and talk.said.endswith("salt shaker?")
    assert talk.say("Yes, please.") == SALT
    assert "salt shaker?" in talk.server.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("Chuck the banana in my direction.", "Give me the cola."),
        ("Cem's eggs are crying out for salt.", "Give me the salt."),
        ("Lovely weather.", "Throw away the salt."),
        ("Lovely weather.", "Pour cola into the red glass."),
        ("Lovely weather.", "Same again."),
        ("Lovely weather.", "Give it to me."),
        ("Lovely weather.", "There is no salt."),
    ],
)
def test_what_nobody_said_has_no_effect(talk, words, plain):
    talk = talk(reads("Give me the salt."), reads(plain, confidence=0.99))
    talk.say("Pass the salt.")
    assert talk.say(words, "Ben") == [] and talk.said == ""


def test_the_second_reader_wins_a_disagreement_unless_the_model_is_very_sure(talk):
    talk = talk(reads("Small talk.", 0.6), reads("Small talk.", 0.99), reads("Give me the salt."))
    assert [talk.say("Pass the salt.", "Ben") for _ in range(3)] == [SALT, [], SALT]


@pytest.mark.parametrize(
    "words",
    [
        "I always put too much salt on my chips.",
        "Do you want the salt?",
        "so he says pass us the salt",
        "I'll get the salt in a minute.",
    ],
)
def test_the_built_in_reader_vetoes_overheard_talk_however_sure_the_model_is(talk, words):
    talk = talk(reads("Give me the salt.", 0.99))
    assert talk.say(words, "Ben") == [] and talk.said == ""


def test_without_the_built_in_reader_overheard_talk_needs_the_grammar_to_agree(talk):
    talk = talk(*[reads("Give me the salt.", 0.99)] * 2, second=None)
    assert talk.say("I always put too much salt on my chips.", "Ben") == []
    assert talk.say("Pass the salt.", "Ben") == SALT


def test_however_sure_the_model_is_it_cannot_turn_a_refusal_into_a_request(talk):
    assert talk(reads("Give me the salt.", 0.99)).say("Don't pass me the salt.") == []


def test_a_shrug_that_nobody_made_picks_no_option(talk):
    talk = talk(reads("Give me the bottle."), reads("No idea.", 0.99))
    talk.say("Give me the bottle.")
    assert talk.say("Hmm, the salt is in the way of my choosing.") == []


def test_someone_who_is_searching_is_told_where(talk):
    talk = talk(reads("Give me the salt."))
    assert talk.say("Lo, the salt hath vanished.") == [] and "salt shaker is" in talk.said


def test_a_drink_and_a_glass_make_a_pour(talk):
    talk = talk(reads("Give me the red glass."))
    assert talk.say("The red glass is longing for cola.") == [
        ("pour_into", "the_cola", "the_red_glass")
    ]


def test_a_guess_that_is_not_there_offers_its_sort(talk):
    talk = talk(reads("Give me some water."))
    assert talk.say("My tongue feels like sandpaper.") == [] and "cola" in talk.said


def test_the_same_with_a_difference_offers_the_other_variety(talk):
    talk = talk(reads("Give me the cola."), reads("Same again, but without sugar."), reads("Yes."))
    talk.say("Give me the cola.")
    assert talk.say("Likewise, minus the sugar.") == []
    assert talk.say("Yes.") == [("hand_object_over_to_person", "the_cola_zero", "Ada")]


def test_a_general_question_is_answered_only_for_whoever_asks_the_robot(talk):
    label = reads("General question.")
    talk = talk(label, label, Answer(text="<think>Hm.</think>It is Lima. It lies on the"))
    talk.say("Which city is the capital of Peru?", "Ben")
    assert talk.said == "" and len(talk.server.requests) == 1
    talk.say("Which city is the capital of Peru?")
    assert talk.said == "It is Lima."


@pytest.mark.parametrize("text", ["", "Sure!", "{", '{"plain": 3}', '{"other": "Give me salt."}'])
def test_a_reply_outside_the_schema_moves_nothing(talk, text):
    talk = talk(Answer(text=text))
    assert talk.say(ODD_REQUEST, "Ben") == [] and talk.end.error is None


def test_a_server_without_schemas_or_probabilities_and_a_model_that_thinks(talk):
    talk = talk(
        HttpFault(400, "logprobs are not supported with this model"),
        HttpFault(400, "response_format of type json_schema is not supported"),
        Answer(text="<think>Let me see", finish_reason="length"),
        Answer(text=f"```json\n{json.dumps({'plain': 'Give me the salt.'})}\n```"),
    )
    assert talk.say(ODD_REQUEST) == SALT
    dropped = {"logprobs", "top_logprobs", "response_format", "max_tokens"}
    assert dropped.isdisjoint(talk.server.requests[-1])


def test_a_server_fault_fails_the_turn_and_the_second_reader_does_not_step_in(talk):
    talk = talk(HttpFault(500))
    assert talk.say("Pass the salt.") == [] and "500" in talk.end.error


def test_a_very_long_sentence_is_not_sent(talk):
    talk = talk()
    assert talk.say("salt " * 200) == [] and talk.server.requests == []


def test_a_mistake_in_the_prompt_file_is_placed(tmp_path):
    text = (builtin("prompts") / "hybrid.yaml").read_text().replace("{said}", "{sentence}")
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts" / "hybrid.yaml").write_text(text)
    profile = Profile(tmp_path, name="hybrid", base_url="http://127.0.0.1:9")
    mistake = pytest.raises(BadFile, match=r"hybrid.yaml:\d+: asking: Write \{said\}")
    with mistake, planner_source(profile) as make:
        make()


def test_a_reading_runs_through_the_tree(talk):
    with Rig(planner=talk(reads("Where is the salt?")).planner) as rig:
        rig.hears("Felix -> Robot: The salt has done a vanishing act.")
        rig.settle()
        assert "salt shaker is" in rig.recorded("speech", state="start")[0]["text"]


@pytest.mark.parametrize(
    ("words", "plain", "done"),
    [
        ("A third hand on the salt is what I lack.", "Hold the salt.", ["hold_object_for_person"]),
        (
            "Salt and glass want to be neighbours.",
            "Put the salt next to the glass.",
            ["put_object_beside"],
        ),
        ("Two bottles would be just the ticket.", "Give me two bottles.", [SALT[0][0]] * 2),
        ("A bottle would be just the ticket.", "Give me two bottles.", []),
        ("The salt would be just the ticket.", "Give me everything.", []),
        ("All bottles except the cola zero are just the ticket.", "Give me all the bottles.", []),
    ],
)
def test_new_forms_count_as_far_as_the_words_bear_them_out(talk, words, plain, done):
    assert [call[0] for call in talk(reads(plain), alone=True).say(words)] == done
