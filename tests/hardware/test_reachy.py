"""Reachy Mini's driver against the emulated daemon. `ReachyDrive` gets its time from the test."""

import math
import threading
from contextlib import closing
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emulators.reachy_daemon import EmulatedDaemon
from lami_bt.app.devices import DeviceSession, Fitted
from lami_bt.app.profile import Profile
from lami_bt.errors import LamiError
from lami_bt.expression.head import HeadSettings
from lami_bt.hardware.head import reachy
from lami_bt.hardware.head.reachy import JOINTS, ReachyDrive, ReachyHead, angles_of, pose_of
from lami_bt.hardware.head.reachy_daemon import Daemon
from lami_bt.hardware.head.sounds import SoundDirection, SpeakerFinder
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning.wizard import WizardPlanner
from lami_bt.scene.events import SOMEBODY, Utterance
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

REST = {name: joint.rest for name, joint in JOINTS.items()}
TABLE = Scene.of(Person("Ada", (0.0, -0.8)), Person("Ben", (0.65, 0.15)), Person("Cem", (0.0, 0.8)))
SLEEP = "/api/move/play/goto_sleep"


@pytest.fixture
def daemon():
    with EmulatedDaemon() as emulated:
        yield emulated


class Stepped:
    def __init__(self, connection):
        self.drive, self.now, self.sounds = ReachyDrive(connection), 0.0, []

    def __call__(self, seconds, **goals):
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            state = self.drive.cycle(REST | goals, self.now)
            self.sounds += filter(None, [self.drive.sound])
        return state


@pytest.fixture
def run(daemon):
    with closing(Daemon(daemon.url)) as connection:
        yield Stepped(connection)


def top_speed(targets):
    rows = [
        [*t["target_head_pose"].values(), *t["target_antennas"], t["target_body_yaw"]]
        for t in targets
    ]
    return np.degrees(abs(np.diff(rows, axis=0)).max()) / 0.05


def write_profile(folder, url, more=""):
    head = f'devices: {{head: {{reachy_mini: "{url}"}}}}'
    (folder / "lami.yaml").write_text(f"{head}\n{more or 'robot: {arms: {}}'}")
    return folder


def test_it_rises_from_sleep_gently_and_turns_as_the_maker_counts(daemon, run):
    asleep = daemon.pose
    assert run(3.5, pan=80, tilt=20, left_ear=20).level == "ok"
    assert daemon.targets[0]["target_head_pose"] == pytest.approx(asleep["head_pose"])
    assert top_speed(daemon.targets) <= reachy.GLIDE_DEG_S
    up_and_left = {"x": 0, "y": 0, "z": 0, "roll": 0, "pitch": -0.349, "yaw": 1.396}
    assert daemon.pose["head_pose"] == pytest.approx(up_and_left, abs=1e-3)
    assert np.degrees(daemon.pose["antennas_position"]) == pytest.approx([-10, 80])


@given(st.fixed_dictionaries({n: st.floats(j.min, j.max) for n, j in JOINTS.items()}))
def test_every_pose_is_within_the_makers_limits(angles):
    pose = pose_of(angles)
    assert angles_of(pose) == pytest.approx(angles, abs=1e-9)
    assert abs(pose["body_yaw"]) < 160 and abs(pose["yaw"] - pose["body_yaw"]) < 65
    assert abs(pose["pitch"]) < 40 and pose["right_antenna"] < 20 > -pose["left_antenna"]


def test_a_goal_that_jumps_is_glided_to(daemon, run):
    run(3.5)
    run(2.5, pan=-120)
    assert top_speed(daemon.targets) <= reachy.GLIDE_DEG_S
    assert math.degrees(daemon.pose["head_pose"]["yaw"]) == pytest.approx(-120)


def test_it_waits_for_another_programs_move_and_goes_on_from_where_that_ends(daemon, run):
    daemon.moves = ["going to sleep"]
    assert run(0.2) == reachy.BUSY and not daemon.posts
    daemon.moves = []
    run(3.5)
    daemon.moves, daemon.pose = ["dance"], daemon.pose | {"body_yaw": 1.0}
    assert run(0.2) == reachy.BUSY
    daemon.moves, daemon.targets = [], []
    assert run(0.1).level == "ok"
    assert daemon.targets[0]["target_body_yaw"] == pytest.approx(1.0)


def test_motors_that_somebody_switches_off_stay_off(daemon, run):
    run(0.2)
    daemon.mode = "disabled"
    assert run(1) == reachy.LIMP and daemon.mode == "disabled"
    daemon.mode = "enabled"
    assert run(0.1).level == "ok"


def test_a_head_that_does_not_follow_is_reported(daemon, run):
    daemon.stuck = True
    assert run(7, pan=60) == reachy.ASTRAY
    daemon.stuck = False
    assert run(0.2, pan=60).level == "ok"


def test_a_voice_is_placed_wherever_the_head_points_but_not_while_it_turns(daemon, run):
    run(3.5)
    assert not run.sounds
    for pan, name in ((0, "Ada"), (-50, "Cem"), (-50, "Ben"), (30, "Ada")):
        run(2, pan=pan)
        daemon.voice, run.sounds = np.subtract(TABLE.locate(name), TABLE.robot_head), []
        run(0.2, pan=pan)
        assert {sound.person(TABLE) for sound in run.sounds} == {name}
    for step in range(1, 11):
        run.sounds = [] if step == 4 else run.sounds
        run(0.05, pan=30 - 6 * step)
    assert not run.sounds


def heard_from(place):
    return SoundDirection.of(place, TABLE.robot_head, 0.0)


