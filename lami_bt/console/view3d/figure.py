"""A rigid group of meshes in viser's scene, and their soft colours."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import viser
from numpy.typing import ArrayLike
from trimesh import Trimesh
from viser.transforms import SO3

from lami_bt.scene.names import plain_words
from lami_bt.scene.objects import Array, vec3

Colour = tuple[int, int, int]

WHITE: Colour = (250, 250, 252)
STEEL: Colour = (176, 185, 198)
SLATE: Colour = (84, 96, 116)
INK: Colour = (24, 30, 46)
ACCENT: Colour = (26, 146, 174)
GLOW: Colour = (70, 226, 255)
WOOD: Colour = (208, 166, 120)
CLEAR: Colour = (136, 186, 216)
ALERT: Colour = (232, 68, 68)

SHIRTS: tuple[Colour, ...] = (
    (236, 122, 96), (96, 132, 214), (108, 178, 128), (232, 184, 78), (166, 124, 204),
    (226, 130, 170),
)  # fmt: skip
SKINS: tuple[Colour, ...] = ((244, 200, 168), (214, 160, 120), (236, 186, 148), (168, 116, 84))
HAIRS: tuple[Colour, ...] = ((104, 68, 44), (48, 40, 40), (186, 136, 72), (72, 52, 44))

_COLOURS: dict[str, Colour] = {
    "red": (226, 60, 56), "orange": (246, 146, 44), "yellow": (248, 214, 60),
    "green": (84, 176, 92), "blue": (56, 120, 228), "purple": (146, 92, 196),
    "violet": (146, 92, 196), "pink": (242, 140, 180), "brown": (136, 92, 58),
    "black": (44, 46, 54), "white": WHITE, "grey": (146, 152, 162), "gray": (146, 152, 162),
    "silver": STEEL, "gold": (220, 178, 70), "beige": (224, 206, 172), "turquoise": ACCENT,
}  # fmt: skip
_FOODS: dict[str, Colour] = {
    "cola": (74, 36, 22), "coke": (74, 36, 22), "coffee": (84, 52, 32), "tea": (190, 112, 44),
    "water": (110, 184, 240), "milk": (252, 250, 240), "wine": (128, 24, 56),
    "beer": (232, 172, 44), "fanta": (250, 146, 30), "juice": (250, 170, 44),
    "lemonade": (246, 230, 120), "oil": (206, 190, 60), "lemon": (250, 222, 56),
    "lime": (140, 200, 64), "apple": (214, 58, 50), "banana": (248, 220, 84),
    "pear": (186, 204, 84), "tomato": (230, 64, 44), "peach": (250, 170, 120),
    "plum": (112, 60, 132), "pepper": (78, 72, 70),
}  # fmt: skip


def named(*texts: str | None, foods: bool = False) -> Colour | None:
    """The colour of the first word that has one."""
    known = _COLOURS | _FOODS if foods else _COLOURS
    words = (word for text in texts for word in plain_words(text or ""))
    return next((known[word] for word in words if word in known), None)


def picked(name: str) -> Colour:
    """Arbitrary, but always the same for a name."""
    return SHIRTS[zlib.crc32(name.encode(errors="replace")) % len(SHIRTS)]


def of_liquid(liquid: str) -> Colour:
    """A mixture, `cola + milk`, has the mean of its parts' colours."""
    parts = [named(part, foods=True) or picked(part) for part in liquid.split(" + ")]
    red, green, blue = (sum(channel) // len(parts) for channel in zip(*parts, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class Part:
    mesh: Trimesh
    colour: Colour
    opacity: float | None = None


class Figure:
    """`path` is made of numbers and fixed words. A name from the scene never goes into it."""

    def __init__(self, api: viser.SceneApi, path: str, parts: Iterable[Part] = ()) -> None:
        self._api, self.path = api, path
        self.frame = api.add_frame(path, show_axes=False)
        self.meshes = [self.add(str(index), part) for index, part in enumerate(parts)]

    def add(self, key: str, part: Part) -> viser.MeshHandle:
        return self._api.add_mesh_simple(
            f"{self.path}/{key}",
            part.mesh.vertices,
            part.mesh.faces,
            color=part.colour,
            opacity=part.opacity,
            cast_shadow=False,
            receive_shadow=False,
        )

    def place(self, at: ArrayLike, rotation: Array | None = None) -> None:
        """viser sends only what has changed."""
        self.frame.position = vec3(at)
        if rotation is not None:
            self.frame.wxyz = SO3.from_matrix(rotation).wxyz

    def pose(self, parent_from_figure: Array) -> None:
        self.place(parent_from_figure[:3, 3], parent_from_figure[:3, :3])

    def remove(self) -> None:
        self.frame.remove()


def facing(pan_rad: float, tilt_rad: float = 0.0) -> Array:
    """Turns the x axis to the left, and up."""
    return np.asarray(SO3.from_rpy_radians(0.0, -tilt_rad, pan_rad).as_matrix(), dtype=float)


def free_slot(taken: Iterable[int]) -> int:
    """Paths are used again, because viser remembers each removed one for stalled browsers."""
    used = set(taken)
    return next(slot for slot in range(len(used) + 1) if slot not in used)
