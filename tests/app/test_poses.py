import itertools
import json
import subprocess
import sys

import numpy as np
import pytest

from lami_bt.app.reporting import SAMPLES_PER_MOVE
from lami_bt.planning.conversation import Call
from lami_bt.scene.snapshot import object_from, person_from


@pytest.fixture
def rig(rig):
    rig.session.report_poses()
    return rig


def test_one_line_is_enough_to_rebuild_the_scene(rig):
    rig.session.tick(lambda: None)
    (line,) = json.loads(json.dumps(rig.recorded("poses")))
    scene = rig.room.scene
    assert {n: object_from(n, entry) for n, entry in line["objects"].items()} == scene.objects
    felix = person_from("Felix", line["persons"]["Felix"])
    assert np.allclose(felix.hands, scene.persons["Felix"].hands, atol=1e-4)
    assert np.allclose(line["arms"]["left"]["joints"], rig.robot.arms.joints()["left"], atol=1e-4)
    assert line["head_deg"]["left_ear"] == 90


def test_nothing_is_sent_while_nothing_changes(rig):
    for _ in range(20):
        rig.session.tick(lambda: None)
    assert len(rig.recorded("poses")) == 1
    assert not rig.recorded("path")


def test_lines_are_paced_and_share_what_has_not_changed(rig):
    rig.room.holds("Daniel", "the_salt_shaker")
    rig.tick(seconds=4)
    lines = rig.recorded("poses")
    assert min(b["t"] - a["t"] for a, b in itertools.pairwise(lines)) > 0.039
    assert lines[-1]["objects"]["the_salt_shaker"]["held_by"] == "Daniel"
    assert lines[0]["objects"]["the_glass"] is lines[-1]["objects"]["the_glass"]


def test_the_path_shrinks_as_it_is_played_and_ends_empty(rig):
    arguments = {"object_name": "the_cola_bottle", "person_name": "Felix"}
    rig.script.reply(Call("move_object_to_person", arguments))
    rig.hears("Felix -> Robot: The cola, please.")
    rig.tick_until(lambda: rig.recorded("result") and rig.session.idle)
    paths = [line["moves"] for line in rig.recorded("path")]
    counts = [len(moves) for moves in paths]
    assert counts[0] >= 3 and counts[-1] == 0 and counts == sorted(counts, reverse=True)
    assert all(len(move["joints"]) <= SAMPLES_PER_MOVE for move in paths[0])
    last = paths[0][-1]
    assert np.allclose(last["joints"][-1], rig.robot.arms.joints()[last["arm"]], atol=2e-3)


def test_the_trees_process_needs_no_viser():
    code = "from lami_bt.console.view3d import edits\n"
    code += "import sys; sys.exit('viser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
