"""The liquid in a container, level however that is tilted, and the stream that runs out."""

import numpy as np

from lami_bt.console.view3d.looks import INSIDES
from lami_bt.console.view3d.meshes import Mesh, lathe
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.liquid import POURING_TILT_RAD, spout_is_over
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene
from lami_bt.sim.gravity import FLOOR_Z_M

RINGS = 20
UPRIGHT_RAD = 0.15


def liquid_in(thing: Object) -> Mesh:
    """In the container's frame. Its faces are always the same, so only vertices need sending."""
    radii, heights = np.array(INSIDES[thing.kind]).T
    upright = thing.tilt < UPRIGHT_RAD
    top = heights[0] + (heights[-1] - heights[0]) * (thing.level if upright else 1.0)
    wall = [(float(np.interp(z, heights, radii)), z) for z in np.linspace(heights[0], top, RINGS)]
    mesh = lathe([(0, heights[0]), *wall, wall[-1], (0, top)], 16).scaled(*thing.size)
    if upright:
        return mesh
    # What lies above the surface is drawn in towards the lowest point, and so stays inside.
    lift = mesh.vertices @ thing.pose[2, :3]
    lowest, depth = mesh.vertices[lift.argmin()], lift - lift.min()
    shares = np.minimum(1.0, np.quantile(depth, thing.level) / np.maximum(depth, 1e-9))
    return Mesh(lowest + (mesh.vertices - lowest) * shares[:, None], mesh.faces)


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
