"""The objects in the picture."""

from collections.abc import Callable

import viser

from lami_bt.console.view3d.figure import INK, Figure, Part, free_slot, of_liquid
from lami_bt.console.view3d.looks import INSIDES, liquid_in, looks_of, parts_of, stream_from
from lami_bt.console.view3d.meshes import block, lathe, shaped
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

SHADOW_M = 0.007  # how far it shows around the foot

Watcher = Callable[[str, viser.MeshHandle], None]


class Things:
    """`watch` is told of each mesh that belongs to an object, so that it can be dragged."""

    def __init__(self, api: viser.SceneApi, watch: Watcher) -> None:
        self._api, self._watch = api, watch
        self._drawn: dict[str, _Thing] = {}

    def draw(self, scene: Scene, *, named: bool) -> None:
        for name, drawn in list(self._drawn.items()):
            if name not in scene.objects or _look(scene.objects[name]) != drawn.look:
                self._drawn.pop(name).remove()
        for name, thing in scene.objects.items():
            if name not in self._drawn:
                slot = free_slot(drawn.slot for drawn in self._drawn.values())
                self._drawn[name] = _Thing(self._api, slot, thing)
                for mesh in self._drawn[name].body.meshes:
                    self._watch(name, mesh)
            self._drawn[name].draw(scene, thing)
            self._drawn[name].label(thing, named)


class _Thing:
    def __init__(self, api: viser.SceneApi, slot: int, thing: Object) -> None:
        self._api, self.slot, self.look = api, slot, _look(thing)
        self._root = Figure(api, f"/things/{slot}")
        self.body = Figure(api, f"/things/{slot}/body", parts_of(thing))
        self._shadow = self.body.add("shadow", _shadow(thing))
        self._liquid: viser.MeshHandle | None = None
        self._stream: viser.MeshHandle | None = None
        self._label: viser.LabelHandle | None = None
        self._shown: Object | None = None

    def draw(self, scene: Scene, thing: Object) -> None:
        before, self._shown = self._shown, thing
        if thing is before:
            return
        self.body.pose(thing.pose)
        self._shadow.visible = thing.held_by is None
        if looks_of(thing) in INSIDES and (before is None or _filling(before) != _filling(thing)):
            self._fill(thing)
        self._pour(scene, thing)

    def label(self, thing: Object, wanted: bool) -> None:
        if wanted and not self._label:
            self._label = self._api.add_label(
                f"{self.body.path}/name",
                thing.name,
                position=(0.0, 0.0, thing.size[2] + 0.02),
                anchor="bottom-center",
                font_screen_scale=0.75,
            )
        elif self._label and not wanted:
            self._label.remove()
            self._label = None

    def remove(self) -> None:
        self._root.remove()

    def _fill(self, thing: Object) -> None:
        if thing.contains and thing.level:
            part = Part(liquid_in(thing), of_liquid(thing.contains))
            self._liquid = self._liquid or self.body.add("liquid", part)
            self._liquid.vertices = part.mesh.vertices.astype("float32")
            self._liquid.faces = part.mesh.faces.astype("uint32")
            self._liquid.color = part.colour
        elif self._liquid:
            self._liquid.remove()
            self._liquid = None

    def _pour(self, scene: Scene, thing: Object) -> None:
        if stream := stream_from(scene, thing):
            colour = of_liquid(thing.contains or "")
            jet = Part(lathe([(0.0035, 0.0), (0.0045, 0.7), (0.007, 1.0), (0, 1.03)], 8), colour)
            self._stream = self._stream or self._root.add("stream", jet)
            self._stream.position, self._stream.scale = stream[0], (1.0, 1.0, stream[1])
        elif self._stream:
            self._stream.remove()
            self._stream = None


def _look(thing: Object) -> tuple[object, ...]:
    return thing.kind, thing.declared, thing.size, thing.color


def _filling(thing: Object) -> tuple[object, ...]:
    return thing.contains, thing.level, thing.pose[2, :3].round(2).tolist()


def _shadow(thing: Object) -> Part:
    """Painted on, because real shadows have the browser draw the scene several times."""
    x, y = (side + 2 * SHADOW_M for side in thing.size[:2])
    z = min(0.0012, thing.size[2] / 2)  # It must not cover a card.
    if thing.traits.round:
        return Part(shaped(lathe([(0.5, z), (0, z)]), size=(x, y, 1)), INK, 0.14)
    return Part(shaped(block(x, y, 0.03, 0.012), size=(1, 1, z / 0.03)), INK, 0.14)
