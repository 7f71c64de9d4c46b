"""The sentences are taken from the phrases, so that their wording is free."""

import re

import pytest

from lami_bt import Object, Person, Scene
from lami_bt.app.profile import Profile
from lami_bt.planning.brief import Brief
from lami_bt.scene.events import Event, Referent
from lami_bt.scene.scene import ROBOT
from lami_bt.testing.rig import default_scene

BOX = Object.of_kind("lego_box", "box", (0.25, 0.23), size=(0.05, 0.2, 0.3))  # hides the salt
KNIFE = Object.of_kind("the_knife", "knife", (0.3, -0.05))


def brief(rig, words, to="Daniel", speaker="Felix", earlier=()):
    return Brief(rig.robot).write([Event("says", words, speaker, to, words)], earlier)


@pytest.fixture
def says(phrases):
    return lambda key, **values: phrases(f"brief.{key}", **{"object": phrases("brief.it")} | values)


def test_it_says_what_is_there_what_was_named_and_what_hinders_the_listener(rig, says):
    rig.room.holds("Felix", "the_glass")
    rig.settle()
    text = brief(rig, "Pass the cola.")
    assert text.startswith(says("heading")) and "the_glass (held by Felix)" in text
    assert says("named", objects="the_cola_bottle") in text
    assert says("far", person="Daniel") in text


def test_a_listener_who_can_help(rig, says):
    assert says("able", person="Daniel") in brief(rig, "Pass the salt.")


def test_a_speaker_who_has_it_at_hand(rig, says):
    text = brief(rig, "Pass the salt.", to="Felix", speaker="Daniel")
    assert says("at_hand", person="Daniel") in text


def test_what_hides_a_thing_is_named(make_rig, says):
    rig = make_rig(default_scene().with_(BOX))
    assert says("hidden", person="Daniel", occluder="lego_box") in brief(rig, "Pass the salt.")
    asked = brief(rig, "Where is the salt?", to=ROBOT, speaker="Daniel")
    assert says("behind", object="lego_box") in asked


def test_a_busy_listener_and_a_busy_receiver(make_rig, says):
    rig = make_rig(default_scene().with_(KNIFE))
    rig.room.holds("Daniel", "the_knife")
    rig.room.holds("Daniel", "the_glass")
    rig.settle()
    assert says("occupied", person="Daniel") in brief(rig, "Pass the salt.")
    assert says("busy", person="Daniel") in brief(rig, "Give Daniel the salt.", to=ROBOT)
    assert "Daniel" not in brief(rig, "Give me the salt.", to=ROBOT).partition("\n")[2]


def test_of_all_listeners_the_least_hindered_counts(make_rig, says):
    rig = make_rig(default_scene().with_(Person("Ada", (-0.65, 0.3))))
    assert says("able", person="Ada") in brief(rig, "Pass the cola.", to="All")
    assert says("able", person="Daniel") in brief(rig, "Pass the salt.", to="All")


def test_of_two_named_things_the_one_out_of_reach_is_told(rig, says):
    text = brief(rig, "Pour the cola into the glass.")
    assert says("far", person="Daniel", object="the_cola_bottle") in text


def test_a_word_that_fits_several_unless_it_is_the_speakers_own(make_rig, says):
    cups = [
        Object.of_kind(f"{name}_cup", "glass", (x, 0.1)) for name, x in [("red", 0), ("tin", 0.2)]
    ]
    rig = make_rig(default_scene().with_(*cups))
    several = says("several", words="cup", objects="red_cup, tin_cup")
    assert several in brief(rig, "Fill the cup.", to=ROBOT)
    rig.room.holds("Felix", "red_cup")
    rig.settle()
    assert several not in brief(rig, "Fill my cup.", to=ROBOT)
    assert several in brief(rig, "Fill Daniel's cup.", to=ROBOT)


def test_a_third_person_is_named_with_the_thing(make_rig, says):
    rig = make_rig(default_scene().with_(Person("Ada", (-0.6, 0.4))))
    text = brief(rig, "Daniel, can Ada have the salt?")
    assert says("named", objects="the_salt_shaker; Ada") in text


def test_a_doubtful_word(rig, says):
    doubtful = says("doubtful", words="shakr", objects="the_salt_shaker")
    assert doubtful in brief(rig, "Pass the shakr.", to=ROBOT)


@pytest.mark.parametrize("words", ["Nice day.", "Pass the vinegar bottle."])
def test_with_nothing_named_it_tells_the_listeners_situation(rig, says, words):
    text = brief(rig, words)
    assert says("none_named") in text and "Daniel cannot reach the_cola_bottle" in text