def test_a_direction_that_fits_nobody_or_two_names_nobody():
    assert heard_from((-0.55, 3.0, 0.6)).person(TABLE) is None
    behind = TABLE.with_(Person("Dan", (-1.1, 0.8)))
    assert heard_from(TABLE.locate("Cem")).person(behind) is None


def test_each_sentence_goes_to_who_was_heard_while_it_was_said():
    finder, unknown = SpeakerFinder(), Utterance(SOMEBODY, "")

    def speakers(now, voice, finished, under_way):
        for _ in range(5 if voice else 0):
            finder.add(heard_from(TABLE.locate(voice)), TABLE, now)
        return [[u.speaker for u in part] for part in finder.name(finished, under_way, now)]

    assert speakers(1, "Ada", [], [unknown]) == [[], ["Ada"]]
    # Ben begins while Ada's sentence is still being recognised.
    assert speakers(2, "Ben", [], [unknown] * 2) == [[], ["Ada", "Ben"]]
    assert speakers(3, "Ben", [unknown], [unknown]) == [["Ada"], ["Ben"]]
    assert speakers(4, None, [], []) == [[], []]  # That was only noise.
    assert speakers(5, None, [unknown], []) == [[SOMEBODY], []]
    assert speakers(6, "Cem", [Utterance("Ada", "")], []) == [["Ada"], []]


def test_the_session_hands_the_heads_sounds_to_the_microphone(daemon, tmp_path, until):
    class Microphone(list):
        state, tell_sound = reachy.State("ok"), list.append
        __bool__ = tell_scene = lambda *_: True

        def poll(self):
            return [], []

    profile, microphone = Profile(write_profile(tmp_path, daemon.url)), Microphone()
    daemon.voice = np.subtract(TABLE.locate("Cem"), TABLE.robot_head)
    with closing(ReachyHead(daemon.url, profile.settings.robot.head)) as head:
        planner, motion = WizardPlanner(), InlineMotion(profile.settings.robot)
        fitted = Fitted(microphone=microphone, head=head)
        session = DeviceSession(fitted, profile, TABLE, planner, motion)
        until(lambda: session.tick() or len(microphone))
        daemon.stop()  # so that it need not park
    daemon.start()
    assert microphone[0].person(TABLE) == "Cem"


def test_a_killed_daemon_is_noticed_and_its_successor_is_used(daemon, until):
    with closing(ReachyHead(daemon.url, HeadSettings(joints=JOINTS), sleep=False)) as head:
        until(lambda: head.state.level == "ok")
        daemon.stop()
        until(lambda: "No daemon answers" in head.state.text and not head.state.works)
        daemon.has_robot = False
        daemon.start()
        until(lambda: "no robot running" in head.state.text)
        daemon.pose, daemon.has_robot = daemon.pose | {"antennas_position": [0.0, 0.0]}, True
        head.move({"pan": 0.4, "tilt": math.nan, "tail": 1.0})
        until(lambda: head.angles_rad["pan"] == pytest.approx(0.4))
        assert head.state.level == "ok"
    assert daemon.pose["head_pose"]["yaw"] == pytest.approx(0) and SLEEP not in daemon.posts


def test_check_only_reads_and_a_run_ends_in_sleep(daemon, lami, tmp_path, record):
    write_profile(tmp_path, daemon.url)
    checked = lami("check")
    assert checked.returncode == 0 and "motors off" in checked.stdout and not daemon.posts
    request = "Felix -> Robot: Where is the cola?\n"
    done = lami("robot", "--profile", ".", "--record", "run.jsonl", stdin=request)
    assert done.returncode == 0 and "Arms: none." in done.stdout
    assert any(line["type"] == "speech" and "cola" in line["text"] for line in record())
    assert daemon.targets and daemon.posts[-1] == SLEEP
    assert lami("robot", "--profile", ".", "--arms", "simulated").returncode == 2


def test_check_says_what_is_missing(daemon):
    daemon.has_microphones = False
    assert "no direction of sound" in reachy.check(daemon.url)[1].text
    daemon.has_robot, daemon.error = False, "No motors detected"
    (line,) = reachy.check(daemon.url)
    assert line.level == "failed" and "No motors detected" in line.text


def test_another_program_on_that_port_is_told_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(LamiError, match="is not Reachy Mini's daemon"):
            reachy.check(f"http://127.0.0.1:{server.server_port}")


@pytest.mark.parametrize(
    ("address", "more", "message"),
    [
        ("", "", "1: .*as in localhost:8000"),
        ("localhost:99999", "", "1: .*as in localhost:8000"),
        ('localhost", port: "/dev/x', "", "1: .*port is for servos"),
        ("localhost", "robot: {head: {joints: {lid: {min: 0, max: 9}}}}", '2: .*no joint "lid"'),
        ("localhost", "robot: {head: {joints: {tilt: {min: -70, max: 9}}}}", "2: .*from -30 to 35"),
    ],
)
def test_bad_settings_are_refused_with_their_line(tmp_path, address, more, message):
    with pytest.raises(LamiError, match=f"lami.yaml:{message}"):
        Profile(write_profile(tmp_path, address, more))


def test_the_head_declares_its_joints_and_the_profile_may_narrow_them(tmp_path):
    profile = Profile(write_profile(tmp_path, "localhost"), overrides={"study.trial": "1"})
    assert profile.settings.robot.head.joints == JOINTS
    assert all(clip.keyframes for clip in profile.catalogue.clips.values())
    write_profile(tmp_path, "localhost", "robot: {head: {joints: {pan: {min: -40, max: 40}}}}")
    (pan,) = Profile(tmp_path).settings.robot.head.joints.values()
    assert (pan.max, pan.speed) == (40, JOINTS["pan"].speed)
