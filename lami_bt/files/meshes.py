"""A mesh file that gives a kind of object its looks."""

from pathlib import Path
from typing import TYPE_CHECKING

from lami_bt.errors import LamiError

if TYPE_CHECKING:
    from trimesh import Trimesh

SUFFIXES = (".stl", ".obj", ".ply", ".glb")
MAX_BYTES = 20 << 20


def read_mesh(path: Path) -> "Trimesh":
    """Its shape alone, with z up, in a cube of size 1 that stands on the origin."""
    import trimesh  # It is slow to import, and most tables have no mesh.

    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise LamiError(f"{path.name} is no mesh. Name a file in {', '.join(SUFFIXES)}.")
    if not path.is_file():
        raise LamiError(f"There is no file {path}. Give its path from this file's folder.")
    if path.stat().st_size > MAX_BYTES:
        raise LamiError(f"{path.name} is larger than {MAX_BYTES >> 20} MiB. Export it coarser.")
    try:
        mesh = trimesh.load_mesh(path, skip_materials=True)
        low, high = mesh.bounds
    except Exception as error:  # Each format's parser fails in its own way.
        raise LamiError(f"{path.name} has no shape that can be read. Export it again.") from error
    vertices = (mesh.vertices - (low + high) / 2) / (high - low).clip(1e-9)
    if suffix == ".glb":  # glTF has y up.
        vertices = vertices[:, [0, 2, 1]] * (1, -1, 1)
    vertices[:, 2] += 0.5
    return trimesh.Trimesh(vertices, mesh.faces, process=False)
