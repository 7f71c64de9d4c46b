import pytest

from lami_bt import LamiError, skill
from lami_bt.testing import Rig

HEAD = "from lami_bt import *\n\n"
SKILL = '''
@skill(uses=ARMS{role})
def {name}(robot: Robot, {thing}: ObjectName, {person}: PersonName) -> Behaviour:
    """Give it to them."""
    return perform(robot, Pick({thing}), Offer(to={person}))
'''


def arm_calls(folder, file, source):
    (folder / "skills").mkdir()
    (folder / "skills" / file).write_text(HEAD + source)
    scene = "asked_directly"
    with Rig(scene, "rules", str(folder)) as rig:
        person, thing = next(iter(rig.room.scene.persons)), next(iter(rig.room.scene.objects))
        rig.hears(f"{person} -> Robot: Hand me {thing.replace('_', ' ')}.")
        rig.settle()
        assert rig.room.scene.objects[thing].held_by == person
        return [(line["name"], *line["arguments"]) for line in rig.recorded("call", uses="arms")]


def test_the_policy_calls_whichever_skill_declares_the_role(tmp_path):
    source = SKILL.format(role=', role="hand_over"', name="give", thing="what", person="whom")
    assert arm_calls(tmp_path, "giving.py", source) == [("give", "what", "whom")]


@pytest.mark.parametrize("file", ["arms.py", "mine.py"])
@pytest.mark.parametrize(("thing", "person"), [("object_name", "person_name"), ("what", "whom")])
def test_a_skill_that_replaces_a_built_in_one_has_its_role(tmp_path, file, thing, person):
    names = {"name": "hand_object_over_to_person", "thing": thing, "person": person}
    assert arm_calls(tmp_path, file, SKILL.format(role="", **names)) == [(*names.values(),)]


def test_an_unknown_role_is_refused():
    with pytest.raises(LamiError, match=r'No role "handover"\. Choose from: hand_over, '):
        skill(role="handover")


def test_a_role_stays_with_the_skill_that_is_on_offer(tmp_path):
    (tmp_path / "lami.yaml").write_text(
        "planner: {tools: [hand_object_over_to_person, speak, stop]}"
    )
    source = SKILL.format(role=', role="hand_over"', name="give", thing="what", person="whom")
    assert arm_calls(tmp_path, "giving.py", source)[0][0] == "hand_object_over_to_person"


def test_a_skill_that_does_not_fit_its_role_is_refused(tmp_path):
    source = SKILL.format(role=', role="point"', name="show", thing="what", person="whom")
    with pytest.raises(LamiError, match=r'showing\.py:\d+: .*The role "point" fills 1 of'):
        arm_calls(tmp_path, "showing.py", source)
