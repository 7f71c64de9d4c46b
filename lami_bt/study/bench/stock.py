"""The people and objects that situations are made of."""

from dataclasses import dataclass
from typing import Literal

from lami_bt.scene.kinds import KINDS, Vec3
from lami_bt.scene.objects import Object, yawed

Role = Literal["drink", "seasoning", "food", "glass", "other", "cover", "tool", "special"]
EVERYDAY: tuple[Role, ...] = ("drink", "seasoning", "food", "glass", "other")
BOTTLE_LEVEL = 0.95  # enough for two glasses

NAMES = (
    "Ada", "Amir", "Bea", "Carlos", "Chen", "Daniel", "Elif", "Felix", "Greta", "Hana", "Ingrid",
    "Jonas", "Kwame", "Lena", "Maria", "Noor", "Oscar", "Priya", "Ravi", "Sofia", "Tariq", "Yuki",
)  # fmt: skip


@dataclass(frozen=True)
class Item:
    name: str
    kind: str
    role: Role
    called: tuple[str, ...]  # the first is what it holds, if it holds something
    contains: str | None = None
    color: str | None = None
    size: Vec3 | None = None

    @property
    def word(self) -> str:
        """What tells it from others of its kind."""
        return self.color or self.called[0]

    def standing_at(self, x: float, y: float, yaw_rad: float) -> Object:
        return Object.of_kind(
            self.name,
            self.kind,
            (round(x, 3), round(y, 3)),
            size=self.size or KINDS[self.kind].size,
            rotation=yawed(yaw_rad),
            color=self.color,
            contains=self.contains,
            level=BOTTLE_LEVEL if self.contains else 0.0,
        )


def _filled(stuff: str, kind: str, role: Role) -> Item:
    name = f"the_{stuff}_{kind}".replace(" ", "_")
    called = (stuff, f"{stuff} {kind}", *([f"{kind} of {stuff}"] if kind != "shaker" else []))
    return Item(name, kind, role, called, stuff if KINDS[kind].container else None)


def _plain(words: str, kind: str, role: Role, size: Vec3 | None = None) -> Item:
    return Item(f"the_{words}".replace(" ", "_"), kind, role, (words,), size=size)


COLA, COLA_ZERO = _filled("cola", "bottle", "drink"), _filled("cola zero", "bottle", "special")
STOCK = (
    COLA,
    *(_filled(s, "bottle", "drink") for s in ("water", "milk", "lemonade", "orange juice", "wine")),
    *(_filled(stuff, "can", "drink") for stuff in ("beer", "iced tea")),
    *(_filled(stuff, "shaker", "seasoning") for stuff in ("salt", "pepper")),
    *(_plain(fruit, "fruit", "food") for fruit in ("apple", "peach", "pear", "plum")),
    *(
        Item(f"the_{color}_glass", "glass", "glass", (f"{color} glass",), color=color)
        for color in ("red", "blue", "green", "yellow")
    ),
    _filled("vinegar", "bottle", "other"),
    _filled("cinnamon", "shaker", "other"),
    _plain("candle", "shaker", "other", (0.05, 0.05, 0.1)),
    _plain("sponge", "box", "other", (0.05, 0.09, 0.05)),
    _plain("stapler", "box", "other", (0.04, 0.12, 0.06)),
    _plain("glue stick", "shaker", "other", (0.03, 0.03, 0.09)),
    _plain("cereal box", "box", "cover", (0.08, 0.3, 0.38)),
    _plain("lego box", "box", "cover", (0.07, 0.36, 0.4)),
    _plain("shopping bag", "box", "cover", (0.1, 0.4, 0.4)),
    _plain("phone", "phone", "tool"),
    _plain("knife", "knife", "tool"),
)
