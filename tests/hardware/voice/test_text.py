import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.hardware.voice.text import LONGEST_PIECE, pieces


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sure! Here it is. Anything else?", ["Sure!", "Here it is.", "Anything else?"]),
        ("Dr. Lee has 0.5 l, z. B. am 3. Mai.", ["Dr. Lee has 0.5 l, z. B. am 3. Mai."]),
        ("It is 20 °C & costs 3 €.", ["It is 20 °C & costs 3 €."]),
        ("**Take** the_salt 👍🏽👨‍👩‍👧❤️", ["Take the salt"]),
        ("Say [[h@l'oU]] and [\u200b[this]]", ["Say h@l'oU and this"]),
        ("\x01200S fast\x00er \ud83d", ["200S fast er"]),
        ("Salt\npep\xadper", ["Salt", "pepper"]),
        ("You need:\n+ milk\n  - 2 eggs\n> • salt", ["You need:", "milk", "2 eggs", "salt"]),
        ("-5 °C\n+3 points\n2 + 2", ["-5 °C", "+3 points", "2 + 2"]),
        ("好的。给你。", ["好的。", "给你。"]),
        (" ... ?! 🙂 [[ ]]", []),
    ],
)
def test_text_becomes_plain_sentences(text, expected):
    assert pieces(text) == expected


def test_a_long_sentence_is_divided_at_its_commas():
    first = "Daniel, who is on the phone, cannot reach the bottle behind the box right now,"
    second = "so I will pour the cola for you."
    assert pieces(f"{first} {second}") == [first, second]


def test_digits_make_short_pieces_since_they_take_long_to_say():
    assert max(map(len, pieces("7" * 500))) < 20


@given(st.lists(st.text() | st.sampled_from(["[[", "]]", ". ", ", ", "a" * 70, "9" * 30])))
def test_pieces_are_short_free_of_markup_and_lose_no_letter(parts):
    text = unicodedata.normalize("NFC", "".join(parts))
    found = pieces(text)
    assert all(0 < len(p) <= LONGEST_PIECE and p.isprintable() and "[" not in p for p in found)
    assert list(filter(str.isalnum, "".join(found))) == list(filter(str.isalnum, text))
