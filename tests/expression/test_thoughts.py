from lami_bt import Object, Scene
from lami_bt.expression.thoughts import call_in_words, plain

SCENE = Scene.of(
    Object.of_kind("the_cola_bottle", "bottle", (0, 0)), Object.of_kind("lego_box", "box", (0.2, 0))
)


def test_a_call_is_put_into_words(phrases):
    arguments = {"person_name": "Ada", "object_name": "lego_box"}
    words = call_in_words("can_person_see_object", arguments, SCENE, phrases)
    assert words == "Can Ada see the lego box?"


def test_a_new_skill_gets_words_from_its_name(phrases):
    words = call_in_words("shake_bottle", {"bottle": "the_cola_bottle"}, SCENE, phrases)
    assert words == "Shake bottle: the cola bottle"


def test_a_call_that_lacks_an_argument_still_gets_words(phrases):
    assert call_in_words("point_at", {}, SCENE, phrases) == "Point at"


def test_a_thought_has_a_limit():
    assert len(plain("a" * 60_000, SCENE)) == 1000


def test_names_in_a_result_get_one_article():
    text = "the_cola_bottle is behind the lego_box; call get_objects."
    assert plain(text, SCENE) == "The cola bottle is behind the lego box; call get_objects."
