"""When the robot steps in, and how."""

import pytest

from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.rules import ME, Description, Intent, Policy
from lami_bt.scene.events import Event
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT


def hide_from_ben(table, name):
    table.change(name, at=(0.2, -0.3, 0.0))
    table.add("lego_box", "box", (0.32, -0.24), size=(0.06, 0.3, 0.4))


def test_it_leaves_a_request_to_someone_who_can_help_and_says_why(table):
    assert table.hears("Ada>Ben: Pass me the knife.") == "silent"
    assert table.summary == "Ben can see and reach the knife and is not busy, so I leave it to Ben."
    assert [(c.name, c.arguments) for c in table.calls] == [("stop", {"reason": table.summary})]


def test_it_explains_then_acts_then_stops_with_an_expression_before_each(table):
    table.hears("Ada>Ben: Pass me the salt.")
    face = "robot_facial_expression"
    names = [face, "speak", face, "hand_object_over_to_person", "stop"]
    assert [call.name for call in table.calls] == names


def test_it_helps_a_busy_addressee_and_never_hands_over_a_knife(table):
    table.change("iPhone", held_by="Ben")
    assert table.hears("Ada>Ben: Pass me the knife.") == "set knife Ada"
    assert "busy on the phone" in table.speech


def test_it_names_what_hides_the_object(table):
    hide_from_ben(table, "apple")
    assert table.hears("Zoë>Ben: Pass me the apple.") == "hand apple Zoë"
    assert "lego box" in table.speech


def test_a_busy_person_gets_no_handover(table):
    table.change("iPhone", held_by="Ben")
    assert table.hears("Ben>Robot: Hand me the salt.") == "set salt_shaker Ben"


def test_a_request_to_all_needs_every_listener_hindered(table):
    assert table.hears("Ada>All: Could someone pass the knife?") == "silent"
    assert table.hears("Ada>All: Could someone pass the salt?") == "hand salt_shaker Ada"


def test_it_does_not_fetch_what_an_idle_asker_can_reach(table):
    assert table.hears("Ada>Ben: Pass me the red glass.") == "silent"
    table.change("iPhone", held_by="Ada")
    assert table.hears("Ada>Ben: Pass me the red glass.") == "set red_glass Ada"


def test_it_does_not_pour_for_an_asker_who_has_bottle_and_glass_at_hand(table):
    table.change("cola", at=(0.15, -0.45, 0.0))
    assert table.hears("Ada>Ben: Pour me some cola.") == "silent"


@pytest.mark.parametrize("holder", ["Ada", "Zoë"])
def test_it_takes_nothing_out_of_a_hand(table, holder):
    table.change("salt_shaker", held_by=holder)
    assert table.hears("Ada>Ben: Pass me the salt.") == "silent"
    assert table.hears("Ada>Robot: Pass me the salt.") == "speaks"


@pytest.mark.parametrize(
    "later", ["Ada>Ben: Never mind.", "Ben>Ada: I'll get it.", "Ada>Ben: I don't need the salt."]
)
def test_it_drops_help_that_was_withdrawn(table, later):
    assert table.hears("Ada>Ben: Pass me the salt.", later) == "silent"


@pytest.mark.parametrize(
    "later", ["Ben>Ada: No, sorry.", "Ada>Ben: I don't need the apple.", "Zoë>Ben: Never mind."]
)
def test_other_words_withdraw_nothing(table, later):
    assert table.hears("Ada>Ben: Pass me the salt.", later) == "hand salt_shaker Ada"


def test_where_is_answered_only_if_the_addressee_cannot_see_it(table):
    assert table.hears("Zoë>Ben: Where is the apple?") == "silent"
    hide_from_ben(table, "apple")
    assert table.hears("Zoë>Ben: Where is the apple?") == "speaks"
    assert "behind the lego box" in table.speech
    assert table.hears("Zoë>All: Where is the apple?") == "silent"


def test_an_open_question_is_answered_for_a_busy_addressee(table):
    table.change("iPhone", held_by="Ben")
    assert table.hears("Ada>Ben: What drinks do we have?") == "speaks"


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("What drinks do we have?", "Cola.", "water"),
        ("What drinks do we have?", "We have cola and milk.", "milk"),
        ("What drinks do we have?", "Cola and water.", ""),
        ("What drinks do we have?", "There's water, cola.", ""),
        ("Do we have any water?", "No, sorry.", "water"),
        ("Do we have any water?", "Yes.", ""),
        ("Do we have any milk?", "Yes, we do.", "milk"),
        ("Do we have any milk?", "No.", ""),
        ("Where is my phone?", "No idea.", "knife"),
        ("Where is my phone?", "It's in the kitchen.", "knife"),
        ("Where is my phone?", "On the tray.", "knife"),
        ("Where is my phone?", "Next to the knife.", ""),
    ],
)
def test_a_wrong_or_incomplete_answer_is_corrected(table, question, answer, words):
    expected = "speaks" if words else "silent"
    assert table.hears(f"Ada>Ben: {question}") == "silent"
    assert table.hears(f"Ben>Ada: {answer}") == expected
    assert words in table.speech
    table.forget()
    assert table.hears(f"Ada>Ben: {question}", f"Ben>Ada: {answer}") == expected


def test_an_empty_bottle_is_no_stock(table):
    table.change("water_bottle", level=0.0)
    assert table.hears("Ben>Ada: We have no water.") == "silent"
    table.hears("Ada>Robot: Pour me some water.")
    assert "empty" in table.speech


