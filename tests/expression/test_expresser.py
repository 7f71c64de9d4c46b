import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt import Expression, Person, Scene
from lami_bt.clock import TICK_S, Clock
from lami_bt.expression.clips import Catalogue, Clip, load_clip
from lami_bt.expression.expresser import Expresser
from lami_bt.expression.head import HeadSettings
from lami_bt.files.folders import builtin
from lami_bt.stream import Stream

HEAD = HeadSettings()
SCENE = Scene.of(Person("Ada", (0.0, -0.8)), Person("Ben", (-1.5, 0.1)))
ADA_PAN = math.degrees(math.atan2(-0.8, 0.55))
JERK = Clip("jerk", "Too fast, too far.", {"pan": ((0, 0), (0.02, 900)), "lid": ((0, 99),)})
CLIPS = Catalogue([JERK, *(load_clip(p, HEAD) for p in builtin("animations").glob("*.yaml"))])


class Face:
    def __init__(self):
        self.clock = Clock()
        self.expresser = Expresser(HEAD, CLIPS, self.clock, Stream(self.clock))

    def play(self, expression, seconds):
        self.expresser.show(expression)
        poses = []
        for _ in range(round(seconds / TICK_S)):
            self.clock.advance()
            poses.append({j: math.degrees(a) for j, a in self.expresser.step(SCENE).items()})
        return poses


def test_the_gaze_arrives_before_the_nod_and_the_ears_do_not_wait():
    poses = Face().play(Expression(("nod",), ("confirm",), "Ada"), 2.5)
    arrived = next(i for i, pose in enumerate(poses) if abs(pose["pan"] - ADA_PAN) < 4)
    level = poses[-1]["tilt"]
    assert min(pose["tilt"] for pose in poses[:arrived]) > level - 1
    assert min(pose["tilt"] for pose in poses[arrived:]) == pytest.approx(level - 14, abs=1)
    assert max(pose["left_ear"] for pose in poses[:arrived]) > 140
    assert poses[-1]["pan"] == pytest.approx(ADA_PAN, abs=0.1)


def test_chained_clips_play_one_after_another():
    face = Face()
    shut = [pose["lid"] > 12 for pose in face.play(Expression(face=("observe", "blink")), 1.7)]
    assert sum(now and not before for before, now in zip([False, *shut], shut, strict=False)) == 3
    assert face.expresser.finished


def test_a_clip_blends_in_from_where_the_joint_is():
    face = Face()
    face.play(Expression(face=("focus",)), 1.0)
    ears = [pose["left_ear"] for pose in face.play(Expression(face=("reset",)), 0.6)]
    assert ears[0] == pytest.approx(150, abs=2)
    assert ears == sorted(ears, reverse=True)
    assert ears[-1] == pytest.approx(90)


def test_a_gesture_that_is_cut_off_leaves_the_gaze_on_its_target():
    face = Face()
    face.play(Expression(("shake_head",), gaze="Ada"), 0.9)
    assert face.play(Expression(gaze="Ada"), 1)[-1]["pan"] == pytest.approx(ADA_PAN, abs=0.1)


chains = st.lists(st.sampled_from(sorted(CLIPS.clips)), max_size=2).map(tuple)
expressions = st.builds(Expression, chains, chains, st.sampled_from(["Ada", "Ben", "Gone", None]))


@given(st.lists(st.tuples(expressions, st.floats(0.02, 0.8)), min_size=1, max_size=4))
def test_no_joint_ever_passes_its_limits_or_its_speed(script):
    face = Face()
    before = dict(face.expresser.angles_deg)
    for expression, seconds in script:
        for pose in face.play(expression, seconds):
            for name, joint in HEAD.joints.items():
                assert joint.min - 1e-6 <= pose[name] <= joint.max + 1e-6
                assert abs(pose[name] - before[name]) <= joint.speed * TICK_S + 1e-6
            before = pose
