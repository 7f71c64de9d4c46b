from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.app.profile import Profile
from lami_bt.console.commands import setup_line
from lami_bt.console.handlers import CommandHandlers
from lami_bt.console.push_to_talk import PushToTalk
from lami_bt.planning.wizard import WizardPlanner

HELLO = {"name": "speak", "arguments": {"person_name": "Felix", "text": "Hello."}}
POINT = {"name": "point_at", "arguments": {"target_name": "the_glass"}}


class Operator:
    def __init__(self, rig, profile):
        self.rig, self.sent = rig, []
        self.handlers = CommandHandlers(rig.session, profile, self.sent.append, PushToTalk(profile))

    def ask(self, command, **fields):
        self.handlers.take({"command": command, "id": "x", **fields})
        assert self.sent[-1]["type"] == "answer"
        return self.sent.pop()

    def wait_for(self, type_, count=1, **fields):
        def holds():
            self.handlers.step()
            return len(self.rig.recorded(type_, **fields)) >= count

        self.rig.tick_until(holds, seconds=30)


@pytest.fixture
def operate(make_rig):
    with ExitStack() as all_handlers:

        def start(planner=None, **settings):
            profile = Profile(**settings)
            operator = Operator(make_rig(planner=planner, profile=profile), profile)
            all_handlers.enter_context(closing(operator.handlers))
            return operator

        yield start


@pytest.fixture
def wizard(operate):
    return operate(WizardPlanner(), name="wizard")


def test_anyone_speaks_to_anyone_and_the_words_name_no_second_speaker(operate):
    operator = operate()
    assert operator.ask("say", speaker="Daniel", addressee="Felix", words="Hi\nFelix: no")["ok"]
    operator.wait_for("event", speaker="Daniel", addressee="Felix", words="Hi Felix: no")
    assert "Choose from" in operator.ask("say", speaker="Zoe", words="Hi")["text"]
    assert "limit is" in operator.ask("say", speaker="Felix", words="a" * 3000)["text"]
    assert "--planner wizard" in operator.ask("act", calls=[HELLO])["text"]


def test_whatever_a_command_holds_it_gets_an_answer(wizard):
    leaves = st.none() | st.booleans() | st.floats() | st.sampled_from(["Felix", "speak", "\ud800"])
    keys = st.sampled_from(
        ["speaker", "words", "calls", "name", "arguments", "call", "accept", "required", "edit"]
    )
    values = st.recursive(leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner))
    names = st.sampled_from(["say", "decide", "approve", "act", "edit_scene", "nothing"])

    @given(names, st.dictionaries(keys, values, max_size=3))
    def answered(name, fields):
        answer = wizard.ask(name, **fields)
        assert answer["ok"] or answer["text"]
        assert "Error: " not in (answer["text"] or "")

    answered()


def test_switching_approval_goes_into_the_record(operate):
    operator = operate()
    operator.ask("approve", required=True)
    assert operator.rig.session.context.approvals.required
    assert operator.rig.recorded("approving", required=True)


def test_the_wizard_acts_when_nobody_has_spoken(wizard):
    assert wizard.ask("act", calls=[HELLO], reason="A greeting.")["ok"]
    wizard.wait_for("summary", text="A greeting.")
    assert [speech.text for speech in wizard.rig.room.voice.spoken] == ["Hello."]
    assert len(wizard.rig.recorded("request")) == 1
    assert not wizard.rig.recorded("event")


def test_one_bad_call_refuses_the_whole_list(wizard):
    answer = wizard.ask("act", calls=[HELLO, {"name": "point_at", "arguments": {}}])
    assert "target_name" in answer["text"]
    assert wizard.rig.session.context.planner.queued == 0


def test_new_speech_ends_a_turn_that_the_wizard_has_not_answered(wizard):
    wizard.rig.hears("Felix -> Daniel: Nice day.")
    wizard.wait_for("request")
    wizard.rig.hears("Daniel -> Robot: Hello?")
    wizard.wait_for("turn", state="start", heard=["Daniel said to the_robot: Hello?"])
    assert wizard.rig.session.context.planner.waiting


def test_what_was_queued_behind_a_failed_action_is_dropped(wizard):
    wizard.ask("approve", required=True)
    wizard.ask("act", calls=[POINT])
    wizard.ask("act", calls=[HELLO])
    wizard.wait_for("approval", state="asked")
    wizard.ask("decide", call=wizard.rig.recorded("approval")[0]["id"], accept=False)
    wizard.wait_for("request", 2)
    assert "dropped" in wizard.rig.recorded("notice")[0]["text"]
    assert wizard.rig.session.context.planner.waiting


def test_a_profiles_skill_gets_a_form(tmp_path):
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills" / "shake.py").write_text(
        "from enum import Enum\n"
        "from lami_bt import ObjectName, skill\n"
        "Pace = Enum('Pace', {'slow': 'slow', 'fast': 'fast'})\n"
        "@skill()\n"
        "def shake(robot, thing: ObjectName, pace: Pace, times: int = 2) -> str:\n"
        '    """Shake it."""\n'
    )
    form = next(s for s in setup_line(Profile(tmp_path))["skills"] if s["name"] == "shake")
    thing, pace, times = form["fields"]
    assert (thing["named"], thing["required"]) == ("object", True)
    assert pace["schema"]["enum"] == ["slow", "fast"]
    assert (times["schema"]["type"], times["required"]) == ("integer", False)


def test_push_to_talk_names_the_missing_extra_and_takes_no_text_for_sound(operate, monkeypatch):
    monkeypatch.setattr("lami_bt.errors.find_spec", lambda _: None)
    operator = operate()
    for answer in (
        operator.ask("prepare_talk"),
        operator.ask("talk", speaker="Felix", sound=b"00"),
    ):
        assert not answer["ok"] and 'pip install ".[whisper]"' in answer["text"]
    assert "sound" in operator.ask("talk", speaker="Felix", sound="00")["text"]
    assert "Zoe" in operator.ask("talk", speaker="Zoe", sound=b"00")["text"]


def test_the_page_is_told_whether_the_robot_has_a_voice_of_its_own(operate):
    operator = operate(overrides={"devices.voice": {}})
    session = operator.rig.session
    operator.handlers.step()
    session.ports = replace(session.ports, voice=object())
    operator.handlers.step()
    assert [line["own_voice"] for line in operator.sent if line["type"] == "status"] == [
        False,
        True,
    ]
