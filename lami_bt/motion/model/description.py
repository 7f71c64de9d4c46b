"""Reads an arm from a URDF or MJCF file, through MuJoCo."""

import math
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.errors import BadFile
from lami_bt.motion.model.chain import Chain, Joint, inverse, moved
from lami_bt.motion.model.fitting import enclosing_capsules, surface_points
from lami_bt.scene.objects import Array

MIN_JOINTS, MAX_JOINTS = 6, 8
BARE_LINK_RADIUS_M = 0.06  # for a link with no collision shape that MuJoCo can read
_COMPILER = {"fusestatic": "false", "strippath": "false", "balanceinertia": "true"}


def read_chain(path: Path, tool_link: str | None) -> Chain:
    """The joints from the base to the tool link. What is mounted on that link is left out."""
    model, speeds = _compile(path)
    data = mujoco.MjData(model)
    data.qpos[:] = 0.0
    mujoco.mj_kinematics(model, data)
    tool = _tool_body(path, model, tool_link)
    ids = [j for body in _lineage(model, tool) for j in np.flatnonzero(model.jnt_bodyid == body)]
    hinges = all(model.jnt_type[j] == mujoco.mjtJoint.mjJNT_HINGE for j in ids)
    if not (hinges and MIN_JOINTS <= len(ids) <= MAX_JOINTS):
        raise BadFile(
            path,
            f'{len(ids)} joints lead to "{model.body(tool).name}". An arm needs {MIN_JOINTS} to '
            f"{MAX_JOINTS}, all revolute. Set tool_link to the link that carries the gripper.",
        )
    links = [np.eye(4), *(_along(data.xaxis[j], data.xanchor[j]) for j in ids)]
    flange = np.eye(4)
    flange[:3, :3], flange[:3, 3] = data.xmat[tool].reshape(3, 3), data.xpos[tool]
    shapes = []
    for index, (link, after) in enumerate(zip(links, [*links[1:], flange], strict=True)):
        body = model.jnt_bodyid[ids[index - 1]] if index else 0
        points = [surface_points(model, data, geom) for geom in _solids(model, body, tool)]
        bare = np.array([[*link[:3, 3], *after[:3, 3], BARE_LINK_RADIUS_M]])
        shapes.append(
            moved(inverse(link), enclosing_capsules(np.vstack(points)) if points else bare)
        )
    joints = []
    for index, j in enumerate(ids):
        name = model.joint(j).name or f"joint_{index + 1}"
        lower, upper = model.jnt_range[j] if model.jnt_limited[j] else (-math.tau, math.tau)
        offset = inverse(links[index]) @ links[index + 1]
        speed = speeds.get(name) or math.inf
        joints.append(Joint(name, offset, lower, upper, speed, shapes[index + 1]))
    return Chain(shapes[0], tuple(joints), inverse(links[-1]) @ flange)


def _compile(path: Path) -> tuple[Any, dict[str, float]]:
    """The model, and the joints' speed limits, which MuJoCo does not keep."""
    try:
        root = ElementTree.parse(path).getroot()
        if root.tag != "robot":
            return mujoco.MjSpec.from_file(str(path)).compile(), {}
        speeds = {
            joint.get("name", ""): float(limit.get("velocity", 0))
            for joint in root.findall("joint")
            for limit in joint.findall("limit")
        }
        return mujoco.MjSpec.from_string(_loadable(root, path.parent)).compile(), speeds
    except OSError as error:
        raise BadFile(path, f'{error.strerror}. Give a URDF or MJCF file, or "gen3".') from None
    except ElementTree.ParseError as error:
        raise BadFile(
            path, "This is not XML. Give a URDF or MJCF file.", error.position[0]
        ) from None
    except ValueError as error:
        reason = " ".join(str(error).split()).removeprefix("Error: ")
        raise BadFile(path, f"MuJoCo cannot load this model: {reason}") from None


def _loadable(root: ElementTree.Element, folder: Path) -> str:
    """The URDF without its visuals, and with meshes that MuJoCo can find and read."""
    for link in root.findall("link"):
        for visual in link.findall("visual"):
            link.remove(visual)
        for shape in link.findall("collision"):
            for mesh in shape.findall("geometry/mesh"):
                name = mesh.get("filename", "")
                if name.lower().endswith((".stl", ".obj")):
                    mesh.set("filename", str(_find_mesh(name, folder)))
                else:
                    link.remove(shape)
    for options in root.findall("mujoco"):
        root.remove(options)
    bounds = {"boundmass": "0.001", "boundinertia": "0.000001"}
    ElementTree.SubElement(ElementTree.SubElement(root, "mujoco"), "compiler", _COMPILER | bounds)
    return ElementTree.tostring(root, encoding="unicode")


def _find_mesh(name: str, folder: Path) -> Path:
    """A `package://` path is looked for under every folder above the URDF."""
    inside = name.removeprefix("file://").removeprefix("package://")
    for base in (folder, *folder.resolve().parents):
        for candidate in (base / inside, base / inside.partition("/")[2]):
            if candidate.is_file():
                return candidate.resolve()
    raise ValueError(f'The mesh "{name}" is missing. Put it beside the model.')


def _tool_body(path: Path, model: Any, tool_link: str | None) -> int:
    names = [model.body(body).name for body in range(model.nbody)]
    if tool_link is None:
        return len(names) - 1
    if tool_link not in names:
        raise BadFile(path, f'No link "{tool_link}". Set tool_link to one of: {", ".join(names)}.')
    return names.index(tool_link)


def _lineage(model: Any, body: int) -> list[int]:
    return [*_lineage(model, model.body_parentid[body]), body] if body else []


def _solids(model: Any, body: int, tool: int) -> list[int]:
    """The collision shapes that move with a body, short of the gripper."""
    return [
        geom
        for geom, owner in enumerate(model.geom_bodyid)
        if model.body_weldid[owner] == body
        and (owner == body or tool not in _lineage(model, owner))
        and (model.geom_contype[geom] or model.geom_conaffinity[geom])
        and model.geom_type[geom] != mujoco.mjtGeom.mjGEOM_PLANE
    ]


def _along(axis: Array, origin: Array) -> Array:
    """A frame whose z axis is this one."""
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.align_vectors([axis], [(0, 0, 1)])[0].as_matrix(), origin
    return pose
