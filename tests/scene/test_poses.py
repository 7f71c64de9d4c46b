import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from lami_bt import Object


@given(st.tuples(*[st.floats(-math.pi, math.pi)] * 3))
def test_an_objects_pose_agrees_with_scipy(angles):
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.from_euler("xyz", angles).as_matrix(), (0.1, 0.2, 0.3)
    placed = Object.of_kind("the_can", "can", (0, 0)).placed(pose)
    assert np.allclose(placed.pose, pose)
    assert np.allclose(Rotation.from_quat(placed.rotation).as_matrix(), pose[:3, :3])
