import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lami_bt.errors import LamiError
from lami_bt.phrases import Phrases
from lami_bt.planning.rules import ME, Description, Intent, Reader

WORDS = (
    "pass pour put throw fill show me it the a some my other both glass cola salt bottle bin tray "
    "one left to in on with for and , . ? please not no yes too same where is we have only Ada Zoë "
    "could you away what there empty instead"
)
sentences = st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(
    max_size=40
)
shared_table = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_a_request_becomes_an_intent_without_a_scene(reader):
    assert reader.read("Pour Ada's tea into my cup.", ["Ada"]) == [
        Intent(
            "pour",
            Description(("tea",), text="tea", owner="Ada"),
            Description(("cup",), text="cup", owner=ME),
        )
    ]


def test_speech_past_the_limit_is_not_read(reader):
    assert reader.read("Pass the salt. " * 200, []) == [Intent("unsure")]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('commands: {fly: ["up"]}', 'No act "fly"'),
        ('commands: {bring 9: ["(up"]}', "brackets"),
        ('commands: {bring 9: ["$nouns"]}', "reader.lists.nouns"),
    ],
)
def test_a_bad_pattern_is_named(tmp_path, entry, message):
    own = tmp_path / "en.yaml"
    own.write_text(f"reader: {{{entry}}}")
    with pytest.raises(LamiError, match=message):
        Reader(Phrases.english(own))


@shared_table
@given(st.lists(sentences, min_size=1, max_size=4))
def test_the_robot_always_answers_when_addressed_and_names_only_what_is_there(table, lines):
    table.forget()
    known = {*table.scene.objects, *table.scene.persons, "the_table"}
    for line in lines:
        assert table.hears(f"Ada>Robot: {line}") != "silent"
        for call in table.calls:
            assert {v for k, v in call.arguments.items() if k.endswith("_name")} <= known
