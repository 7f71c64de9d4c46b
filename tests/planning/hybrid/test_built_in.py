"""The real network reads. The sentences are model-written, so these are no measure of real talk."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.files.folders import builtin
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.encoder import ACTS, NETWORK, Clause, split_words
from lami_bt.planning.hybrid.planner import BUILT_IN, HybridPlanner
from lami_bt.planning.protocol import ReadyReply
from tests.planning.rules.conftest import Table
from tests.planning.rules.table_cases import TALKS, converse
from tests.planning.rules.talk_cases import CASES, misses


class AtOnce:
    """Reads within the call, as a Table expects."""

    model = BUILT_IN

    def __init__(self, reader):
        self.reader = reader

    def start(self, sentences, readings):
        readings.extend(map(self.reader.read, sentences))
        return ReadyReply()


@pytest.fixture(scope="module")
def table_with(phrases):
    def make(reader):
        table = Table(phrases, None)
        table.planner = HybridPlanner(phrases, AtOnce(reader))
        return table

    return make


@pytest.fixture
def table(table_with, built_in):
    return table_with(built_in)


MISREAD = ("tray is where they live", "I said give me the keys")  # both said to the robot


@pytest.mark.parametrize("talk", CASES, ids=lambda talk: talk.row)
def test_each_kind_of_table_talk_is_served_and_what_is_misread_only_gets_a_question(table, talk):
    for words, done in misses(table, talk).items():
        assert any(known in words for known in MISREAD), done
        assert done.startswith("speaks") and done.endswith("?")


@pytest.mark.parametrize("talk", TALKS, ids=lambda talk: talk.title)
def test_talk_at_tables_of_declared_kinds(table_with, built_in, talk):
    assert converse(lambda: table_with(built_in), talk) == {}


@pytest.mark.parametrize(
    ("words", "done"),
    [
        ("erm could you just bung us the salt a sec love", "hand salt_shaker Ada"),
        ("Zoë's been wanting that apple, can you get it to her?", "hand apple Zoë"),
        ("Top Zoë's glass up with water, would you?", "pour water_bottle blue_glass"),
        ("bin the can and then give me the salt", "put empty_can bin; hand salt_shaker Ada"),
        ("Stick the apple on the tray for me.", "put apple tray"),
        ("shall I pass you the salt", "silent"),
        ("My nan used to put salt on her apples.", "silent"),
        ("Sorry, we're right out of cola.", "speaks"),
    ],
)
def test_overheard_talk(table, words, done):
    assert table.hears(f"Ada>Ben: {words}") == done


def test_the_line_before_changes_the_reading(encoder):
    def odds(context):
        return encoder.clauses("Just an apple.", context)[0].odds

    lunch, choice = odds("What did you have for lunch?"), odds("Which one do you mean?")
    assert lunch["remark"] > choice["remark"] and choice["mention"] > lunch["mention"]


def test_a_hint_is_answered_with_an_offer_only_if_it_is_made_to_the_robot(table):
    assert table.hears("Ada>Ben: I could murder something to eat.") == "silent"
    assert table.hears("Ada>Robot: I could murder something to eat.") == "speaks"
    assert table.hears("Ada>Robot: Go on then.") == "hand apple Ada"


def test_a_word_that_is_only_like_a_name_is_asked_back(table):
    table.add("doughnut", "fruit", (0.1, -0.3))
    assert table.hears("Ada>Robot: Pass me the donut.") == "speaks"
    assert table.speech == "Do you mean the doughnut?"
    assert table.hears("Ada>Robot: Yes.") == "hand doughnut Ada"
    assert table.hears("Ada>Robot: Pass me the umbrella.") == "speaks"
    assert "don't see" in table.speech


class Unsure:
    def __init__(self, confidence):
        self.odds = dict.fromkeys(ACTS, 0.0) | {"bring": confidence}
        self.odds |= dict.fromkeys(("remark", "unable"), (1 - confidence) / 2)

    def clauses(self, text, context):
        return [Clause(split_words(text), "-Tt", self.odds)]

    def embedding(self, text):
        raise AssertionError("The salt is on the table.")


@pytest.mark.parametrize(
    ("confidence", "addressed", "overheard"),
    [(0.4, "speaks", "silent"), (0.55, "hand", "silent"), (0.9, "hand", "hand")],
)
def test_in_doubt_it_asks_if_addressed_and_else_stays_silent(
    table_with, phrases, confidence, addressed, overheard
):
    table = table_with(BuiltInReader(Unsure(confidence), phrases))
    assert table.hears("Ada>Ben: Zap the salt").startswith(overheard)
    assert table.hears("Ada>Robot: Zap the salt").startswith(addressed)
    assert addressed == "hand" or table.speech.endswith("salt shaker?")


@given(words=st.text(max_size=600) | st.text("ab ,.?'-é\u200b漢", max_size=600))
def test_any_text_is_read_and_moves_nothing(table_with, built_in, words):
    table = table_with(built_in)
    assert table.hears(f"Ada>Ben: {words}") == "silent"


def test_what_was_trained_here_is_small():
    assert NETWORK.stat().st_size < 10e6


def test_all_scenarios_hold(encoder, lami):
    names = [path.stem for path in builtin("scenarios").glob("*.yaml")]
    done = lami("run", "--fast", "--planner", "hybrid", *names)
    assert done.returncode == 0, done.stdout
    assert "built-in reader" in done.stdout.splitlines()[0]


def test_the_demo_runs_on_it_and_its_record_reruns(encoder, lami, record):
    assert lami("demo", "--fast", "--no-console", "--record", "run.jsonl").returncode == 0
    assert (record()[0]["planner"], record()[0]["model"]) == ("hybrid", BUILT_IN)
    assert lami("replay", "run.jsonl", "--rerun").returncode == 0


def test_without_the_hub_the_demo_says_so_and_takes_rules_but_a_choice_is_never_swapped(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    offline.pop("HF_HUB_CACHE", None)

    def demo(*options):
        command = [sys.executable, "-m", "lami_bt", "demo", "--fast", "--no-console", *options]
        return subprocess.run(
            command, env=offline, cwd=tmp_path, input="", capture_output=True, text=True
        )

    done = demo("--record", "run.jsonl")
    assert done.returncode == 0 and "without the built-in reader" in done.stdout + done.stderr
    assert json.loads((tmp_path / "run.jsonl").read_text().splitlines()[0])["planner"] == "rules"
    chosen = demo("--planner", "hybrid")
    assert chosen.returncode == 2 and "Cannot fetch" in chosen.stderr
