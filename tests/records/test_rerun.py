import csv
import json
import socket
from pathlib import Path
from random import Random

import pytest

from benchmarks.soak import SCENE, Audit, Table, soak
from lami_bt.app.profile import Profile
from lami_bt.files.folders import builtin
from lami_bt.planning.conversation import Call
from lami_bt.planning.protocol import End
from lami_bt.records.reading import read_runs
from lami_bt.records.recording import open_recording
from lami_bt.records.rerun import differences, perform, profile_for

STORED = Path(__file__).parent / "stored"
COLA = {"object_name": "the_cola_bottle", "person_name": "Felix"}
HAND_OVER = Call("hand_object_over_to_person", COLA)


@pytest.fixture
def recorded_rig(make_rig, tmp_path):
    def make(scene=None, *, staged=True, **settings):
        rig = make_rig(scene, profile=(profile := Profile(**settings)))
        recording = open_recording(profile, tmp_path / "run.jsonl", pytest.fail, by_default=False)
        rig.session.staged = staged
        recording.read(rig.lines[0])
        recording.describe(rig.session)
        rig.robot.stream.subscribe(recording.read)
        rig.tick()
        return rig

    return make


def rerun(path):
    """Per turn, what differs."""
    runs = read_runs(path, pytest.fail)
    return [
        list(differences(*pair)) for run in runs for pair in perform(run, profile_for(run, None))
    ]


def test_a_real_models_run_has_the_same_outcome_with_no_network(monkeypatch):
    for run in read_runs(STORED / "smollm2.jsonl", pytest.fail):
        assert "SmolLM2" in run.start["model"] and all(line["raw"] for line in run.of("reply"))
    monkeypatch.setattr(socket, "socket", pytest.fail)
    assert rerun(STORED / "smollm2.jsonl") == [[], [], []]


def test_a_record_of_the_first_release_is_shown_and_exported_whole(lami):
    path = STORED / "first_release.jsonl"
    shown, table = lami("replay", path), lami("export", path, "--events")
    assert "lego box" in shown.stdout and not shown.stderr + table.stderr
    lines = [json.loads(row) for row in path.read_text().splitlines()]
    assert len(table.stdout.splitlines()) == 1 + sum(line["type"] != "tree" for line in lines)
    assert '"act"' in lami("export", path).stdout
    assert "earlier release" in lami("replay", path, "--rerun").stderr


def test_a_changed_skill_is_reported_where_it_matters(lami, tmp_path):
    lami("run", "asked_directly", "--fast", "--record", "run.jsonl")
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills" / "own.py").write_text(
        "from lami_bt import *\n"
        "@skill(uses=ARMS)\n"
        "def put_object_on_object(robot, object_name: ObjectName, target_name: PlaceName):\n"
        "    'Only lifts it.'\n"
        "    return perform(robot, Pick(object_name), PutBack())\n"
    )
    done = lami("replay", "run.jsonl", "--rerun", "--profile", ".")
    assert done.returncode == 1 and "same    turn 1" in done.stdout
    assert "DIFFERS turn 2" in done.stdout and "the_empty_can, at: then" in done.stdout


def test_the_operators_cue_approval_halt_and_a_cut_off_reply_are_played_again(
    recorded_rig, tmp_path
):
    rig = recorded_rig(approve=True)
    rig.script.reply(HAND_OVER)
    rig.session.cue()
    rig.tick(seconds=2)
    rig.session.context.approvals.decide(rig.recorded("approval")[0]["id"], accept=True)
    rig.tick_until(lambda: rig.recorded("phase", name="carry"))
    rig.robot.arms.halt()
    rig.tick(seconds=20)
    rig.robot.arms.put_down()
    rig.settle()
    rig.script.reply(End(error="No."))
    rig.hears("Felix -> Robot: Hello.")
    rig.settle()
    assert [line["interrupted"] for line in rig.recorded("turn", state="end")] == [True, False]
    assert rerun(tmp_path / "run.jsonl") == [[], []]


