import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from lami_bt.motion.following.bodies import BodyTracker, around, separation
from lami_bt.motion.following.speed_limit import allowances
from lami_bt.motion.settings import SafetySettings
from lami_bt.scene.kinds import KINDS
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import HAND_RADIUS_M, Person
from lami_bt.scene.scene import Scene

HAND = (0.1, 0.0, 0.3)  # Ada's right arm points straight at the robot from her shoulder


def seen(*hand_xs, holding=()):
    """Ada, with her hand at these distances along the table, one a tick."""
    tracker, resting = BodyTracker(), Person("Ada", (0.8, -0.17)).hands[0]
    for tick, x in enumerate(hand_xs):
        ada = Person("Ada", (0.8, -0.17), tracked_hands=(resting, (x, *HAND[1:])))
        scene = Scene.of(ada, *holding)
        tracker.see(scene.persons, 0.02 * tick)
    return tracker.bodies(scene)


def allowed(gap_m, bodies, receiving=False):
    point = (HAND[0] - HAND_RADIUS_M - gap_m, *HAND[1:])
    parts = [bodies.owners.index(("Ada", 1))] if receiving else []
    link = np.array([[[*point, *point, 0.0]]])
    return allowances(link, bodies, parts, SafetySettings())[0].speed_m_s


STILL, COMING, GOING = (0.1, 0.1), (0.12, 0.1), (0.08, 0.1)


@pytest.mark.parametrize(
    ("gap_m", "speed_m_s"),
    [(0.7, 0.5), (0.49, 0.25), (0.2, 0.25), (0.099, 0.05), (0.032, 0.05), (0.028, 0.0)],
)
def test_a_still_hand_is_passed_slowly_down_to_three_centimetres(gap_m, speed_m_s):
    assert allowed(gap_m, seen(*STILL)) == pytest.approx(speed_m_s, abs=1e-3)


def test_speed_falls_towards_a_moving_hand_and_is_zero_at_ten_centimetres():
    speeds = [allowed(gap_m, seen(*GOING)) for gap_m in (0.4, 0.25, 0.15, 0.1, 0.05)]
    assert 0.25 == speeds[0] > speeds[1] > speeds[2] > speeds[3] == speeds[4] == 0


def test_a_hand_that_comes_quickly_stops_the_arm_from_further_away():
    assert allowed(0.38, seen(*COMING)) == 0 < allowed(0.38, seen(*GOING))


def test_only_a_still_receiving_hand_may_be_met():
    assert allowed(0.0, seen(*STILL), receiving=True) == 0.15
    assert allowed(0.05, seen(*COMING), receiving=True) == 0


def test_jitter_is_not_movement_and_a_hand_that_has_stopped_becomes_still():
    assert not seen(*[0.1, 0.105, 0.096] * 10).moving.any()
    assert seen(*COMING, *[0.1] * 5).moving.any()
    assert not seen(*COMING, *[0.1] * 15).moving.any()


def test_a_slow_hand_counts_as_moving():
    assert seen(*np.arange(0.2, 0.1, -0.002)).moving.any()


def test_what_a_hand_holds_counts_as_part_of_it():
    knife = Object.of_kind("knife", "knife", (0.0, 0.0, 0.29), held_by="Ada")
    assert allowed(0.17, seen(*STILL)) > 0 == allowed(0.17, seen(*STILL, holding=[knife]))


@given(st.lists(st.sampled_from([-1.0, -0.3, 0.0, 0.4, 1.0]), min_size=12, max_size=12))
def test_separation_agrees_with_a_dense_search(numbers):
    a, b, c, d = np.reshape(numbers, (4, 3))
    gap = separation(np.array([[*a, *b, 0.1]]), np.array([[*c, *d, 0.2]]))[0].item()
    dense = np.linalg.norm(np.linspace(a, b, 200)[:, None] - np.linspace(c, d, 200), axis=2).min()
    assert dense - 0.02 <= gap + 0.3 <= dense + 1e-5


@pytest.mark.parametrize("kind", KINDS)
def test_a_capsule_contains_its_object(kind):
    thing = Object.of_kind("it", kind, (0.1, 0.2), rotation=(0.5, 0.5, 0.5, 0.5))
    x, y, z = thing.size
    side = 0.0 if thing.traits.round else y / 2
    rim = [thing.pose @ (sx * x / 2, side, h, 1) for sx in (-1, 1) for h in (0, z)]
    points = np.array([[*p[:3], *p[:3], 0.0] for p in rim])
    assert separation(points, around(thing, thing.pose)[None])[0].max() < 1e-6


@pytest.mark.parametrize(
    "values", [{"stop_m": 0}, {"passing_m": 0}, {"stale_s": 60}, {"passing_m": 0.2}, {"on": False}]
)
def test_no_setting_switches_a_rule_off(values):
    with pytest.raises(ValidationError):
        SafetySettings(**values)
