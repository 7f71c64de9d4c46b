"""`lami robot` and `lami check` as a user runs them, with every device emulated."""

import math

import pytest
import soundfile

from emulators.acoustics import Acoustics, Line
from emulators.lab import SEATS, Lab
from lami_bt.hardware.head.servos import STEP_DEG


@pytest.fixture
def lab(tmp_path, monkeypatch):
    with Lab(tmp_path / "lab") as emulated:
        for name, value in emulated.card.environment.items():
            monkeypatch.setenv(name, value)
        yield emulated


def test_sound_and_frames_go_in_and_the_bottle_speech_and_servo_packets_come_out(lab, lami, record):
    checked = lami("check", "--profile", "lab")
    assert checked.returncode == 0 and "unknown_object_1" in checked.stdout
    assert not lab.bus.goals and not lab.card.played().any()

    done = lami("robot", "--profile", "lab", "--arms", "simulated", "--record", "run.jsonl")
    assert done.returncode == 0, done.stdout + done.stderr
    lines = record()
    (heard,) = (line for line in lines if line.get("kind") == "says")
    assert (heard["speaker"], heard["addressee"]) == ("Felix", "Daniel")
    listening = next(x for x in lines if x["type"] == "expression" and x["gaze"] == "Felix")
    assert listening["t"] < heard["t"] - 1
    scene = [line for line in lines if line["type"] == "scene"][-1]
    *at, z = scene["objects"]["the_fanta_bottle"]["at"]
    assert math.dist(at, SEATS["Felix"]) < 0.7 and z < 0.01  # In the frames, Felix never reaches.
    assert (abs(lab.card.played()) > 0.05).sum() > lab.card.rate_hz
    pans = [goal.present_steps * STEP_DEG - 180 for goal in lab.bus.goals if goal.id == 1]
    assert min(pans) < -45 and abs(pans[-1]) < 2
    assert not any(servo.torque for servo in lab.bus.servos.values())


def test_a_laptop_talks_at_the_simulated_table_and_a_head_works_with_no_arms(lab, lami, record):
    lab.devices["voice"] = {"engine": "espeak-ng", "speed": 2}
    question = Line(1, "Felix", "Robot, where is the lego box?", 1)
    soundfile.write(lab.folder / "talk.wav", Acoustics(SEATS).record([question]), 16000)
    lab.write("camera", "objects", "head")
    done = lami("robot", "occluded_bottle", "--profile", "lab")
    assert done.returncode == 0 and "Ready: microphone, voice." in done.stdout
    assert "Felix → Robot" in done.stdout and lab.card.played().any()

    lab.write("camera", "objects", "microphone", "voice")
    request = "Felix -> Robot: Hand me the cola.\n"
    done = lami(
        "robot", "--profile", "lab", "--arms", "none", "--record", "run.jsonl", stdin=request
    )
    assert done.returncode == 0 and lab.bus.goals
    assert {"speech", "motion"} & {line["type"] for line in record()} == {"speech"}


def test_a_device_that_is_not_there_stops_the_start_and_fails_the_check(lami, tmp_path):
    (tmp_path / "lami.yaml").write_text(f"devices: {{head: {{port: {tmp_path}/none}}}}")
    started, checked = lami("robot", "--profile", "."), lami("check", "--profile", ".")
    assert (started.returncode, checked.returncode) == (2, 1)
    assert "Plug the adapter in" in started.stderr and "Plug the adapter in" in checked.stdout


def test_a_profiles_own_planner_moves_the_real_head(lab, lami):
    lab.write("camera", "objects", "microphone", "voice")
    (lab.folder / "planners").mkdir()
    (lab.folder / "planners/nodder.py").write_text(
        "from lami_bt import Call, planner\n"
        "@planner\n"
        "def nodder(request):\n"
        "    yield Call('robot_facial_expression', {'head_motion': 'nod'})\n"
        "    yield Call('stop', {'reason': 'I have nodded.'})\n"
    )
    done = lami("robot", "--profile", "lab", "--planner", "nodder", stdin="Felix -> Robot: Hi.\n")
    assert done.returncode == 0 and "I have nodded." in done.stdout and lab.bus.goals
