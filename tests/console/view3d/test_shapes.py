import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.console.view3d.looks import liquid_in, parts_of, stream_from
from lami_bt.console.view3d.meshes import turn_to
from lami_bt.scene.kinds import KINDS
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene


def tilted(thing, degrees):
    half = math.radians(degrees) / 2
    return replace(thing, rotation=(0.0, math.sin(half), 0.0, math.cos(half)))


@pytest.mark.parametrize("kind", KINDS)
def test_an_object_is_drawn_at_its_size(kind):
    thing = Object.of_kind("it", kind, (0, 0))
    points = np.vstack([part.mesh.vertices for part in parts_of(thing)])
    assert np.ptp(points, axis=0) == pytest.approx(thing.size, abs=0.005)
    assert points[:, 2].min() == pytest.approx(0, abs=0.001)


@given(st.tuples(*[st.integers(-3, 3)] * 3).filter(any))
def test_a_turn_is_a_rotation_onto_the_direction(direction):
    turn = turn_to(direction)
    assert np.allclose(turn @ turn.T, np.eye(3)) and np.linalg.det(turn) > 0
    assert np.allclose(turn[:, 2] * np.linalg.norm(direction), direction)


@given(st.sampled_from(["glass", "bottle"]), st.floats(0.05, 0.9), st.integers(0, 130))
def test_liquid_stays_inside_and_has_a_level_surface(kind, level, degrees):
    thing = Object.of_kind("it", kind, (0, 0), contains="tea", level=level)
    thing = tilted(thing, degrees if degrees > 10 else 0)
    points = liquid_in(thing).vertices
    assert np.linalg.norm(points[:, :2], axis=1).max() < thing.radius
    heights = points @ thing.pose[2, :3]
    assert np.isclose(heights, heights.max()).sum() >= 16


def test_a_stream_ends_on_the_liquid_below_the_spout():
    glass = Object.of_kind("glass", "glass", (0.23, 0), contains="tea", level=0.5)
    bottle = Object.of_kind("bottle", "bottle", (0, 0, 0.2), contains="tea", held_by=ROBOT)
    assert stream_from(Scene.of(glass, bottle), bottle) is None
    bottle = tilted(bottle, 90)
    lands, fall_m = stream_from(Scene.of(glass, bottle), bottle)
    assert (*lands, fall_m) == pytest.approx((0.23, 0, 0.06, 0.14))
