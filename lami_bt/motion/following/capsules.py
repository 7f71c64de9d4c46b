"""Capsules as rows of seven numbers: start, end and radius."""

import math

import numpy as np

from lami_bt.scene.objects import Array, Object


def around(thing: Object, frame_from_object: Array) -> Array:
    """A capsule that contains the object, in the given frame."""
    size = thing.size
    axis = 2 if thing.traits.round else size.index(max(size))
    across = [side for index, side in enumerate(size) if index != axis]
    radius = thing.radius if thing.traits.round else math.hypot(*across) / 2
    rotation = frame_from_object[:3, :3]
    centre = frame_from_object[:3, 3] + rotation[:, 2] * size[2] / 2
    half = rotation[:, axis] * size[axis] / 2
    return np.concatenate([centre - half, centre + half, [radius]])


def separation(these: Array, those: Array) -> tuple[Array, Array]:
    """For (n, 7) and (m, 7): the gaps (n, m), and unit vectors (n, m, 3) from those to these."""
    one, other = (these[:, 3:6] - these[:, :3]), (those[:, 3:6] - those[:, :3])
    apart = these[:, None, :3] - those[:, :3]
    one_squared = (one * one).sum(axis=1)[:, None] + 1e-12
    other_squared = (other * other).sum(axis=1) + 1e-12
    both = one @ other.T
    along_one = np.einsum("nmi,ni->nm", apart, one)
    along_other = np.einsum("nmi,mi->nm", apart, other)
    skew = np.maximum(one_squared * other_squared - both * both, 1e-18)
    on_one = _share((both * along_other - along_one * other_squared) / skew)
    on_other = _share((both * on_one + along_other) / other_squared)
    on_one = _share((both * on_other - along_one) / one_squared)
    between = apart + on_one[..., None] * one[:, None] - on_other[..., None] * other
    distance = np.sqrt(np.einsum("nmi,nmi->nm", between, between)) + 1e-12
    return distance - these[:, 6:] - those[:, 6], between / distance[..., None]


def _share(values: Array) -> Array:
    share: Array = np.minimum(np.maximum(values, 0.0), 1.0)
    return share
