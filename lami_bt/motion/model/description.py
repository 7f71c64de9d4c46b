"""Reads an arm from a URDF or MJCF file through MuJoCo, and wraps its links in capsules."""

import itertools
import math
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.errors import BadFile
from lami_bt.motion.model.chain import Chain, Joint, inverse, moved
from lami_bt.scene.objects import Array

_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_ALONG = np.linspace(0.0, 1.0, 9)[:, None, None]
_WORTH_A_SPLIT = 0.85  # of the volume

MIN_JOINTS, MAX_JOINTS = 6, 8
BARE_LINK_RADIUS_M = 0.06  # for a link with no collision shape that MuJoCo can read
_COMPILER = {"fusestatic": "false", "strippath": "false", "balanceinertia": "true"}


def surface_points(model: Any, data: Any, geom: int) -> Array:
    """Points along the edges of a shape, or of a hull just around it, in the model's frame."""
    kind, size = model.geom_type[geom], model.geom_size[geom]
    if kind == mujoco.mjtGeom.mjGEOM_MESH:
        mesh = model.geom_dataid[geom]
        corners = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
        faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
        start, end = corners[faces.ravel()], corners[np.roll(faces, 1, axis=1).ravel()]
    else:
        corners = _CORNERS * model.geom_aabb[geom, 3:]
        if kind in (mujoco.mjtGeom.mjGEOM_CYLINDER, mujoco.mjtGeom.mjGEOM_CAPSULE):
            angles = np.arange(16) * math.tau / 16
            ring = np.column_stack([np.cos(angles), np.sin(angles)]) * size[0] * 1.02
            corners = np.array(
                [(*xy, z * model.geom_aabb[geom, 5]) for xy in ring for z in (-1, 1)]
            )
        start, end = np.repeat(corners, len(corners), axis=0), np.tile(corners, (len(corners), 1))
    points = (start + _ALONG * (end - start)).reshape(-1, 3)
    # One point in each 4 mm cube keeps a fine mesh quick to fit.
    cubes = np.round(points / 0.004).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    points = points[np.unique(cubes, return_index=True)[1]]
    placed: Array = points @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom]
    return placed


def enclosing_capsules(points: Array, splits: int = 2) -> Array:
    """One capsule, or up to four where that is much tighter."""
    whole = _capsule(points)
    if not splits or len(points) < 20:
        return whole[None]
    along = points @ _axes(points)[-1]
    cuts = along.min() + np.ptp(along) * np.array([0.25, 0.5, 0.75])
    halves = [(points[along <= cut], points[along >= cut]) for cut in cuts]
    best = min(halves, key=lambda pair: sum(_volume(_capsule(half)) for half in pair))
    parts = np.vstack([enclosing_capsules(half, splits - 1) for half in best])
    return parts if sum(map(_volume, parts)) < _WORTH_A_SPLIT * _volume(whole) else whole[None]


def _capsule(points: Array) -> Array:
    axes = _axes(points)
    local = points @ axes.T
    middle = (local.min(axis=0) + local.max(axis=0)) / 2
    local = local - middle
    options = []
    for index, slack in itertools.product(range(3), (1.02, 1.12)):
        along = local[:, index]
        aside = np.maximum((local**2).sum(axis=1) - along**2, 0.0)
        radius = math.sqrt(aside.max()) * slack + 1e-3
        cap = np.sqrt(radius**2 - aside)
        ends = [
            middle @ axes + axes[index] * at for at in ((along + cap).min(), (along - cap).max())
        ]
        options.append(np.array([*ends[0], *ends[1], radius]))
    return min(options, key=_volume)


def _axes(points: Array) -> Array:
    """Rows, the longest last."""
    centred = points - points.mean(axis=0)
    axes: Array = np.linalg.eigh(centred.T @ centred)[1].T
    return axes


def _volume(capsule: Array) -> float:
    radius = float(capsule[6])
    return math.pi * radius**2 * (math.dist(capsule[:3], capsule[3:6]) + 4 / 3 * radius)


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
