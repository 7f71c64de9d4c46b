import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.errors import BadFile, LamiError
from lami_bt.expression.clips import Catalogue, Clip, load_clip
from lami_bt.expression.head import HeadJoint, HeadSettings
from lami_bt.files.folders import builtin

PAPER_CLIPS = "nod shake_head thinking confirm deny listen_to_person reset observe focus blink"
PERK = Clip("perk", "Up.", {"left_ear": ((0.0, 90.0), (0.4, 150.0), (1.0, 90.0))})


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue(load_clip(p, HeadSettings()) for p in builtin("animations").glob("*.yaml"))


def test_keyframes_are_joined_by_half_a_cosine():
    assert PERK.angle_deg("left_ear", 0.1) == pytest.approx(90 + 30 * (1 - math.cos(math.pi / 4)))
    assert PERK.angle_deg("left_ear", 0.4) == 150
    assert PERK.angle_deg("left_ear", 5.0) == 90


@given(st.floats(-1, 2))
def test_a_clip_never_overshoots_its_keyframes(seconds):
    assert 90 <= PERK.angle_deg("left_ear", seconds) <= 150


def test_the_papers_clips_are_shipped_and_described_by_what_they_move(catalogue):
    assert set(PAPER_CLIPS.split()) <= set(catalogue.clips)
    assert "nod: The head dips" in catalogue.describe(neck=True)
    assert "nod" not in catalogue.describe(neck=False)
    assert "blink:" in catalogue.describe(neck=False)


def test_no_shipped_clip_asks_for_more_speed_than_a_joint_has(catalogue):
    for clip in catalogue.clips.values():
        for joint, frames in clip.keyframes.items():
            for (start, low), (end, high) in zip(frames, frames[1:], strict=False):  # noqa: RUF007
                peak = abs(high - low) / (end - start) * math.pi / 2
                assert peak <= HeadSettings().joints[joint].speed, (clip.name, joint)


def test_a_chain_names_its_clips_or_the_valid_ones(catalogue):
    assert catalogue.chain("Observe,blink") == ("observe", "blink")
    with pytest.raises(LamiError, match=r'No clip "wink".*blink'):
        catalogue.chain("wink")
    with pytest.raises(LamiError, match="at most"):
        catalogue.chain("nod," * 50)


@pytest.mark.parametrize(
    ("keyframes", "message"),
    [
        ("tail: [[0, 1]]", 'no joint "tail"'),
        ("lid: [[0.5, 1], [0.2, 3]]", "Times must rise"),
        ("lid: [[0, 1], [300, 3]]", "Times are seconds"),
        ("lid: [[0, 90]]", "from 0 to 15"),
        ("lid: []", "needs a keyframe"),
        ("lid: [[0, wide]]", "valid number"),
        ("lid: [[0, .nan]]", "number"),
        ("lid: [[0,3, 5]]", "decimal comma"),
    ],
)
def test_a_bad_clip_is_refused_with_its_line(tmp_path, keyframes, message):
    path = tmp_path / "bad.yaml"
    path.write_text(f"format: 1\ndescription: Bad.\nkeyframes:\n  {keyframes}\n")
    with pytest.raises(BadFile, match=rf"bad\.yaml:4: .*{message}"):
        load_clip(path, HeadSettings())


def test_a_shipped_clip_plays_on_the_joints_that_another_head_has():
    head = HeadSettings(joints={"lid": HeadJoint(min=0, max=10)})
    clip = load_clip(builtin("animations") / "observe.yaml", head, adapt=True)
    assert list(clip.keyframes) == ["lid"]
