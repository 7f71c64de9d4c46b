"""Scenes with interruptions, played with `rules`."""

from pathlib import Path

import pytest

from lami_bt.planning.rules.policy import RulesPlanner
from lami_bt.scenario.player import Player
from lami_bt.scenario.scenario import load_scenario
from lami_bt.testing import Rig

SALT = ("the_salt", "Felix")
ENDINGS = {  # who got what, what the robot still holds, and something that it said
    "bottle_kept": ([("the_apple", "Ada")], [], "I'm still holding the cola bottle."),
    "bystander_says_wait": ([("the_dowels", "Ada")], [], "Shall I go on?"),
    "chat_says_instead": ([SALT], [], ""),
    "chat_says_never_mind": ([], ["the_salt"], "Shall I go on?"),
    "correction": ([("the_blue_screwdriver", "Ada")], [], ""),
    "job_lost": ([SALT], [], ""),
    "request_lost": ([SALT, ("the_cola", "Daniel")], [], ""),
    "two_askers": ([SALT], [], ""),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_the_scene_ends_as_its_people_would_expect(phrases, name):
    scenario = load_scenario(Path(__file__).with_name("scenes") / f"{name}.yaml")
    with Rig(scenario.scene, RulesPlanner(phrases)) as rig:
        player = Player(scenario, rig.session)
        while not player.done:
            player.step()
            rig.tick()
        given = [(d.object, d.target) for d in rig.room.effects if d.kind == "hands_over"]
        assert player.passed and (given, rig.robot.arms.gripped) == ENDINGS[name][:2]
        assert any(ENDINGS[name][2] in line["text"] for line in rig.recorded("speech"))


@pytest.mark.parametrize(
    ("words", "given"),
    [
        ("Don't give me the cola.", []),
        ("I'm good, thanks.", []),
        ("The salt, not the cola.", [("the_salt_shaker", "Felix")]),
        ("Wait, wait, give me the salt instead.", [("the_salt_shaker", "Felix")]),
        ("Give it to Daniel.", [("the_cola_bottle", "Daniel")]),
    ],
)
def test_the_asker_changes_their_mind_in_the_carry(phrases, words, given):
    with Rig(planner=RulesPlanner(phrases)) as rig:
        rig.hears("Felix -> Robot: Pass me the cola.")
        rig.tick_until(lambda: rig.recorded("phase", name="carry"))
        rig.hears(f"Felix -> Robot: {words}")
        rig.settle()
        assert [(d.object, d.target) for d in rig.room.effects if d.kind == "hands_over"] == given
        assert rig.robot.arms.is_home()
