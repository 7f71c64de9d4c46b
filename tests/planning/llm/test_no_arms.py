"""What a chat model is told, and may do, when the robot has no arms."""

import json
import re

import pytest

from lami_bt.app.profile import Profile
from lami_bt.planning.skills import ARMS
from lami_bt.testing import Answer

FILES = {"lami.yaml": "robot: {arms: {}}"}
REQUEST = "Felix -> Robot: Hand me the salt."
ARM_TOOLS = [name for name, skill in Profile().skills.items() if skill.uses is ARMS]
SAYS = {"speak": {"person_name": "Felix", "text": "Daniel can reach it."}}


@pytest.mark.parametrize("guidance", ["briefed", "paper"])
@pytest.mark.parametrize("reply", ["tools", "schema"])
def test_nothing_that_it_is_shown_suggests_a_motion(at_table, guidance, reply):
    answer = Answer([*SAYS.items(), ("stop", {})])
    if reply == "schema":
        answer = Answer(text=json.dumps({"case": "other", "calls": [SAYS]}))
    rig, server = at_table([answer], REQUEST, files=FILES, guidance=guidance, reply=reply)
    shown = json.dumps(server.requests[0])
    assert "no arms" in shown and rig.recorded("speech", text="Daniel can reach it.")
    motions = [*ARM_TOOLS, "can_robot_reach", "Shall I", "I'll", "Would you like", "with two arms"]
    assert not re.findall("|".join(motions), shown)
    if guidance == "briefed":
        assert "Within reach of Daniel: the_salt_shaker." in shown
        assert ('"asks for a pour"' in shown) == (reply == "schema")


def test_a_promise_is_not_spoken_when_the_arm_call_behind_it_cannot_run(at_table):
    promise = Answer(
        [
            ("speak", {"person_name": "Felix", "text": "Here it comes."}),
            ("hand_object_over_to_person", {"object_name": "salt", "person_name": "Felix"}),
        ]
    )
    rig, _ = at_table([promise, Answer([*SAYS.items(), ("stop", {})])], REQUEST, files=FILES)
    assert [line["text"] for line in rig.recorded("speech", state="start")] == [
        "Daniel can reach it."
    ]
