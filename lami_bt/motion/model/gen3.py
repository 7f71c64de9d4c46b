"""The default arm: a Kinova Gen3's published offsets and limits, with capsules for its links."""

import math

import numpy as np

from lami_bt.motion.model.chain import Chain, Joint, transform

# Joints 1, 3, 5 and 7 turn without end. Planning stays within one turn each way.
_ENDLESS = 2 * math.pi
_QUARTER = math.pi / 2

# Offset, roll, limit, speed, and the link's capsule.
_LINKS = (
    ((0, 0, 0.15643), math.pi, _ENDLESS, 1.3963, (0, 0, -0.01, 0, 0.005, -0.128, 0.052)),
    ((0, 0.005375, -0.12838), _QUARTER, 2.24, 1.3963, (0, 0, -0.015, 0, -0.2, -0.006, 0.055)),
    ((0, -0.21038, -0.006375), -_QUARTER, _ENDLESS, 1.3963, (0, 0, 0, 0, -0.015, -0.21, 0.055)),
    ((0, 0.006375, -0.21038), _QUARTER, 2.57, 1.3963, (0, 0, -0.015, 0, -0.19, -0.01, 0.052)),
    ((0, -0.20843, -0.006375), -_QUARTER, _ENDLESS, 1.2218, (0, 0, 0, 0, -0.015, -0.105, 0.046)),
    ((0, 0.000175, -0.10593), _QUARTER, 2.09, 1.2218, (0, 0, -0.015, 0, -0.1, 0, 0.046)),
    ((0, -0.10593, -0.000175), -_QUARTER, _ENDLESS, 1.2218, (0, 0, 0, 0, 0, -0.06, 0.04)),
)

# On the robot's left: elbow out, gripper drawn in above the table's near edge.
_REST_DEG = (75.0, -96.0, 10.0, 128.0, -62.0, 82.0, -68.0)


def gen3() -> Chain:
    joints = tuple(
        Joint(f"joint_{n}", transform(at, (roll, 0, 0)), -limit, limit, speed, np.array([capsule]))
        for n, (at, roll, limit, speed, capsule) in enumerate(_LINKS, start=1)
    )
    base = np.array([(0, 0, 0.02, 0, 0, 0.14, 0.05)])
    return Chain(base, joints, transform((0, 0, -0.061525), (math.pi, 0, 0)))


def gen3_rest_deg(on_the_right: bool) -> tuple[float, ...]:
    """Turning the joints along the arm the other way mirrors the pose."""
    side = -1.0 if on_the_right else 1.0
    return tuple(angle * side if i % 2 == 0 else angle for i, angle in enumerate(_REST_DEG))