@pytest.mark.parametrize(
    ("words", "refers"),
    [
        ("Yes, please.", True),
        ("Send it my way.", True),
        ("Pass the sandwich.", False),
        ("Give me scissors.", False),
    ],
)
def test_a_sentence_without_a_noun_refers_to_the_line_before(rig, says, words, refers):
    text = brief(rig, words, to=ROBOT, earlier=["Where is the salt?"])
    assert (says("named_before", objects="the_salt_shaker")[:-1] in text) == refers


def test_yes_refers_to_what_the_robot_offered(rig, says):
    earlier = ["The cola is too sweet.", "Would you like the salt?"]
    text = brief(rig, "Yes please.", to=ROBOT, earlier=earlier)
    assert says("named_before", objects="the_salt_shaker")[:-1] in text


def test_in_another_language_it_never_says_that_nothing_was_named(rig, says):
    event = Event("says", "", "Felix", ROBOT, "Okay, gib mir das Salz.")
    text = Brief(rig.robot, english=False).write([event], ["Gib mir die Cola."])
    assert says("none_named") not in text and "Named" not in text


def test_a_speaker_who_is_not_in_the_scene_and_an_empty_table(rig, make_rig, says):
    assert says("far", person="Daniel") in brief(rig, "Pass the cola.", speaker="Zoe")
    bare = make_rig(Scene.of(Person("Felix", (0, -0.8))))
    assert brief(bare, "Pass the cola.", to="All").startswith(says("heading"))


def test_german_talk_gets_the_facts_too(make_rig):
    rig = make_rig(profile=Profile(overrides={"language": "de"}))
    far = rig.robot.phrases("brief.far", person="Daniel", object=rig.robot.phrases("brief.it"))
    assert far in brief(rig, "Gib mir bitte die Cola.")
    text = brief(rig, "Gib mir bitte das Salz.", to="Felix", speaker="Daniel")
    assert rig.robot.phrases("facts.cannot_reach", person="Felix", objects="")[:-1] in text
    assert "the_salt_shaker" in text


def test_with_a_hundred_objects_it_stays_short_and_has_what_was_mentioned(make_rig, says):
    spots = [(-0.36 + 0.08 * (i % 10), -0.45 + 0.1 * (i // 10)) for i in range(100)]
    things = [Object.of_kind(f"shaker_{i}", "shaker", at) for i, at in enumerate(spots[:98])]
    things.append(Object.of_kind("the_lime", "fruit", spots[98]))
    things.append(Object.of_kind("the_tin", "can", spots[99], contains="tonic"))
    rig = make_rig(Scene.of(Person("Ada", (0, -0.8)), Person("Ben", (0.65, 0)), *things))
    text = brief(rig, "Any limes next to the shaker?", "Ben", "Ada", earlier=["I like tonic."])
    assert "the_lime" in text
    assert "the_tin" in text
    assert says("more", count=90) in text
    assert len(text) < 1200


CANS = [Object.of_kind(f"{c}_can", "can", (0.1, 0.15 * n)) for n, c in enumerate(("red", "blue"))]


@pytest.mark.parametrize(
    ("words", "pointed", "named", "several"),
    [
        ("Give me that one.", ["blue_can"], ["blue_can"], False),
        ("Give me the can.", ["blue_can"], ["blue_can"], False),
        ("Give me the red can.", ["blue_can"], ["red_can"], False),
        ("Give me that one.", ["blue_can", "red_can"], [], False),
        ("Give me the can.", [], [], False),
        ("Give me the cans.", [], ["red_can", "blue_can"], True),
        ("Give me every can.", ["blue_can"], ["red_can", "blue_can"], True),
        ("Clear the table.", [], ["red_can", "blue_can"], True),
        ("Give everything but the red can to me.", [], ["blue_can"], True),
    ],
)
def test_a_gesture_or_a_plural_settles_which_are_meant(
    make_rig, says, words, pointed, named, several
):
    rig = make_rig(Scene.of(Person("Felix", (0, -0.8)), *CANS))
    rig.tick()
    gestures = (Referent(tuple(pointed)),) * bool(pointed)
    event = Event("says", words, "Felix", ROBOT, words, pointed=gestures)
    text = Brief(rig.robot).write([event], [])
    told = next((row for row in text.split("\n") if row.startswith("Named")), "")
    assert re.findall(r"(\w+_can)(?: \([^)]*\))?", told) == named
    assert (says("several_meant") in text) == several
