import pytest

from lami_bt import LamiError, skill
from lami_bt.files.folders import builtin
from lami_bt.phrases import Phrases
from lami_bt.planning.rules import RulesPlanner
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
    scene = builtin("scenarios") / "asked_directly.yaml"
    with Rig(scene, RulesPlanner(Phrases.english()), folder) as rig:
        person, thing = next(iter(rig.room.scene.persons)), next(iter(rig.room.scene.objects))
        rig.hears(f"{person} -> Robot: Hand me {thing.replace('_', ' ')}.")
        rig.settle()
        assert rig.room.scene.objects[thing].held_by == person
        return [(line["name"], *line["arguments"]) for line in rig.recorded("call", uses="arms")]


def test_the_policy_calls_whichever_skill_declares_the_role(tmp_path):
    source = SKILL.format(role=', role="hand_over"', name="give", thing="what", person="whom")
    assert arm_calls(tmp_path, "giving.py", source) == [("give", "what", "whom")]


@pytest.mark.parametrize("file", ["arms.py", "mine.py"])
def test_a_skill_that_replaces_a_built_in_one_has_its_role(tmp_path, file):
    names = {"name": "hand_object_over_to_person", "thing": "object_name", "person": "person_name"}
    assert arm_calls(tmp_path, file, SKILL.format(role="", **names)) == [(*names.values(),)]


def test_an_unknown_role_is_refused():
    with pytest.raises(LamiError, match=r'No role "handover"\. Choose from: hand_over, '):
        skill(role="handover")