def test_it_mixes_no_drinks_and_refills_with_the_same(table):
    table.change("red_glass", contains="water", level=0.3)
    assert table.hears("Ada>Robot: Pour me some cola.") == "speaks"
    assert table.hears("Ada>Robot: Top me up.") == "pour water_bottle red_glass"


def test_without_a_glass_it_brings_the_bottle(table):
    table.scene = table.scene.without("red_glass", "blue_glass")
    assert table.hears("Ada>Robot: Pour me some cola.") == "hand cola Ada"


def test_it_calls_only_tools_on_offer(table):
    table.tools = ["speak", "move_object_to_person"]
    assert table.hears("Ada>Robot: Pass the salt.") == "set salt_shaker Ada"
    assert table.hears("Ada>Robot: Throw the can away.") == "speaks"
    assert [call.name for call in table.calls] == ["speak"]


@pytest.mark.parametrize(
    "name", ["Will", "Pepper", "Mary Ann", "José", "O'Neil", "Jean-Luc", "May"]
)
def test_any_name_will_do(table, name):
    table.scene = table.scene.without("Zoë").with_(Person(name, (0.0, 1.0)))
    table.add("pepper_mill", "shaker", (0.0, 0.1))
    assert table.hears(f"Ada>Robot: Will you give {name} the pepper?") == f"hand pepper_mill {name}"
    assert table.hears(f"Ada>Robot: May I have {name}'s glass?") == "hand blue_glass Ada"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("cola", "cola"),
        ("cola zero", "zero"),
        ("diet coke", "zero"),
        ("apple", "apple"),
        ("apple juice", "carton_2"),
        ("juice", "carton_2"),
        ("carton two", "carton_2"),
        ("nectar", "carton_2"),
    ],
)
def test_the_closest_name_wins(table, words, name):
    table.add("zero", "bottle", (-0.3, 0.0), contains="cola zero")
    table.add("carton_2", "bottle", (-0.3, 0.1), contains="apple juice", aliases=("nectar",))
    assert table.hears(f"Ada>Robot: Pass me the {words}.") == f"hand {name} Ada"


def test_another_reader_can_drive_the_policy(table, phrases):
    policy = Policy(phrases)

    def decide(intent):
        table.conversation.turns.append(DialogueTurn(1, (Event("says", "", "Ada", ROBOT, "…"),)))
        return table.take(policy.decide(table.request(), [[intent]]))

    both = Description(names=("cola", "water_bottle"))
    assert decide(Intent("bring", both, recipient=ME)) == "speaks"
    assert policy.options == both.names
    assert decide(Intent("mention", Description(names=("cola",)))) == "hand cola Ada"
    assert decide(Intent("bring", Description(names=(), text="soup"))) == "speaks"
    assert "soup" in table.speech
    decide(Intent("answer", text="Paris."))
    assert table.speech == "Paris."


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Where is the beer?", "The small can with beer is"),
        ("There's no beer left.", "A small correction. The small can with beer is"),
        ("Pass me the silver can.", "the small can (the silver one)"),
        ("Pass me the lager.", "the small can (lager)"),
        ("Pass me the small can.", "hand the small can to"),
    ],
)
def test_it_speaks_of_an_object_in_the_words_that_found_it(table, words, expected):
    table.add("small_can", "can", (-0.3, 0.0), contains="beer", color="silver", aliases=("lager",))
    table.hears(f"Ada>Robot: {words}")
    assert expected in table.speech


def test_which_one_tells_apart_what_the_names_do_not(table):
    table.scene = table.scene.without("red_glass", "blue_glass")
    table.add("glass_one", "glass", (-0.3, 0.0), color="red")
    table.add("glass_two", "glass", (-0.3, 0.1), color="blue")
    table.hears("Ada>Robot: Pass me the glass.")
    assert "glass one (the red one) or glass two (the blue one)" in table.speech
    table.change("glass_one", color=None, contains="milk", level=0.5)
    table.change("glass_two", color=None, contains="tea", level=0.5)
    table.hears("Ada>Robot: Pass me the glass.")
    assert "glass one with milk or glass two with tea" in table.speech


def test_a_doubtful_request_gets_a_question_only_if_it_was_to_the_robot(table):
    assert table.hears("Ada>Ben: Could you bring the cola to the party?") == "silent"
    assert table.hears("Ada>Robot: Could you bring the cola to the party?") == "speaks"
    assert "Shall I bring the cola?" in table.speech


def test_a_reactive_robot_leaves_overheard_talk_alone_but_follows_its_topic(table):
    table.initiative = "reactive"
    assert table.hears("Ada>Ben: There is no cola.") == "silent"
    assert table.hears("Ada>Ben: Pass the salt.") == "silent"
    assert table.hears("Ada>Robot: Give it to me.") == "hand salt_shaker Ada"


def test_only_a_proactive_robot_offers_on_a_need(table):
    assert table.notices("strains", "Ada", "apple") == "silent"
    table.initiative = "proactive"
    assert table.notices("strains", "Ada", "apple") == "speaks"
    assert table.notices("strains", "Zoë", "cola") == "speaks"
    assert table.hears("Ada>Robot: Yes.") == "hand apple Ada"
    assert table.hears("Zoë>Robot: Yes.") == "hand cola Zoë"


def test_of_several_things_it_says_which_it_must_leave_in_a_hand(table):
    table.change("blue_glass", held_by="Zoë")
    assert table.hears("Ada>Robot: Put both glasses on the tray.") == "put red_glass tray"
    assert table.speech.startswith("Zoë is holding the blue glass")
