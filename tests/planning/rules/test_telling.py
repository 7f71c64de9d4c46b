"""The rules without arms. Ada and Zoë reach only their own glasses, and Ben the knife and phone."""

import re
from pathlib import Path

import pytest

PROMISE = re.compile(
    r"I'll (?!read|leave)|[Ss]hall I|Would you like|I can (pass|bring|hold|only|do)"
)


@pytest.fixture
def table(table):
    table.tools = ["read_object", "speak", "robot_facial_expression", "stop"]
    return table


def gaze(table):
    return table.calls[0].arguments["gazed_target"]


@pytest.mark.parametrize(
    ("line", "words", "looks_at"),
    [
        ("Ada>Robot: Pass me the knife.", "Ben can reach it.", "knife"),
        ("Ada>Robot: Give me the red glass.", "You can reach it.", "red_glass"),
        ("Ada>Robot: Pour me some cola.", "Nobody can reach it", "cola"),
        ("Ada>Robot: Put the knife on the tray.", "Ben can reach it.", "knife"),
        ("Ada>Robot: Point at the apple.", "The apple is", "apple"),
        ("Ada>Robot: Where is the knife?", "The knife is", "knife"),
        ("Ada>Robot: Clear the table.", "I can't move things.", "Ada"),
        ("Ada>Robot: Pass me the cake.", "I don't see any cake", "Ada"),
        ("Ada>Robot: What can you do?", "who can reach", "Ada"),
        ("Ada>Zoë: Could you pass the knife?", "Zoë cannot reach the knife.", "knife"),
    ],
)
def test_it_says_where_a_thing_is_and_who_can_reach_it(table, line, words, looks_at):
    assert table.hears(line) == "speaks"
    assert words in table.speech and gaze(table) == looks_at


@pytest.mark.parametrize("words", ["Could you pass the knife?", "Put the apple on the tray."])
def test_it_keeps_out_where_words_would_not_help(table, words):
    assert table.hears(f"Ada>Ben: {words}") == "silent"


def test_it_asks_which_and_knows_who_is_busy_or_holds_it(table):
    table.change("iPhone", held_by="Ben")
    table.hears("Ada>Robot: Pass me the knife.")
    assert table.speech.endswith("Ben can reach it, but is busy.")
    table.hears("Ada>Robot: Pass me the phone.")
    assert table.speech.endswith("in Ben's hand.")
    table.hears("Ben>Robot: Pass me the bottle.")
    assert table.speech.startswith("Which one")
    table.hears("Ben>Robot: The water.")
    assert gaze(table) == "water_bottle"


def test_somebody_who_strains_is_told_who_can_help(table):
    table.initiative = "proactive"
    table.notices("strains", "Ada", "knife")
    assert table.speech == "Ada, Ben can reach the knife." and gaze(table) == "knife"
    assert table.notices("strains", "Ada", "cola") == "silent"


def test_no_request_gets_a_promise(table):
    rows = (Path(__file__).parent / "sentences/requests.txt").read_text().splitlines()
    sentences = [row for row in rows if row and row[0] not in "#="][::9]
    answers = set()
    for words in sentences:
        table.forget()
        table.hears(f"Ada>Robot: {words}")
        answers.add(table.speech)
    assert any("can reach" in answer for answer in answers)
    assert not [*filter(PROMISE.search, answers)]