def test_people_who_halt_and_take_things_at_random_are_played_again(recorded_rig, tmp_path):
    rig, random = recorded_rig(SCENE, guard=False), Random(0)
    table = Table(rig.session, Audit(), random)
    for _ in range(12):
        names = {
            "object_name": random.choice([*SCENE.objects]),
            "person_name": random.choice([*SCENE.persons]),
        }
        rig.script.reply(Call("move_object_to_person", names), Call("stop"))
    rig.tick_until(lambda: table.step(talking=True) or rig.robot.clock.now > 100)
    rig.tick_until(lambda: table.step(talking=False) or rig.session.idle)
    assert rig.recorded("halt") and rig.recorded("action")
    assert rerun(tmp_path / "run.jsonl") == [[]] * len(rig.recorded("summary"))


def test_a_cameras_run_is_played_in_the_room_as_it_was_seen(recorded_rig, tmp_path):
    rig = recorded_rig(staged=False)
    for at in ((-0.1, 0.1), (0.38, 0.58), (0.0, 0.3)):
        rig.room.moves("the_cola_bottle", at)
        rig.settle()
        rig.script.reply(Call("check_hindering_reasons", COLA | {"person_name": "Daniel"}))
        rig.script.reply(*[HAND_OVER] * (at[0] == 0), Call("stop"))
        rig.hears("Felix -> Robot: The cola.")
        rig.settle()
    assert len({line["text"] for line in rig.recorded("result", uses="query")}) > 1
    assert rerun(tmp_path / "run.jsonl") == [[], [], []]


def test_a_short_soak_loses_nothing():
    (first, last), counts = soak(2, 60, seed=1)
    assert counts["turns"] > 5 and not (counts["faults"] or counts["lost"] or counts["malformed"])
    assert (first.nodes, first.clients) == (last.nodes, last.clients)


def test_talk_during_an_action_hides_no_difference_and_takes_no_verdict(lami, tmp_path):
    scene = (builtin("scenarios") / "occluded_bottle.yaml").read_text()
    remark = '  - {say: "Daniel -> Felix: Nice weather.", during: reach}\n'
    (tmp_path / "a.yaml").write_text(scene + remark)
    lami("run", "a.yaml", "--fast", "--record", "run.jsonl", "--participant", "felix=7")
    rows = csv.DictReader(lami("export", "run.jsonl").stdout.splitlines())
    assert [(row["participant"], row["passed"]) for row in rows] == [("7", "TRUE"), ("", "")]
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills" / "own.py").write_text(
        "from lami_bt import *\n"
        "@skill(uses=ARMS)\n"
        "def hand_object_over_to_person(robot, object_name: ObjectName, person_name: PersonName):\n"
        "    'Only lifts it.'\n"
        "    return perform(robot, Pick(object_name), PutBack())\n"
    )
    assert "DIFFERS turn 1" in lami("replay", "run.jsonl", "--rerun", "--profile", ".").stdout


@pytest.mark.parametrize("staged", [True, False])
def test_gestures_and_needs_are_run_again(recorded_rig, tmp_path, staged):
    """A camera's record has no `action` lines, so the people act here without them."""
    rig = recorded_rig(staged=staged, initiative="proactive")
    rig.session.report_poses()
    act = rig.room.act if staged else lambda verb, *rest: getattr(rig.room, verb)(*rest)
    there = {"object_name": "the_salt_shaker", "person_name": "Felix"}
    rig.script.reply(Call("speak", {"person_name": "Felix", "text": "The cola?"}), Call("stop"))
    rig.script.reply(Call("put_object_where_person_points", there), Call("stop"))
    act("strains", "Felix", "the_cola_bottle")
    rig.settle()
    act("points", "Felix", (-0.1, -0.3))
    rig.hears("Felix -> Robot: Put the salt there.")
    rig.settle()
    assert rig.recorded("result", name="put_object_where_person_points", ok=True)
    assert rerun(tmp_path / "run.jsonl") == [[], []]
