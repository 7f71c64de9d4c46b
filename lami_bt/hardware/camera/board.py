"""The calibration board: a grid of tags on one sheet of paper."""

import numpy as np

from lami_bt.hardware.objects.mounts import CORNERS
from lami_bt.hardware.objects.settings import MAX_TAG
from lami_bt.scene.objects import Array

COLUMNS, ROWS = 3, 4
TAG_M, PITCH_M = 0.045, 0.057

# From the middle of the sheet: x to the right, y up.
CENTRES_M = {
    MAX_TAG + 1 + index: (PITCH_M * (column - (COLUMNS - 1) / 2), PITCH_M * ((ROWS - 1) / 2 - row))
    for index, (row, column) in enumerate(np.ndindex(ROWS, COLUMNS))
}


def corners_m(number: int) -> Array:
    """From the board's middle along the table's axes: the sheet's top is away from the robot."""
    right, up, out = (CORNERS * TAG_M + (*CENTRES_M[number], 0.0)).T
    return np.column_stack([up, -right, out])
