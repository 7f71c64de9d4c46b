"""What never moves: the light, the floor, the table and the robot's column."""

import itertools

import numpy as np
import viser

from lami_bt.console.view3d.figure import Figure, Part
from lami_bt.console.view3d.meshes import block, capsule, cylinder, joined, lathe
from lami_bt.console.view3d.palette import ACCENT, SLATE, WHITE, WOOD
from lami_bt.motion.settings import RobotSettings
from lami_bt.sim.gravity import FLOOR_Z_M

BACKGROUND = (222, 233, 244)
TABLE_TOP_M = 0.035


def furnish(api: viser.SceneApi, settings: RobotSettings) -> None:
    _light(api)
    x, y = settings.table.size
    rug = lathe([(max(x, y) / 2 + 0.7, FLOOR_Z_M), (0, FLOOR_Z_M)], 64)
    corners = itertools.product((0.05 - x / 2, x / 2 - 0.05), (0.05 - y / 2, y / 2 - 0.05))
    legs = [cylinder(0.022, FLOOR_Z_M, -TABLE_TOP_M).at(*corner, 0) for corner in corners]
    top = block(x, y, TABLE_TOP_M, 0.008).at(0, 0, -TABLE_TOP_M)
    Figure(api, "/table", [Part(top, WOOD), Part(joined(legs), WHITE), Part(rug, SLATE, 0.12)])
    Figure(api, "/column", _column(settings))


def _light(api: viser.SceneApi) -> None:
    """Plain lights: an environment map is slow without a GPU."""
    api.configure_environment_map(None)
    api.configure_default_lights(enabled=False, cast_shadow=False)
    api.set_background_image(np.full((2, 2, 3), BACKGROUND, dtype=np.uint8), format="png")
    api.add_light_hemisphere(
        "/light/sky", ground_color=(190, 188, 198), intensity=2.6, position=(0, 0, 1)
    )
    api.add_light_directional(
        "/light/sun", color=(255, 248, 238), intensity=2.0, position=(2.0, -0.6, 2.4)
    )


def _column(settings: RobotSettings) -> list[Part]:
    column = settings.column
    (x, y, z), radius = column.head_at, column.radius_m
    collar_z = z - column.head_radius_m * 1.35
    body = [
        cylinder(radius, FLOOR_Z_M, collar_z, 0.015).at(x, y, 0),
        cylinder(radius * 3.2, FLOOR_Z_M, FLOOR_Z_M + 0.04, 0.015).at(x, y, 0),
    ]
    for arm in settings.arms.values():
        body.append(capsule((x, y, min(arm.position[2], collar_z)), arm.position, radius * 0.95))
    return [
        Part(joined(body), WHITE),
        Part(cylinder(radius * 0.55, collar_z, z).at(x, y, 0), SLATE),
        Part(cylinder(radius * 1.04, collar_z - 0.04, collar_z - 0.025).at(x, y, 0), ACCENT),
    ]
