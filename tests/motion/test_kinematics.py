import math
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from lami_bt.errors import BadFile, LamiError
from lami_bt.motion.kinematics import Kinematics
from lami_bt.motion.plan import Plan
from lami_bt.motion.primitives import Pick
from lami_bt.motion.settings import RobotSettings
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

UPRIGHT = {"position": (0, 0, 0), "rotation_deg": (0, 0, 0)}


def one_arm(**arm):
    return Kinematics(RobotSettings.model_validate({"arms": {"arm": UPRIGHT | arm}}))


@pytest.fixture(scope="module")
def vendor_joints(vendor_models):
    urdf = ElementTree.parse(vendor_models / "kinova_robot_model/kinova_robotiq.urdf")
    names = [*(f"joint_{n}" for n in range(1, 8)), "end_effector"]
    return [urdf.find(f"joint[@name='{name}']") for name in names]


def vendor_frames(joints, angles):
    pose = np.eye(4)
    for joint, angle in zip(joints, [*angles, 0.0], strict=True):
        xyz, rpy = (list(map(float, joint.find("origin").get(k).split())) for k in ("xyz", "rpy"))
        step = np.eye(4)
        step[:3, :3] = (
            Rotation.from_euler("xyz", rpy) * Rotation.from_euler("z", angle)
        ).as_matrix()
        step[:3, 3] = xyz
        yield (pose := pose @ step)


def test_the_tool_is_where_the_vendors_urdf_puts_it(vendor_joints):
    ours = one_arm()
    for angles in np.random.default_rng(0).uniform(-2, 2, (30, 7)):
        *_, flange = vendor_frames(vendor_joints, angles)
        tool = ours.tool_pose("arm", angles)
        assert tool[:3, :3] == pytest.approx(flange[:3, :3], abs=1e-4)
        assert tool[:3, 3] == pytest.approx(flange[:3, 3] + 0.146 * flange[:3, 2], abs=1e-4)


def test_the_limits_are_the_vendors(vendor_joints):
    limits = one_arm().limits("arm")
    stated = [joint.find("limit") for joint in vendor_joints[:7]]
    assert limits.speed.tolist() == [float(limit.get("velocity")) for limit in stated]
    assert limits.upper.tolist() == [float(limit.get("upper", math.tau)) for limit in stated]
    assert limits.lower.tolist() == [float(limit.get("lower", -math.tau)) for limit in stated]


def test_the_capsules_enclose_the_vendors_meshes(vendor_models, vendor_joints):
    angles = np.array([0.3, 1.2, -0.7, 1.9, 0.4, -1.1, 2.0])
    capsules = one_arm().capsules("arm", angles)
    start, along, radius = capsules[:, :3], capsules[:, 3:6] - capsules[:, :3], capsules[:, 6]
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    for joint, frame in zip(vendor_joints[:7], vendor_frames(vendor_joints, angles), strict=False):
        link = joint.find("child").get("link").replace("bracelet", "bracelet_no_vision")
        stl = (vendor_models / f"kinova_robot_model/meshes/collision/{link}.STL").read_bytes()
        points = np.frombuffer(stl[84:], facet)["corners"].reshape(-1, 3) @ frame[:3, :3].T
        offsets = (points + frame[:3, 3])[:, None] - start
        share = np.clip((offsets * along).sum(axis=2) / (along * along).sum(axis=1), 0, 1)
        outside = np.linalg.norm(offsets - share[..., None] * along, axis=2) - radius
        assert outside.min(axis=1).max() < 0.001, link


def test_the_vendors_urdf_loads_as_the_same_arm(vendor_models):
    urdf = str(vendor_models / "kinova_robot_model/kinova_robotiq.urdf")
    loaded, ours = one_arm(model=urdf, tool_link="end_effector_link", rest_deg=[0] * 7), one_arm()
    angles = np.random.default_rng(1).uniform(-2, 2, (10, 7))
    assert loaded.joint_names("arm") == ours.joint_names("arm")
    assert loaded.tool_pose("arm", angles) == pytest.approx(ours.tool_pose("arm", angles), abs=1e-4)
    assert loaded.limits("arm").speed == pytest.approx(ours.limits("arm").speed)


def test_an_mjcf_arm_loads_once_it_has_a_speed_limit(tmp_path):
    link = '<body pos="0 0 .2"><joint axis="{}"/><geom type="capsule" size=".03 .08"/>'
    axes = ("0 0 1", "0 1 0", "0 1 0", "0 0 1", "0 1 0", "0 0 1")
    path = tmp_path / "arm.xml"
    path.write_text(
        f"<mujoco><worldbody>{''.join(map(link.format, axes))}{'</body>' * 6}</worldbody></mujoco>"
    )
    with pytest.raises(LamiError, match="speed_deg_s"):
        one_arm(model=str(path), rest_deg=[0] * 6)
    arm = one_arm(model=str(path), rest_deg=[0] * 6, speed_deg_s=60)
    bent = arm.tool_pose("arm", np.array([0, math.pi / 2, 0, 0, 0, 0]))
    assert bent[:3, 3] == pytest.approx([0.946, 0, 0.4])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "No such file"),
        ("not xml", "not XML"),
        ('<robot name="r"><link name="only"/></robot>', "0 joints"),
        ("<mujoco><nonsense/></mujoco>", "cannot load"),
    ],
)
def test_a_bad_model_file_is_named(tmp_path, text, message):
    path = tmp_path / "arm.urdf" if "mujoco" not in (text or "") else tmp_path / "arm.xml"
    if text:
        path.write_text(text)
    with pytest.raises(BadFile, match=message):
        one_arm(model=str(path))


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ([0, 0], "7 angles"),
        ([0, 170] + [0] * 5, "Angle 2"),
        ([0, 120, 0, 60, 0, 0, 0], "in the table"),
    ],
)
def test_a_bad_rest_pose_is_named(rest, message):
    with pytest.raises(LamiError, match=message):
        one_arm(rest_deg=rest)


def test_settings_take_strings_and_keep_an_arm_on_its_shoulder(tmp_path):
    given = {"arms": {"right": {"model": "ur.urdf"}}, "table": {"size": ["1", "1.5"]}}
    settings = RobotSettings.model_validate(given).resolved(tmp_path)
    assert settings.arms["right"].position == (-0.55, -0.15, 0.25)
    assert settings.arms["right"].model == str(tmp_path.resolve() / "ur.urdf")
    assert settings.table.size == (1.0, 1.5)


def test_the_quick_reach_test_agrees_with_the_planner(robot_kinematics, plan):
    random, agreed, reached = np.random.default_rng(0), 0, 0
    for kind in ("bottle", "fruit", "phone", "glass") * 10:
        thing = Object.of_kind("it", kind, tuple(random.uniform((-0.3, -0.9), (0.7, 0.9))))
        scene = Scene.of(thing)
        quick = robot_kinematics.reaches(thing)
        agreed, reached = (
            agreed + (quick == isinstance(plan(scene, Pick("it")), Plan)),
            reached + quick,
        )
    assert agreed >= 38
    assert 10 < reached < 35


def test_the_trees_process_imports_no_planner():
    code = (
        "import sys, lami_bt.motion.worker; from lami_bt.motion.kinematics import *;"
        "from lami_bt.motion.settings import *; Kinematics(RobotSettings());"
        "sys.exit(bool({'ompl', 'mink', 'mujoco'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
