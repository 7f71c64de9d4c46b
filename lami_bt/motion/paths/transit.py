"""The simple ways across open space: straight, or lifted over what stands between."""

import itertools

import numpy as np

from lami_bt.motion.paths.lines import UP, shifted
from lami_bt.motion.paths.screening import screen
from lami_bt.motion.paths.space import Space
from lami_bt.scene.objects import Array

_LIFTS_M = (0.08, 0.18, 0.3, 0.42)
_DRAWN_IN = (0.0, 0.3)  # shares of the way to the shoulder
_MOST_ROUTES = 24


def straight(space: Space, start: Array, end: Array) -> list[Array] | None:
    edge = space.edge(start, end)
    return [edge] if edge is not None and space.clear(edge) else None


def lifted(space: Space, start: Array, end: Array) -> list[Array] | None:
    """By way of one or two raised poses, the quickest such route first."""
    middle = space.project((start + end)[None] / 2)
    anchors = [start, end] if middle is None else [start, end, middle[0]]
    nodes = [start, end]
    groups: list[list[int]] = [[] for _ in anchors]
    for anchor, joints in _raised(space, np.array(anchors)):
        groups[anchor].append(len(nodes))
        nodes.append(joints)
    routes: list[tuple[int, ...]] = [(0, via, 1) for via in range(2, len(nodes))]
    routes += [(0, *vias, 1) for vias in itertools.product(groups[0], groups[1])]
    steps = (np.array(nodes)[:, None] - np.array(nodes)) / space.arm.limits.speed
    seconds = np.linalg.norm(steps, axis=2)
    routes.sort(key=lambda route: sum(seconds[pair] for pair in itertools.pairwise(route)))

    edges: dict[tuple[int, int], list[Array] | None] = {}
    for route in routes:
        pairs = list(itertools.pairwise(route))
        if len(edges) > _MOST_ROUTES or any(edges.get(pair, True) is None for pair in pairs):
            continue
        pieces = []
        for one, other in pairs:
            if (one, other) not in edges:
                edges[one, other] = straight(space, nodes[one], nodes[other])
            pieces += edges[one, other] or []
            if edges[one, other] is None:
                break
        else:
            return pieces
    return None


def _raised(space: Space, anchors: Array) -> list[tuple[int, Array]]:
    """Free poses above each anchor, with the anchor's index."""
    poses, anchor_of = [], []
    for index, pose in enumerate(space.arm.tool_pose(anchors)):
        home = (space.arm.shoulder - pose[:3, 3]) * (1, 1, 0)
        for lift_m, share in itertools.product(_LIFTS_M, _DRAWN_IN):
            poses.append(shifted(pose, UP * lift_m + home * share))
            anchor_of.append(index)
    reached, joints = screen(space.arm, np.array(poses), anchors[anchor_of], space.budget)
    return [
        (anchor_of[index], via)
        for index, via in zip(reached, joints, strict=True)
        if space.free(via, space.wide)
    ]
