import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.scene.names import plain_words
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
