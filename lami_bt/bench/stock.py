"""The objects that situations are made of: our own, and one of each kind that is declared."""

from dataclasses import dataclass
from typing import Literal

from lami_bt.scene.kinds import KINDS, Kind, Kinds, Vec3
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Object, yawed

Role = Literal[
    "drink", "seasoning", "food", "glass", "other", "cover", "tool", "special", "small", "scenery"
]  # fmt: skip
EVERYDAY: tuple[Role, ...] = ("drink", "seasoning", "food", "glass", "other")
BOTTLE_LEVEL = 0.95  # enough for two glasses
MAX_WIDTH_M, MAX_LENGTH_M, MIN_HEIGHT_M = 0.07, 0.25, 0.003  # of what the robot is asked for


@dataclass(frozen=True)
class Item:
    name: str
    kind: str
    role: Role
    called: tuple[str, ...]  # the first is what it holds, if it holds something
    contains: str | None = None
    color: str | None = None
    size: Vec3 | None = None
    declared: Kind | None = None

    @property
    def traits(self) -> Kind:
        return self.declared or KINDS[self.kind]

    @property
    def word(self) -> str:
        """What tells it from others of its kind."""
        return self.color or self.called[0]

    def sounds_like(self, other: "Item") -> bool:
        """All the words of a name of one of them are in a name of the other."""
        ours, theirs = ([set(name_words(name)) for name in item.called] for item in (self, other))
        return any(a <= b or b <= a for a in ours for b in theirs)

    def standing_at(self, x: float, y: float, yaw_rad: float) -> Object:
        return Object.of_kind(
            self.name,
            self.kind,
            (round(x, 3), round(y, 3)),
            size=self.size or self.traits.size,
            declared=self.declared,
            rotation=yawed(yaw_rad),
            color=self.color,
            contains=self.contains,
            level=BOTTLE_LEVEL if self.contains else 0.0,
        )


def _filled(stuff: str, kind: str, role: Role) -> Item:
    name = f"the_{stuff}_{kind}".replace(" ", "_")
    called = (stuff, f"{stuff} {kind}")
    if KINDS[kind].container:
        return Item(name, kind, role, (*called, f"{kind} of {stuff}"), stuff)
    return Item(name, kind, role, called)


def _plain(words: str, kind: str, role: Role, size: Vec3 | None = None) -> Item:
    return Item(f"the_{words}".replace(" ", "_"), kind, role, (words,), size=size)


def _declared(kind: str, traits: Kind, role: Role) -> Item:
    words = name_words(kind)
    called = (" ".join(words), *traits.aliases)
    return Item("_".join(("the", *words)), kind, role, called, declared=traits)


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
    _declared("dowel", Kind(size=(0.04, 0.008, 0.008)), "small"),
    _declared("die", Kind(size=(0.016, 0.016, 0.016)), "small"),
    _declared("poker chip", Kind(size=(0.04, 0.04, 0.003), round=True), "small"),
    _declared("domino", Kind(size=(0.048, 0.024, 0.007)), "small"),
    _declared("pencil", Kind(size=(0.17, 0.008, 0.008)), "small"),
)


def stock_with(declared: Kinds) -> tuple[Item, ...]:
    """A kind that no gripper takes only stands about. One that people would call by the name of
    an everyday item is left out, since a request for either would be ambiguous.
    """
    own = [
        _declared(name, kind, "other" if _can_be_fetched(kind) else "scenery")
        for name, kind in declared.items()
    ]
    everyday = [item for item in STOCK if not item.declared]
    own = [item for item in own if not any(item.sounds_like(other) for other in everyday)]
    return (*(item for item in STOCK if not any(map(item.sounds_like, own))), *own)


def _can_be_fetched(kind: Kind) -> bool:
    x, y, z = kind.size
    return min(x, y) <= MAX_WIDTH_M and max(x, y, z) <= MAX_LENGTH_M and z >= MIN_HEIGHT_M
