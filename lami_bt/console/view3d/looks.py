"""The drawings that a kind of object can name as its `looks`, and the liquid in them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from trimesh import Trimesh

from lami_bt.console.view3d.figure import (
    CLEAR,
    INK,
    SLATE,
    STEEL,
    WHITE,
    Colour,
    Part,
    named,
    picked,
)
from lami_bt.console.view3d.meshes import (
    Outline,
    ball,
    block,
    capsule,
    cylinder,
    joined,
    lathe,
    shaped,
)
from lami_bt.errors import LamiError
from lami_bt.files.meshes import read_mesh
from lami_bt.scene.kinds import BIN_WALL_M, Vec3
from lami_bt.scene.objects import POURING_TILT_RAD, Object, spout_is_over
from lami_bt.scene.scene import Scene
from lami_bt.sim.physics import FLOOR_Z_M

# The room for liquid in what one can see through.
INSIDES: dict[str, Outline] = {
    "bottle": [(0.45, 0.02), (0.45, 0.6), (0.39, 0.69), (0.17, 0.82), (0.15, 0.98)],
    "glass": [(0.37, 0.07), (0.455, 0.99)],
}

RINGS = 20
UPRIGHT_RAD = 0.15


def looks_of(thing: Object) -> str:
    """The drawing that its kind names, else one that suits its traits."""
    kind = thing.traits
    if kind.mesh or kind.looks:
        return "mesh" if kind.mesh else str(kind.looks)
    if kind.open:
        return "glass"
    return "bin" if kind.takes == "in" else "plain"


def parts_of(thing: Object) -> list[Part]:
    """In the object's frame."""
    looks, colour = looks_of(thing), named(thing.color) or named(thing.name)
    colour = colour or named(thing.traits.color)
    if looks in _IN_A_CUBE:
        parts = _IN_A_CUBE[looks](thing, colour)
        return [replace(part, mesh=shaped(part.mesh, size=thing.size)) for part in parts]
    return _TO_SIZE[looks](thing, colour)


def _plain(thing: Object, colour: Colour | None) -> list[Part]:
    x, y, z = thing.size
    mesh = block(x, y, z, min(thing.size) / 8)
    if thing.traits.round:
        mesh = shaped(cylinder(0.5, 0.0, 1.0, 0.04), size=thing.size)
    return [Part(mesh, colour or picked(thing.kind))]


def _mesh(thing: Object, colour: Colour | None) -> list[Part]:
    try:
        mesh = shaped(read_mesh(Path(str(thing.traits.mesh))), size=thing.size)
    except LamiError:  # A record may be replayed where the file is not.
        return _plain(thing, colour)
    mesh.unmerge_vertices()  # Edges stay sharp.
    return [Part(mesh, colour or picked(thing.kind))]


def _bottle(thing: Object, colour: Colour | None) -> list[Part]:
    body = [(0, 0), (0.44, 0), (0.5, 0.025), (0.5, 0.6), (0.44, 0.7), (0.21, 0.83), (0.19, 0.95)]
    label = lathe([(0.51, 0.26), (0.51, 0.44)])
    return [
        Part(lathe(body), colour or CLEAR, 0.25),
        Part(label + cylinder(0.22, 0.94, 1.0), colour or picked(thing.name)),
    ]


def _glass(_: Object, colour: Colour | None) -> list[Part]:
    wall = lathe([(0.41, 0), (0.5, 1), (0.5, 1), (0.47, 1), (0.47, 1), (0.38, 0.06)])
    rim = lathe([(0.505, 0.965), (0.505, 1.005), (0.46, 1.005), (0.46, 0.965)])
    return [
        Part(wall, colour or CLEAR, 0.33),
        Part(rim + cylinder(0.415, 0.0, 0.06), colour or CLEAR),
    ]


def _can(thing: Object, colour: Colour | None) -> list[Part]:
    paint = colour or named(thing.contains, foods=True) or picked(thing.name)
    return [
        Part(lathe([(0.44, 0.03), (0.5, 0.08), (0.5, 0.88), (0.43, 0.96)]), paint),
        Part(cylinder(0.44, 0.0, 1.0, 0.01), STEEL),
        Part(lathe([(0.505, 0.42), (0.505, 0.56)]), WHITE),
        Part(shaped(cylinder(0.12, 1.0, 1.006), at=(0.18, 0, 0)), SLATE),
    ]


def _shaker(thing: Object, colour: Colour | None) -> list[Part]:
    body = lathe([(0, 0), (0.46, 0), (0.5, 0.05), (0.48, 0.35), (0.38, 0.76)])
    cap = lathe([(0.41, 0.74), (0.41, 0.88), (0.3, 0.97), (0, 1.0)])
    return [Part(body, colour or named(thing.name, foods=True) or WHITE), Part(cap, SLATE)]


