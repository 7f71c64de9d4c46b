"""The simple ways across open space: straight, bowed, or lifted over what stands between."""

import itertools

import numpy as np

from lami_bt.motion.paths.ik import screen
from lami_bt.motion.paths.lines import UP, shifted
from lami_bt.motion.paths.space import Space
from lami_bt.scene.objects import Array

# How far up, and what share of the way towards the shoulder.
_RAISED = (
    (0.08, 0.0),
    (0.17, 0.0),
    (0.28, 0.0),
    (0.4, 0.0),
    (0.15, 0.3),
    (0.33, 0.25),
    (0.2, -0.3),
)
# How far up the middle of a way is bowed, and how far towards the shoulder.
_BOWS = np.array(
    [(0.0, 0.0), (0.06, 0.0), (0.14, 0.0), (0.0, 0.1), (0.06, 0.2), (0.14, 0.1), (0.25, 0.05)]
)
_FEWEST_KNOTS = 9
_CORNER_S, _DOUBT_S = 0.1, 0.25
_MOST_EDGES = 14


def direct(space: Space, start: Array, end: Array) -> list[Array] | None:
    """The quickest free way with no corners."""
    plain = space.edge(start, end, _FEWEST_KNOTS)
    if plain is None:
        return None
    paths = _bowed(space, plain)
    for index in np.argsort(space.durations.along(paths)):
        path = space.level(paths[index])
        if path is not None and space.clear(path):
            return [path]
    return None


def _bowed(space: Space, plain: Array) -> Array:
    """A line in joint space swings the hand wide. The others take it straight, or along a bow."""
    arm, middle = space.arm, len(plain) // 2
    shares = np.linspace(0.0, 1.0, len(plain))[:, None]
    poses = arm.tool_pose(plain[[0, middle, -1]])
    first, halfway, last = poses[:, :3, 3] - poses[:, :3, 2] * arm.gripper.length_m / 2
    on_line = first + shares[middle] * (last - first)
    home = (arm.shoulder - on_line) * (1, 1, 0)
    goals = np.tile(poses[1], (len(_BOWS), 1, 1))
    goals[:, :3, 3] += on_line - halfway + _BOWS @ [UP, home / (np.linalg.norm(home) + 1e-9)]
    _, joints = screen(arm, goals, plain[middle], space.budget, within_m=0.05)
    offsets = np.vstack([plain[middle], joints]) - plain[middle]
    paths = plain + offsets[:, None] * 4 * shares * (1 - shares)
    within = (paths >= arm.limits.lower) & (paths <= arm.limits.upper)
    usable: Array = paths[within.all(axis=(1, 2))]
    return usable


def straight(space: Space, start: Array, end: Array) -> list[Array] | None:
    edge = space.edge(start, end)
    return [edge] if edge is not None and space.clear(edge) else None


def lifted(space: Space, start: Array, end: Array) -> list[Array] | None:
    """The quickest route by way of raised poses and the rest pose.

    It checks only the edges of the route that is the quickest so far, and drops those that fail.
    """
    nodes = np.array([start, end, *_vias(space, start, end)])
    steps = (nodes[:, None] - nodes) / space.arm.limits.speed
    seconds = np.linalg.norm(steps, axis=2) + _CORNER_S
    seconds[0, 1] = np.inf
    heights = space.arm.tool_pose(nodes)[:, 2, 3]
    edges: dict[tuple[int, int], list[Array] | None] = {}
    while len(edges) < _MOST_EDGES and (route := _quickest(seconds)):
        for pair in route:
            if pair not in edges:
                edges[pair] = straight(space, *nodes[list(pair)])
            if edges[pair] is None:
                # Where one edge fails, those that are no higher and no shorter probably do too.
                lower = np.maximum.outer(heights, heights) < heights[list(pair)].max() + 0.02
                seconds += _DOUBT_S * (lower & (seconds > 0.7 * seconds[pair]))
                seconds[pair] = np.inf
                break
        else:
            return [piece for pair in route for piece in edges[pair] or []]
    return None


def _quickest(seconds: Array) -> list[tuple[int, int]] | None:
    """The edges from node 0 to node 1, by way of one to three others."""
    between = seconds[2:, 2:]
    totals, before = [seconds[0, 2:]], []
    for _ in range(2):
        onward = totals[-1][:, None] + between
        totals.append(onward.min(axis=0, initial=np.inf))
        before.append(onward.argmin(axis=0) if len(onward) else onward)
    finishing = np.array(totals) + seconds[2:, 1]
    if not np.isfinite(finishing).any():
        return None
    count, last = np.unravel_index(finishing.argmin(), finishing.shape)
    vias = [int(last)]
    for step in reversed(range(count)):
        vias.insert(0, int(before[step][vias[0]]))
    return list(itertools.pairwise([0, *(via + 2 for via in vias), 1]))


def _vias(space: Space, start: Array, end: Array) -> list[Array]:
    """Free poses above both ends and the middle, and the rest pose."""
    middle = space.project((start + end)[None] / 2)
    anchors = np.array([start, end] if middle is None else [start, end, middle[0]])
    poses, seeds = [], []
    for anchor, pose in zip(anchors, space.arm.tool_pose(anchors), strict=True):
        home = (space.arm.shoulder - pose[:3, 3]) * (1, 1, 0)
        for lift_m, share in _RAISED:
            poses.append(shifted(pose, UP * lift_m + home * share))
            seeds.append(anchor)
    vias = list(screen(space.arm, np.array(poses), np.array(seeds), space.budget)[1])
    rest = space.project(space.arm.rest[None])
    vias += [] if rest is None else [rest[0]]
    return [via for via in vias if space.free(via, space.wide)]
