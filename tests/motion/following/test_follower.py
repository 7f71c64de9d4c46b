import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt.motion.following.follower import MAX_WINDOW_S, Follower
from lami_bt.motion.following.path import Path, backwards
from lami_bt.motion.kinematics import Kinematics
from lami_bt.motion.plan import PLANNED_ACCELERATION_SHARE, Trajectory
from lami_bt.motion.settings import RobotSettings
from lami_bt.sim.arms import Sent

KINEMATICS = Kinematics(RobotSettings())
LIMITS = KINEMATICS.limits(KINEMATICS.arms[0])


def hardest(seed, cell_s=0.02):
    """A path whose joints jump between the planner's greatest accelerations, up to full speed."""
    random = np.random.default_rng(seed)
    change = PLANNED_ACCELERATION_SHARE * LIMITS.acceleration * cell_s
    rows, push = [np.zeros(7)], np.ones(7)
    for _ in range(int(2 / cell_s)):
        push = np.where(random.random(7) < 2 * cell_s, random.choice([-1, 0, 1], 7), push)
        rows.append(np.clip(rows[-1] + push * change, -LIMITS.speed, LIMITS.speed))
    while rows[-1].any():
        rows.append(rows[-1] - np.clip(rows[-1], -change, change))
    speeds = np.array(rows)
    steps = (speeds[1:] + speeds[:-1]) / 2 * cell_s
    positions = np.concatenate([np.zeros((1, 7)), steps.cumsum(axis=0)])
    return Trajectory(np.arange(len(rows)) * cell_s, positions, speeds)


def play(trajectory, goal_at, ticks=(0.02,), seconds=30.0):
    """The follower, and every window with the time at which it was sent."""
    follower, now, sent = Follower(Path(trajectory, LIMITS)), 0.0, []
    while now < seconds and not follower.arrived(now):
        if window := follower.advance(now, goal_at(now)):
            sent.append(Sent(window, now))
        now += ticks[len(sent) % len(ticks)]
    return follower, sent


def peak_acceleration(window):
    span = np.diff(window.times)[:, None]
    mean = np.diff(window.positions, axis=0) / span
    first, last = window.velocities[:-1], window.velocities[1:]
    ends = np.abs([6 * mean - 4 * first - 2 * last, 4 * last + 2 * first - 6 * mean]) / span
    return ends.max(axis=(0, 1))


@settings(max_examples=25)
@given(
    seed=st.integers(0, 10_000),
    cell_s=st.sampled_from([0.007, 0.02, 0.05]),
    goals=st.lists(st.sampled_from([0.0, 0.2, 0.6, 1.0]), max_size=12),
    ticks=st.lists(st.sampled_from([0.02, 0.013, 0.031, 0.25]), min_size=1, max_size=3),
)
def test_windows_join_keep_the_limits_and_end_at_rest(seed, cell_s, goals, ticks):
    trajectory = hardest(seed, cell_s)
    goal_at = dict(enumerate(goals))
    _, sent = play(trajectory, lambda now: goal_at.get(int(now / 0.2), 1.0), ticks, seconds=3.5)
    for before, after in zip([None, *sent], sent, strict=False):
        window = after.window
        assert window.times[0] == 0 and window.times[-1] <= MAX_WINDOW_S
        assert not window.velocities[-1].any()
        assert (np.abs(window.velocities) <= LIMITS.speed).all()
        assert (peak_acceleration(window) <= LIMITS.acceleration).all()
        if before:
            joints, speeds = before.sample(after.start)
            assert np.allclose([joints, speeds], [window.positions[0], window.velocities[0]])


@pytest.mark.parametrize("seed", range(5))
def test_an_undisturbed_path_takes_about_its_planned_time(seed):
    trajectory = hardest(seed)
    _, sent = play(trajectory, lambda _: 1.0)
    assert np.allclose(sent[-1].window.positions[-1], trajectory.positions[-1])
    assert sent[-1].start < 1.06 * trajectory.times[-1]
    assert np.diff([one.start for one in sent]).max() <= 0.04 + 1e-9


@pytest.mark.parametrize("seed", range(5))
def test_a_halted_arm_stops_on_its_path_within_one_window(seed):
    trajectory = hardest(seed)
    follower, sent = play(trajectory, lambda now: float(now < 1.0), seconds=3.0)
    place, rate = follower.state(3.0)
    assert rate == 0 and 0.95 < place < 1.3
    assert sent[-1].start + sent[-1].window.times[-1] < 1.0 + MAX_WINDOW_S
    assert np.allclose(follower.joints(3.0), follower.path.sample(np.array([place]))[0][0])


def test_a_path_played_backwards_retraces_it():
    trajectory = hardest(0)
    there, back = Path(trajectory, LIMITS), Path(backwards(trajectory), LIMITS)
    at = np.linspace(0, there.seconds, 37)
    assert np.allclose(there.sample(at)[0], back.sample(there.seconds - at)[0])


@pytest.mark.parametrize("seed", range(4))
def test_an_arm_that_was_stopped_anywhere_on_its_path_sets_off_again(seed):
    path = Path(hardest(seed), LIMITS)
    for place_s in np.arange(0.01, path.seconds, 0.02):
        follower = Follower(path, place_s)
        assert (peak_acceleration(follower.advance(0.0, 1.0)) <= LIMITS.acceleration).all()
        assert follower.state(1.0)[0] > place_s
