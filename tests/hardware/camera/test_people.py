import math
import shutil

import numpy as np
import pytest

from benchmarks.cues import pointing
from emulators.photographs import TABLE_FROM_CAMERA, sitting_together
from emulators.pose_models import pose_models
from emulators.tracking import ModelErrors
from lami_bt.errors import LamiError
from lami_bt.hardware.frame import transformed
from lami_bt.hardware.people import skeleton as joints
from lami_bt.hardware.people.settings import PeopleSettings
from lami_bt.hardware.people.skeleton import Body, lift
from lami_bt.hardware.people.tracker import PeopleTracker, Roster
from lami_bt.hardware.seats import Seat
from lami_bt.scene.events import Utterance
from lami_bt.scene.hindrance import busy
from lami_bt.scene.narrator import Narrator
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene

SEATS = {"Ada": Seat(at=(0.7, 0.45)), "Ben": Seat(at=(0.7, -0.45), tag=7, reach=0.5)}


def body(x, y, hand=None, facing=(-1, 0, 0)):
    shoulders = (x, y - 0.2, 0.3), (x, y + 0.2, 0.3)
    return Body((x, y, 0.3), (x, y, 0.5), shoulders, (None, None), (hand, None), facing)


@pytest.fixture
def see():
    roster, now = Roster(PeopleSettings(), SEATS), [0.0]

    def frames(*bodies, seconds=0.3, tags=None):
        for _ in range(round(seconds * 10)):
            now[0] += 0.1
            persons = roster.see(bodies, tags or {}, now[0])
        return persons

    return frames


def test_the_pose_model_finds_the_people_of_real_photographs(needs, tmp_path):
    needs(shutil.which("npm"), "npm, for the pose models")
    settings = PeopleSettings(models=pose_models())
    tracker = PeopleTracker(settings, SEATS, Scene(), TABLE_FROM_CAMERA, tmp_path)
    for number in range(12):
        persons = tracker.see(sitting_together(stamp=number / 10), {})
    assert persons.keys() == SEATS.keys()
    for name, person in persons.items():
        assert math.dist(person.at, SEATS[name].at) < 0.15
        assert person.looks_at[0] < person.at[0] - 0.7  # at the camera
    assert tracker.see(sitting_together((0,), stamp=2.0), {}).keys() == SEATS.keys()
    assert tracker.see(sitting_together((0,), stamp=6.0), {}).keys() == {"Ada"}


def test_a_folder_without_the_models_says_where_to_get_them(tmp_path):
    with pytest.raises(LamiError, match="opencv/person_detection_mediapipe"):
        PeopleTracker(PeopleSettings(models="none"), {}, Scene(), TABLE_FROM_CAMERA, tmp_path)


@pytest.mark.parametrize(("hand_depth_m", "within_m"), [(1.0, 0.03), (0.0, 0.1), (3.5, 0.1)])
def test_a_hand_is_lifted_by_its_depth_or_else_by_the_models_shape(hand_depth_m, within_m):
    points = np.tile((0.7, 0.45, 0.3), (joints.JOINTS, 1))
    points[joints.SHOULDERS, 1] += (-0.18, 0.18)
    points[joints.HIPS, 2], points[joints.NOSE, 1] = -0.2, 0.35
    points[joints.PALMS[0]] = hand = (0.22, 0.0, 0.1)
    frame, seen = sitting_together((0,)), transformed(np.linalg.inv(TABLE_FROM_CAMERA), points)
    column, row = (pixels := frame.project(seen))[joints.WRISTS[0]].astype(int)
    frame.depth_m[row - 30 : row + 30, column - 30 : column + 30] = hand_depth_m
    visible = np.ones(joints.JOINTS)
    visible[joints.PALMS[1]] = 0
    lifted = lift(joints.Skeleton(pixels, visible, seen), frame, TABLE_FROM_CAMERA)
    assert math.dist(lifted.hands[0], hand) < within_m and lifted.hands[1] is None
    assert math.dist(lifted.neck, (0.7, 0.45, 0.3)) < 0.02 and lifted.facing[1] < -0.9


def test_names_follow_seats_and_stay_with_somebody_who_leans_over(see):
    assert see(body(0.7, 0.4), body(0.0, -0.9)).keys() == {"Ada", "Guest_1"}
    for y in (0.1, -0.2, -0.4):
        persons = see(body(0.7, y), seconds=1.2)
    assert persons.keys() == {"Ada"} and persons["Ada"].at == (0.7, -0.4)


def test_a_worn_tag_wins_over_the_seat(see):
    both = body(0.7, 0.45), body(0.7, -0.45)
    see(*both)
    persons = see(*both, tags={7: (0.6, 0.45, 0.2)})
    assert (persons["Ben"].at, persons["Ben"].reach) == ((0.7, 0.45), 0.5)
    assert see(*both)["Ben"].at == (0.7, 0.45)


def test_a_name_survives_a_short_occlusion_and_one_frame_makes_nobody(see):
    ada = see(body(0.7, 0.45))["Ada"]
    assert see(body(0.0, 0.9), seconds=0.1) == see(seconds=2) == {"Ada": ada}
    assert see(body(0.71, 0.45))["Ada"] is ada
    assert see(seconds=4) == {}


def test_a_hand_that_vanishes_over_the_table_is_kept_there_for_a_while(see):
    see(body(0.7, 0.45, hand := (0.2, 0.3, 0.1)))
    assert see(body(0.7, 0.45), seconds=1)["Ada"].hands[0] == hand
    assert see(body(0.7, 0.45), seconds=2)["Ada"].tracked_hands is None


def test_the_narrators_rules_work_on_tracked_people(see, phrases):
    narrator, phone = Narrator(phrases), Object.of_kind("phone", "phone", (0.45, 0.4, 0.2))
    turned = body(0.7, 0.45, phone.centre, facing=(0, -1, 0))
    scene = Scene.of(phone, *see(turned, body(0.7, -0.45, facing=(-1, 0.35, 0))).values())
    narrator.watch(scene)
    assert busy(narrator.scene, narrator.scene.persons["Ada"])
    assert [narrator.hear(Utterance(name, "Salt?")).addressee for name in SEATS] == ["Ben", ROBOT]


def test_a_hand_settles_on_where_it_stays_and_not_on_its_last_move(see):
    see(body(0.7, 0.45, (0.21, 0.3, 0.1)), seconds=0.1)
    assert see(body(0.7, 0.45, hand := (0.2, 0.3, 0.1)))["Ada"].hands[0] == pytest.approx(hand)


@pytest.mark.parametrize("seed", range(3))
def test_pointing_is_understood_through_the_rendered_depth(seed):
    trial = pointing.trial(seed, ModelErrors(0.002, 0.015, 0.15, 0.01), aim_rad=0.0)
    assert pointing.by_narrator(trial) == (trial.target,)
    assert np.linalg.norm(trial.errors[:, 1].mean(axis=0)) < 0.025
