"""The small panel in the 3D view. viser shows its options and labels as plain text."""

from collections.abc import Callable
from typing import Any

import viser

from lami_bt.console.view3d.palette import ACCENT
from lami_bt.phrases import Phrases
from lami_bt.scene.scene import Scene

NOBODY = "—"  # no name, since a name has letters or digits
WIDTH_PX = 230


class Panel:
    def __init__(
        self,
        gui: viser.GuiApi,
        phrases: Phrases,
        edit: Callable[[dict[str, Any]], None],
        redraw: Callable[[], None],
        reset_camera: Callable[[], None],
    ) -> None:
        gui.configure_theme(show_logo=False, show_share_button=False, brand_color=ACCENT)
        gui.main_panel.float(x=8, y=8, width=WIDTH_PX)
        gui.main_panel.minimize()
        words = phrases.section("view3d")
        self._viewpoint = gui.add_dropdown(
            words["viewpoint"], [NOBODY], hint=words["viewpoint_hint"]
        )
        self._viewpoint.on_update(lambda _: redraw())
        self._names = gui.add_checkbox(words["names"], False)
        self._names.on_update(lambda _: redraw())
        gui.add_button(words["reset_camera"]).on_click(lambda _: reset_camera())
        gui.add_divider()
        self._object = gui.add_dropdown(words["object"], [NOBODY], hint=words["object_hint"])
        self._person = gui.add_dropdown(words["person"], [NOBODY])
        gui.add_button(words["give"]).on_click(
            lambda _: edit(
                {"edit": "give", "object": self._object.value, "person": self._person.value}
            )
        )
        gui.add_button(words["put_down"]).on_click(
            lambda _: edit({"edit": "put_down", "object": self._object.value})
        )
        gui.add_divider()
        name = gui.add_text(words["name"], words["default_name"])
        gui.add_button(words["save"]).on_click(lambda _: edit({"edit": "save", "name": name.value}))

    @property
    def viewpoint(self) -> str:
        """Whose reach and sight to show."""
        return str(self._viewpoint.value)

    @property
    def shows_names(self) -> bool:
        return self._names.value

    def offer(self, scene: Scene) -> None:
        lists: list[tuple[viser.GuiDropdownHandle[Any], tuple[str, ...]]] = [
            (self._viewpoint, (NOBODY, *scene.persons)),
            (self._person, tuple(scene.persons) or (NOBODY,)),
            (self._object, tuple(scene.objects) or (NOBODY,)),
        ]
        for dropdown, options in lists:
            if dropdown.options != options:
                dropdown.options = options
