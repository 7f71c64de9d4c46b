"""Two real people as a camera's frame, from photographs in the public domain.

Grace Hopper is by James S. Davis for the US Navy, and comes with matplotlib. Eileen Collins is
NASA's, by way of scikit-image's sample data. Only the depth is made up: each is a flat card.
"""

from pathlib import Path

import cv2
import numpy as np
from matplotlib import get_data_path

from emulators.rendering import look_at
from lami_bt.hardware.frame import Frame

FILES = (
    Path(__file__).with_name("astronaut.jpg"),
    Path(get_data_path()) / "sample_data" / "grace_hopper.jpg",
)
TABLE_FROM_CAMERA = look_at((-0.8, 0.0, 0.4), (0.0, 0.0, 0.4))
DEPTH_M, WALL_M, WIDTH_PX, TOP_PX, LEFTS_PX = 1.4, 3.5, 380, 180, (170, 750)


def sitting_together(who: tuple[int, ...] = (0, 1), stamp: float = 0.0) -> Frame:
    """Across the table from the camera: the first to its left, the second to its right."""
    colour = np.full((720, 1280, 3), 150, np.uint8)
    depth_m = np.full((720, 1280), WALL_M, np.float32)
    for index in who:
        photograph = cv2.imread(str(FILES[index]))[..., ::-1]
        height = round(WIDTH_PX * photograph.shape[0] / photograph.shape[1])
        card = np.s_[TOP_PX : TOP_PX + height, LEFTS_PX[index] : LEFTS_PX[index] + WIDTH_PX]
        colour[card], depth_m[card] = cv2.resize(photograph, (WIDTH_PX, height)), DEPTH_M
    return Frame(colour, depth_m, np.array([[914.0, 0, 640], [0, 914, 360], [0, 0, 1]]), stamp)
