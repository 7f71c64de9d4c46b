"""The robot's arms, drawn from their kinematic chains, so that any model has a picture."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import viser

from lami_bt.console.view3d.figure import Figure, Part
from lami_bt.console.view3d.meshes import block, capsule, cylinder, joined
from lami_bt.console.view3d.palette import ACCENT, INK, SLATE, WHITE
from lami_bt.motion.model.arm import TIP_M, Arm
from lami_bt.motion.settings import GripperSettings, RobotSettings
from lami_bt.scene.objects import Array

SLIM = 0.76  # collision capsules have a margin that the arm itself has not


class ArmFigures:
    def __init__(self, api: viser.SceneApi, settings: RobotSettings) -> None:
        self._drawn = {
            name: _Arm(api, f"/arms/{index}", Arm(name, arm))
            for index, (name, arm) in enumerate(settings.arms.items())
        }

    def draw(self, states: Mapping[str, Any]) -> None:
        for name, state in states.items():
            self._drawn[name].draw(np.array(state["joints"]), state["opening_m"])

    def tool_path(self, arm: str, joints: Sequence[Sequence[float]]) -> Array:
        """The finger tips' positions, with three more between each two samples."""
        samples = np.array(joints)
        places = np.linspace(0, len(samples) - 1, 4 * len(samples) - 3)
        finer = [np.interp(places, np.arange(len(samples)), angles) for angles in samples.T]
        return self._drawn[arm].model.tool_pose(np.column_stack(finer))[:, :3, 3]


class _Arm:
    def __init__(self, api: viser.SceneApi, path: str, model: Arm) -> None:
        self.model, chain, gripper = model, model.chain, model.gripper
        Figure(api, f"{path}/base", _shell(chain.base_capsules)).pose(model.mount)
        self._links = [
            Figure(api, f"{path}/link{index}", _link(joint.capsules))
            for index, joint in enumerate(chain.joints)
        ]
        tool = Figure(api, f"{self._links[-1].path}/tool", _gripper(gripper))
        tool.pose(model.link_from_tool)
        finger = block(gripper.finger_thickness_m, gripper.finger_width_m, gripper.finger_length_m)
        part = Part(finger.at(0, 0, TIP_M - gripper.finger_length_m), INK)
        self._fingers = [tool.add(f"finger{side}", part) for side in range(2)]
        self._shown: list[float] = []
        self.draw(model.rest, gripper.opening_m)

    def draw(self, joints: Array, opening_m: float) -> None:
        if (state := [*joints, opening_m]) == self._shown:
            return
        self._shown = state
        for link, frame in zip(self._links, self.model.frames(joints), strict=True):
            link.pose(frame)
        aside_m = (opening_m + self.model.gripper.finger_thickness_m) / 2
        for side, finger in zip((-1, 1), self._fingers, strict=True):
            finger.position = (side * aside_m, 0.0, 0.0)


def _shell(capsules: Array, slim: float = SLIM) -> list[Part]:
    meshes = [capsule(row[:3], row[3:6], row[6] * slim) for row in capsules]
    return [Part(joined(meshes), WHITE)] if meshes else []


def _link(capsules: Array) -> list[Part]:
    """Its shell, and its joint: a collar on a link that twists, a hub on one that bends."""
    if not len(capsules):
        return []
    longest = max(capsules, key=lambda row: float(np.linalg.norm(row[3:6] - row[:3])))
    axis, radius = longest[3:6] - longest[:3], longest[6] * SLIM
    if abs(axis[2]) > np.linalg.norm(axis[:2]):
        return [*_shell(capsules), Part(cylinder(radius * 1.1, -0.008, 0.008, 0.002), SLATE)]
    z, half = min(longest[2], longest[5], key=abs), radius * 1.12
    hub = cylinder(radius * 1.08, z - half, z + half, 0.006)
    caps = cylinder(radius * 0.66, z - half - 0.004, z + half + 0.004, 0.002)
    shell = _shell(capsules, SLIM * 0.93)[0]  # two surfaces in one place would flicker
    return [Part(shell.mesh + hub, WHITE), Part(caps, ACCENT)]


def _gripper(gripper: GripperSettings) -> list[Part]:
    palm, flange = TIP_M - gripper.finger_length_m, TIP_M - gripper.length_m
    thickness = gripper.finger_thickness_m
    rail = block(gripper.opening_m + 2 * thickness, gripper.finger_width_m * 1.4, 1.6 * thickness)
    body = cylinder(gripper.radius_m * 0.88, flange, palm - thickness, 0.008)
    return [Part(body + rail.at(0, 0, palm - 1.6 * thickness), SLATE)]
