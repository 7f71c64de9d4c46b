import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.scene.names import plain_words, whole_words
from lami_bt.scene.pseudonyms import Pseudonyms


@pytest.fixture
def names():
    pseudonyms = Pseudonyms({"Felix": "A-07"}, ["no"])
    pseudonyms.learn(["Zoë", "Anna Maria", "No", "felix"])
    return pseudonyms


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Felix, give FELIX's cup to zoe.", "A-07, give A-07's cup to P1."),
        ("Zoës Glas, felix_glass", "P1's Glas, A-07_glass"),
        ("Anna Maria, or just Maria", "P2, or just P2"),
        ("no, No is felixir", "no, P3 is felixir"),
    ],
)
def test_names_are_replaced_inside_sentences(names, text, hidden):
    assert names.hide(text) == hidden


def test_only_keys_that_are_names_are_replaced_and_codes_come_back(names):
    line = {"type": "scene", "persons": {"Felix": {"at": [1]}}, "no": ["Zoë", None]}
    assert names.hide(line) == {
        "type": "scene",
        "persons": {"A-07": {"at": [1]}},
        "no": ["P1", None],
    }
    assert names.reveal(names.hide(line)) == line
    assert names.reveal("a-07 and P10") == "Felix and P10"


@given(
    st.lists(st.sampled_from(["Felix", "zoe", "ZOË", "Anna", "salt", " ", ",", "_", "'s", "\n"]))
)
def test_no_name_is_left_as_a_word(pieces):
    pseudonyms = Pseudonyms({})
    pseudonyms.learn(["Felix", "Zoë", "Anna Maria"])
    assert not {"felix", "zoe", "anna"} & {*plain_words(pseudonyms.hide("".join(pieces)))}


@pytest.mark.parametrize(
    ("name", "text", "hidden"),
    [
        ("Ben", r'{"text": "Hi.\nBen\u2019s"}', r'{"text": "Hi.\nP1\u2019s"}'),
        ("Jürgen", "J\\u00fcrgen, Ju\u0308rgen", "P1, P1"),
        ("Li Wei", "Ask Li, not li.", "Ask P1, not li."),
        ("Jan van der Berg", "der Saft, Berg", "der Saft, P1"),
        ("太郎", "太郎さんに", " P1 さんに"),
    ],
)
def test_names_in_other_forms(name, text, hidden):
    (pseudonyms := Pseudonyms({})).learn([name])
    assert pseudonyms.hide(text) == hidden


def test_a_code_that_is_a_word_or_a_number_is_not_found_in_a_reply():
    pseudonyms = Pseudonyms({"Ada": "1", "Ben": "A"})
    assert pseudonyms.reveal(pseudonyms.hide("Ada has 1, Ben a cup.")) == "Ada has 1, Ben a cup."


@pytest.mark.parametrize("limit", range(1, 45))
def test_a_shortened_text_has_no_half_name(names, limit):
    short = whole_words('speak(Felix, "Anna Maria has glass_of_Zoë")', limit)
    assert len(short) <= limit
    assert set(plain_words(names.hide(short))) <= {
        "speak",
        "a",
        "07",
        "p1",
        "p2",
        "has",
        "glass",
        "of",
    }


def test_a_text_without_gaps_is_still_shortened():
    assert whole_words("x" * 100, 40) == "x" * 40
