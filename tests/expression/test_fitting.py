import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.errors import BadFile
from lami_bt.expression.clips import load_clip
from lami_bt.expression.fitting import DEFAULT, fits, refitted
from lami_bt.expression.head import HeadJoint, HeadSettings
from lami_bt.files.folders import builtin

SHIPPED = sorted(builtin("animations").glob("*.yaml"))
CLIPS = [load_clip(path, HeadSettings()) for path in SHIPPED]
SMALL = HeadSettings(joints={"left_ear": HeadJoint(min=-60, max=30)})


def angles(clip, joint="left_ear"):
    return [angle for _, angle in clip.keyframes[joint]]


def test_on_the_default_head_nothing_changes():
    assert [load_clip(path, HeadSettings(), adapt=True) for path in SHIPPED] == CLIPS


@given(st.lists(st.integers(-180, 180), min_size=3, max_size=3).map(sorted))
def test_a_clip_fits_any_joint_and_keeps_the_order_of_its_angles(limits):
    joint = HeadJoint(min=limits[0], rest=limits[1], max=limits[2])
    for name, frames in (pair for clip in CLIPS for pair in clip.keyframes.items()):
        fitted = refitted(name, frames, joint)
        assert fits(name, fitted, {name: joint})
        by_angle = [new for _, (_, new) in sorted(zip(frames, fitted, strict=True), key=_angle)]
        assert by_angle == sorted(by_angle)


def _angle(pair):
    return pair[0][1]


def test_both_flicks_survive_a_short_range_about_another_rest():
    clip = load_clip(builtin("animations") / "confirm.yaml", SMALL, adapt=True)
    assert angles(clip) == pytest.approx([0, 30, 10, 30, 0])


def test_without_a_lid_the_ears_twitch_for_a_blink():
    clip = load_clip(builtin("animations") / "blink.yaml", SMALL, adapt=True)
    assert angles(clip) == [0, -DEFAULT["lid"].max, 0]


def test_an_own_clip_is_fitted_only_where_it_suits_the_default_head_and_not_this_one(tmp_path):
    def own(keyframes):
        (tmp_path / "own.yaml").write_text(f"format: 1\ndescription: Own.\nkeyframes: {keyframes}")
        return load_clip(tmp_path / "own.yaml", SMALL, lenient=True)

    clip = own("{left_ear: [[0, 0], [1, 25]], lid: [[0, 9]]}")
    assert (angles(clip), clip.fitted) == ([0, 25], ("lid",))
    assert angles(own("{left_ear: [[0, 90], [1, 150]]}")) == [0, 30]
    for keyframes, message in (("{tail: [[0, 1]]}", "no joint"), ("{left_ear: [[0, -90]]}", "-60")):
        with pytest.raises(BadFile, match=message):
            own(keyframes)
