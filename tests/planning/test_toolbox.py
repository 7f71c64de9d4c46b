from typing import Literal

import pytest

from lami_bt import LamiError, Object, ObjectName, Person, Robot, Scene, skill
from lami_bt.app.profile import Profile
from lami_bt.planning.toolbox import Toolbox
from lami_bt.testing import Call

SCENE = Scene.of(
    Person("Daniel", (0.65, 0.15)),
    Object.of_kind("lego_box", "box", (0, 0), aliases=("bricks",)),
    Object.of_kind("the_cola_zero_bottle", "bottle", (0.2, 0)),
)


@pytest.fixture(scope="module")
def profile():
    return Profile()


def bound(profile, name, **arguments):
    return profile.toolbox.bind(Call(name, arguments), SCENE)


def test_the_schema_comes_from_the_signature_and_the_docstring(profile):
    @skill()
    def weigh(robot: Robot, thing: ObjectName, unit: Literal["g", "kg"] = "g") -> str:
        """Weigh something.

        Args:
            unit: What to
                answer in.
        """

    function = Toolbox([weigh], profile.catalogue, profile.phrases).schemas[0]["function"]
    assert (function["name"], function["description"]) == ("weigh", "Weigh something.")
    assert function["parameters"]["required"] == ["thing"]
    assert function["parameters"]["properties"] == {
        "thing": {"type": "string", "description": "The name of an object in the scene."},
        "unit": {"type": "string", "enum": ["g", "kg"], "description": "What to answer in."},
    }


def test_a_skill_needs_a_docstring_and_types():
    with pytest.raises(LamiError, match="docstring"):
        skill()(lambda robot: "")

    def untyped(robot, thing):
        """Text."""

    with pytest.raises(LamiError, match="type for thing"):
        skill()(untyped)


def test_one_clear_match_is_accepted(profile):
    assert bound(profile, "is_person_busy", person_name="daniel").arguments == {
        "person_name": "Daniel"
    }
    for name in ("the_lego_box", "Lego Box", "the bricks"):
        moved = bound(profile, "move_object_to_person", object_name=name, person_name="Daniel")
        assert moved.arguments["object_name"] == "lego_box"


@pytest.mark.parametrize("name", ["the_cola_bottle", "cola", "lego_bag"])
def test_a_guess_never_moves_an_arm(profile, name):
    with pytest.raises(LamiError, match="lego_box, the_cola_zero_bottle"):
        bound(profile, "move_object_to_person", object_name=name, person_name="Daniel")


@pytest.mark.parametrize("name", ["lego_boxes", "legobox", "Le go box", "the brick"])
def test_a_plural_or_a_split_name_is_the_object(profile, name):
    call = bound(profile, "move_object_to_person", object_name=name, person_name="Daniel")
    assert call.arguments["object_name"] == "lego_box"


@pytest.mark.parametrize("name", ["logo_box", "red lego box", "box", "briks"])
def test_a_similar_name_is_to_be_asked_back(profile, name):
    with pytest.raises(LamiError, match=r"It may be lego_box\. Ask the person"):
        bound(profile, "move_object_to_person", object_name=name, person_name="Daniel")


def test_a_tool_name_that_fits_two_is_refused(profile):
    with pytest.raises(LamiError, match="more than one tool"):
        bound(profile, "move_object")


@pytest.mark.parametrize("nothing", [None, "null", "None", "", []])
def test_words_for_nothing_mean_no_clip(profile, nothing):
    call = bound(
        profile, "robot_facial_expression", head_motion=nothing, ears_lid_motion=["deny", "blink"]
    )
    assert call.arguments == {
        "head_motion": None,
        "ears_lid_motion": "deny, blink",
        "gazed_target": None,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"person_name": "All"}, "text: This is missing"),
        ({"person_name": "All", "text": "Hi", "volume": 3}, "volume: No such argument"),
        ({"person_name": "All", "text": {"a": 1}}, "text: Expected a valid string"),
        ({"person_name": "All", "text": "la" * 900}, "at most 1000"),
    ],
)
def test_bad_arguments_say_what_the_tool_takes(profile, arguments, message):
    with pytest.raises(LamiError, match=f"{message}.* speak takes person_name, text"):
        bound(profile, "speak", **arguments)


def test_cut_off_arguments_never_run(profile):
    with pytest.raises(LamiError, match="cut off"):
        profile.toolbox.bind(Call("get_objects", problem="The arguments were cut off."), SCENE)
