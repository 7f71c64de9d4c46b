"""Bends a path in joint space so that the load stays level along it."""

import numpy as np

from lami_bt.motion.model.arm import Arm
from lami_bt.motion.paths.budget import Budget
from lami_bt.scene.objects import Array

LEVEL_RAD = 0.002
_STEPS = 8
_WRIST_SHARE = 4.0  # the last three joints do most of it, because they move the load least


def levelled(arm: Arm, joints: Array, up_in_tool: Array, budget: Budget) -> Array | None:
    """The nearest joints (n, joints) at which that direction points up; None if one has none."""
    weights = np.ones(joints.shape[1])
    weights[-3:] = _WRIST_SHARE
    up_in_link = arm.link_from_tool[:3, :3] @ up_in_tool
    for _ in range(_STEPS):
        budget.spend(80 + 3 * len(joints))
        frames = arm.frames(joints)
        up = frames[:, -1, :3, :3] @ up_in_link
        lean = np.hypot(up[:, 0], up[:, 1]) + 1e-12
        angle = np.arctan2(lean, up[:, 2])
        if angle.max() < LEVEL_RAD:
            within = (joints > arm.limits.lower).all() and (joints < arm.limits.upper).all()
            return joints if within else None
        turn = up[:, 1::-1] * (1.0, -1.0) * (np.minimum(angle, 0.6) / lean)[:, None]
        axes = frames[:, :, :2, 2]
        weighted = axes * weights[:, None]
        square = axes.swapaxes(1, 2) @ weighted + 1e-3 * np.eye(2)
        joints = joints + (weighted @ np.linalg.solve(square, turn[:, :, None]))[:, :, 0]
    return None