def _fruit(thing: Object, colour: Colour | None) -> list[Part]:
    peel = colour or named(thing.name, foods=True) or (240, 140, 60)
    leaf = shaped(ball(1.0, 8), size=(0.2, 0.1, 0.04), at=(0.18, 0, 1.0))
    stalk = capsule((0, 0, 0.9), (0, 0, 1.02), 0.035, 8)
    return [
        Part(shaped(ball(0.5), size=(1, 1, 0.96), at=(0, 0, 0.48)), peel),
        Part(leaf + stalk, (70, 140, 70)),
    ]


def _knife(thing: Object, colour: Colour | None) -> list[Part]:
    x, y, z = thing.size
    outline = lathe([(0.45, -0.02), (0.5, 0.0), (0.5, 0.25), (0.33, 0.41), (0, 0.5)], 8)
    blade = shaped(shaped(outline, along=(1, 0, 0)), size=(x, y, z * 0.2), at=(0, 0, z / 2))
    handle = block(x / 2, y * 0.8, z, z * 0.4, at=(-x / 4, 0, 0))
    return [Part(blade, STEEL), Part(handle, colour or (70, 52, 44))]


def _phone(thing: Object, colour: Colour | None) -> list[Part]:
    x, y, z = thing.size
    screen = block(x * 0.88, y * 0.86, 0.001, at=(0, 0, z))
    return [Part(block(x, y, z, 0.005), colour or INK), Part(screen, (120, 170, 236))]


def _box(thing: Object, colour: Colour | None) -> list[Part]:
    x, y, z = thing.size
    band = block(x + 0.002, y + 0.002, z * 0.25, at=(0, 0, z * 0.5))
    return [Part(block(x, y, z), colour or picked(thing.name)), Part(band, WHITE)]


def _bin(thing: Object, colour: Colour | None) -> list[Part]:
    return _open_box(thing, BIN_WALL_M, colour or (128, 156, 176))


def _tray(thing: Object, colour: Colour | None) -> list[Part]:
    wood = (150, 104, 70)
    return _open_box(thing, thing.size[2] * 0.7, colour or wood)


def _open_box(thing: Object, floor_m: float, colour: Colour) -> list[Part]:
    x, y, z = thing.size
    walls = [block(x, BIN_WALL_M, z, at=(0, side * (y - BIN_WALL_M) / 2, 0)) for side in (-1, 1)]
    walls += [block(BIN_WALL_M, y, z, at=(side * (x - BIN_WALL_M) / 2, 0, 0)) for side in (-1, 1)]
    red, green, blue = (int(channel * 0.8) for channel in colour)
    floor = block(x - BIN_WALL_M, y - BIN_WALL_M, floor_m)
    return [Part(joined(walls), colour), Part(floor, (red, green, blue))]


_Look = Callable[[Object, Colour | None], list[Part]]
_IN_A_CUBE: dict[str, _Look] = {
    "bottle": _bottle, "glass": _glass, "can": _can, "shaker": _shaker, "fruit": _fruit,
}  # fmt: skip
_TO_SIZE: dict[str, _Look] = {
    "knife": _knife, "phone": _phone, "box": _box, "bin": _bin, "tray": _tray,
    "plain": _plain, "mesh": _mesh,
}  # fmt: skip


def liquid_in(thing: Object) -> Trimesh:
    """In the container's frame."""
    radii, heights = np.array(INSIDES[looks_of(thing)]).T
    upright = thing.tilt < UPRIGHT_RAD
    top = heights[0] + (heights[-1] - heights[0]) * (thing.level if upright else 1.0)
    wall = [(float(np.interp(z, heights, radii)), z) for z in np.linspace(heights[0], top, RINGS)]
    mesh = shaped(lathe([(0, heights[0]), *wall, wall[-1], (0, top)], 16), size=thing.size)
    if upright:
        return mesh
    # What lies above the surface is drawn in towards the lowest point, and so stays inside.
    lift = mesh.vertices @ thing.pose[2, :3]
    lowest, depth = mesh.vertices[lift.argmin()], lift - lift.min()
    shares = np.minimum(1.0, np.quantile(depth, thing.level) / np.maximum(depth, 1e-9))
    return Trimesh(lowest + (mesh.vertices - lowest) * shares[:, None], mesh.faces, process=False)


def stream_from(scene: Scene, source: Object) -> tuple[Vec3, float] | None:
    """Where the stream lands, and how far it has fallen. None if nothing flows."""
    if not (source.held_by and source.level > 0 and source.tilt >= POURING_TILT_RAD):
        return None
    x, y, spout_z = source.top
    z = 0.0 if scene.over_table(source.top) else FLOOR_Z_M
    for other in scene.objects.values():
        if other.traits.open and other is not source and spout_is_over(source, other):
            z = other.at[2] + other.size[2] * other.level
    return (x, y, z), max(spout_z - z, 0.001)
