import json

import pytest

from lami_bt.app.profile import Profile
from lami_bt.errors import LamiError
from lami_bt.testing import Call

CLIP = "format: 1\ndescription: {}\nkeyframes:\n  lid: [[0, 0], [0.3, 9]]\n"
SKILLS = '''
from py_trees.behaviour import Behaviour
from lami_bt import ARMS, Robot, skill

class Breaks(Behaviour):
    def update(self):
        raise RuntimeError("mid-air")

    def terminate(self, new_status):
        raise RuntimeError("and again")

@skill()
def get_persons(robot: Robot) -> str:
    """Ours."""
    return "Just us."

@skill()
def bad_query(robot: Robot) -> str:
    """Raises."""
    return str(1 / 0)

@skill(uses=ARMS)
def bad_builder(robot: Robot) -> Behaviour:
    """Returns no behaviour."""
    return "done"

@skill(uses=ARMS)
def bad_leaf(robot: Robot) -> Behaviour:
    """Raises in a tick."""
    return Breaks("Breaks")
'''


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


def test_files_add_to_the_built_in_ones_or_replace_their_namesakes(folder):
    files = {
        "animations/wink.yaml": CLIP.format("A wink."),
        "animations/blink.yaml": CLIP.format("Our blink."),
        "animations/._wink.yaml": "left by macOS",
        "prompts/guidance/briefed.md": "Be terse.",
        "prompts/en.yaml": "apology: Oops.\n",
    }
    profile = Profile(folder(files))
    tools = json.dumps(profile.toolbox.schemas)
    assert "A wink." in tools
    assert "Our blink." in tools
    assert "nod" in profile.catalogue.clips
    assert profile.system_prompt.startswith("Be terse.")
    assert profile.form.examples == Profile().form.examples != []
    assert profile.phrases("apology") == "Oops."


def test_replacing_a_file_of_skills_drops_the_examples_that_used_them(folder):
    profile = Profile(folder({"skills/arms.py": ""}), guidance="paper")
    assert "pour_into" not in profile.toolbox.skills
    assert 0 < len(profile.form.examples) < len(Profile(guidance="paper").form.examples)


def test_an_option_wins_over_the_file(folder):
    path = folder({"lami.yaml": "format: 1\nplanner: {guidance: paper, seed: 3}\n"})
    planner = Profile(path, seed=7, guidance=None).settings.planner
    assert (planner.seed, planner.guidance) == (7, "paper")


def test_a_setting_lists_the_tools_on_offer(make_rig):
    rig = make_rig(tools=["get_persons", "speak", "stop"])
    assert "Choose from: get_persons, speak, stop." in rig.call("get_objects").text
    assert not Profile(tools=["speak"]).form.examples


@pytest.mark.parametrize(
    ("name", "reason"),
    [("bad_query", "ZeroDivision"), ("bad_builder", "return a behaviour"), ("bad_leaf", "mid-air")],
)
def test_a_skill_that_raises_fails_its_call_and_the_tree_goes_on(make_rig, folder, name, reason):
    rig = make_rig(profile=folder({"skills/ours.py": SKILLS}))
    outcome = rig.call(name)
    assert not outcome.ok
    assert reason in outcome.text
    assert rig.call("get_persons").text == "Just us."


def test_the_tree_without_reflexes_shows_only_planned_expressions(make_rig, folder):
    rig = make_rig(profile=folder({"lami.yaml": "format: 1\ntree: no_reflexes\n"}))
    rig.script.reply(Call("robot_facial_expression", {"head_motion": "nod"}))
    rig.hears("Felix -> Daniel: Hello.")
    rig.tick(seconds=3)
    assert [line["source"] for line in rig.recorded("expression")] == ["planner"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("lami.yaml", "format: 1\nplanner:\n  modle: x\n", r':3: .*"modle". Did you mean "model"'),
        ("lami.yaml", "format: 1\nplanner:\n  api_key: sk-1\n", r':3: .*Unknown key "api_key"'),
        ("lami.yaml", "format: 2\n", ":1: .*reads format 1"),
        ("lami.yaml", "format: 1\ntree: oak\n", ':2: tree: No tree "oak"'),
        ("lami.yaml", "format: 1\nlanguage: xx\n", ':2: language: No language "xx"'),
        ("lami.yaml", "format: 1\nplanner:\n  tools: [fly]\n", ':3: planner.tools: No tool "fly"'),
        ("skills/a.py", "x = 1\ndef (:\n", ":2: Not valid Python"),
        ("skills/a.py", "x = 1\nimport no_such_thing\n", ":2: ModuleNotFoundError"),
        ("prompts/en.yaml", "events:\n  leaves: '{who} left'\n", ":2: .*No blank .who."),
        ("prompts/guidance/briefed.md", "\n", ": The guidance is empty"),
        (
            "prompts/examples.yaml",
            "format: 1\nheading: x\nexamples:\n- when: y\n  calls:\n  - speak: {words: hi}\n",
            ":6: speak takes person_name, text",
        ),
        ("lami.yaml", "format: 1\nplanner:\n  reply: json\n", ":3: planner.reply: "),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(folder, name, text, message):
    with pytest.raises(LamiError, match=name + message):
        Profile(folder({name: text}))
