"""Questions, answers and what leans on earlier turns."""

import pytest

from lami_bt.scene.scene import ROBOT


@pytest.mark.parametrize("addressee", ["Robot", "Ben"])
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("The water.", "hand water_bottle Ada"),
        ("water please", "hand water_bottle Ada"),
        ("The one with the cola.", "hand cola Ada"),
        ("I mean the coke.", "hand cola Ada"),
        ("I'd like the water one.", "hand water_bottle Ada"),
        ("The first one.", "hand cola Ada"),
        ("First one.", "hand cola Ada"),
        ("The second.", "hand water_bottle Ada"),
        ("The nearer one.", "hand cola Ada"),
        ("The one closest to me.", "hand cola Ada"),
        ("The one on the left.", "hand cola Ada"),
        ("The right one.", "hand water_bottle Ada"),
        ("The one next to the apple.", "hand cola Ada"),
        ("On the right.", "hand water_bottle Ada"),
        ("Next to the can.", "hand water_bottle Ada"),
        ("Not the cola.", "hand water_bottle Ada"),
        ("Oh, sorry, the water, of course.", "hand water_bottle Ada"),
        ("Yes, the water.", "hand water_bottle Ada"),
        ("The water, thanks.", "hand water_bottle Ada"),
        ("Either.", "hand cola Ada"),
        ("Either is fine.", "hand cola Ada"),
        ("I don't mind.", "hand cola Ada"),
        ("Both, please.", "hand cola Ada; hand water_bottle Ada"),
        ("Neither.", "speaks"),
        ("Never mind.", "speaks"),
        ("Yes.", "speaks"),
    ],
)
def test_it_asks_which_and_understands_the_answer(table, addressee, answer, expected):
    assert table.hears("Ada>Robot: Give me the bottle.") == "speaks"
    assert table.hears(f"Ada>{addressee}: {answer}") == expected


def test_it_asks_for_the_drink_and_then_for_the_glass(table):
    assert table.hears("Ada>Robot: Fill the glass.") == "speaks"
    assert table.hears("Ada>Robot: Water.") == "speaks"
    assert table.hears("Ada>Robot: Zoë's.") == "pour water_bottle blue_glass"


def test_an_overheard_ambiguity_gets_a_question_only_if_help_may_be_needed(table):
    assert table.hears("Ada>Ben: Pass me the bottle.") == "speaks"
    table.change("cola", at=(0.3, -0.3, 0.0))
    table.change("water_bottle", at=(0.3, 0.3, 0.0))
    table.forget()
    assert table.hears("Ada>Ben: Pass me the bottle.") == "silent"


def test_only_the_asker_answers_and_other_talk_ends_the_question(table):
    table.hears("Ada>Robot: Give me the bottle.")
    assert table.hears("Zoë>Ben: The water.") == "silent"
    assert table.hears("Ada>Ben: How was your weekend?") == "silent"
    assert table.hears("Ada>Ben: The water.") == "silent"


@pytest.mark.parametrize(
    ("answer", "expected"), [("Yes, please.", "hand apple Ada"), ("No.", "speaks")]
)
def test_an_offer_is_taken_or_declined(table, answer, expected):
    table.hears("Ada>Robot: I'm hungry.")
    assert table.hears(f"Ada>Robot: {answer}") == expected


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("Pour me some cola.", "Zoë>Robot: Me too.", "pour cola blue_glass"),
        ("Pour me some cola.", "Zoë>Robot: Same here, please.", "pour cola blue_glass"),
        ("Pour me some cola.", "Zoë>Robot: I'll have the same.", "pour cola blue_glass"),
        ("Pour me some cola.", "Zoë>Robot: Can I have some too?", "pour cola blue_glass"),
        ("Pour me some cola.", "Ada>Robot: The same for Zoë.", "pour cola blue_glass"),
        ("Pour me some cola.", "Ada>Robot: And one for Zoë, please.", "pour cola blue_glass"),
        ("A glass of cola, please.", "Ada>Robot: Zoë too.", "pour cola blue_glass"),
        ("Pour me some cola.", "Ada>Robot: The blue glass too.", "pour cola blue_glass"),
        ("Pour me some cola.", "Ada>Robot: Pour Zoë some too.", "pour cola blue_glass"),
        ("Pass the salt.", "Ada>Robot: And the apple.", "hand apple Ada"),
        ("Pass the salt.", "Ada>Robot: Now give it to Zoë.", "hand salt_shaker Zoë"),
        ("Throw the can away.", "Ada>Robot: The apple too.", "put apple bin"),
        ("Pass the cola.", "Ada>Robot: No, the other one.", "hand water_bottle Ada"),
        ("Pass the red glass.", "Ada>Robot: Give me the other glass.", "hand blue_glass Ada"),
        ("Where is the apple?", "Ada>Robot: Can you bring it to me?", "hand apple Ada"),
        ("Where is the apple?", "Ada>Robot: Point at it.", "point apple"),
        ("Do we have water?", "Ada>Robot: Pour me some.", "pour water_bottle red_glass"),
        ("Pass the salt.", "Ada>Ben: I lost my book. Give it back!", "silent"),
    ],
)
def test_a_follow_up_leans_on_the_turn_before(table, first, then, expected):
    table.hears(f"Ada>Robot: {first}")
    assert table.hears(then) == expected


def test_me_too_after_other_talk_asks_for_nothing(table):
    table.hears("Ada>Robot: Pour me some cola.")
    assert table.hears("Ada>Ben: I am tired.", "Zoë>Ben: Me too.") == "silent"


def test_an_afterthought_completes_the_request(table):
    assert table.hears("Ada>Robot: Pour some cola, in the blue glass.") == "pour cola blue_glass"


def test_it_asks_before_acting_on_words_that_it_did_not_follow(table):
    assert table.hears("Ada>Robot: Yeet the apple hither.") == "speaks"
    table.hears("Ada>Robot: Yeet the apple.")
    assert table.hears("Ada>Robot: Yes.") == "hand apple Ada"


def test_him_or_her_is_the_third_person(table):
    assert table.hears("Ada>Ben: Give her the salt.") == "hand salt_shaker Zoë"
    table.forget()
    assert table.hears("Ada>Robot: Give him the salt.") == "speaks"


def test_my_glass_is_the_one_i_last_had(table):
    table.change("blue_glass", held_by="Ada")
    table.hears("Ada>Ben: Nice weather.")
    table.change("blue_glass", held_by=None)
    assert table.hears("Ada>Robot: Fill my glass with cola.") == "pour cola blue_glass"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Give it to Ben instead.", "hand apple Ben"),
        ("Put it on the tray.", "put apple tray"),
        ("Put it back.", "put apple the_table"),
    ],
)
def test_it_is_what_the_robot_holds(table, words, expected):
    table.change("apple", held_by=ROBOT)
    assert table.hears(f"Ada>Robot: {words}") == expected


def test_an_offer_lapses(table):
    for seconds, done in ((30.0, "hand salt_shaker Ada"), (600.0, "speaks")):
        table.forget()
        table.hears("Ada>Robot: Where is the salt?")
        table.conversation.current.ended_at = 5.0
        assert table.hears("Ada>Robot: Okay.", at=seconds) == done
