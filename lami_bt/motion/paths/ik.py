"""Exact inverse kinematics within the joint limits, by mink."""

import mink
import mujoco
import numpy as np

from lami_bt.motion.model.arm import Arm
from lami_bt.motion.model.mjcf import TOOL, arm_spec
from lami_bt.motion.paths.budget import Budget
from lami_bt.scene.objects import Array

POSITION_M, ANGLE_RAD = 5e-5, 5e-4
LIMIT_GAP_RAD = 0.01
_STEP_WORK = 150


class Solver:
    def __init__(self, arm: Arm, budget: Budget) -> None:
        model = arm_spec(arm).compile()
        self._budget = budget
        self._configuration = mink.Configuration(model)
        self._task = mink.FrameTask(TOOL, "site", 1.0, orientation_cost=0.3, lm_damping=0.1)
        self._limits = [mink.ConfigurationLimit(model, min_distance_from_limits=LIMIT_GAP_RAD)]

    def solve(self, table_from_tool: Array, seed: Array, steps: int = 8) -> Array | None:
        """The solution that the seed leads to."""
        target = np.empty(7)
        mujoco.mju_mat2Quat(target[:4], table_from_tool[:3, :3].ravel())
        target[4:] = table_from_tool[:3, 3]
        configuration, task = self._configuration, self._task
        task.set_target(mink.SE3(wxyz_xyz=target))
        configuration.update(seed)
        for step in range(steps + 1):
            error = task.compute_error(configuration)
            if error[:3] @ error[:3] < POSITION_M**2 and error[3:] @ error[3:] < ANGLE_RAD**2:
                joints: Array = configuration.q
                return joints
            if step < steps and not self._step():
                break
        return None

    def _step(self) -> bool:
        self._budget.spend(_STEP_WORK)
        try:
            change = mink.solve_ik(
                self._configuration, [self._task], 1.0, "daqp", damping=1e-6, limits=self._limits
            )
        except mink.NoSolutionFound:
            return False
        self._configuration.integrate_inplace(change, 1.0)
        return True
