"""Follows each skeleton from frame to frame, and looks for new people in between."""

from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.people.detector import Detector, views
from lami_bt.hardware.people.models import DETECTOR, POSE, locate
from lami_bt.hardware.people.pose import PoseModel
from lami_bt.hardware.people.settings import PeopleSettings
from lami_bt.hardware.people.skeleton import Crop, Skeleton

SEARCH_EVERY = 3  # frames; each search takes one of the views


class Finder:
    def __init__(self, settings: PeopleSettings, folder: Path) -> None:
        self._detector = Detector(locate(DETECTOR, settings, folder))
        self._pose = PoseModel(locate(POSE, settings, folder), settings.confidence)
        self._most, self._frames = settings.max_people, count()
        self._found: list[tuple[Skeleton, Crop]] = []

    def find(self, colour: NDArray[np.uint8]) -> list[Skeleton]:
        followed, self._found = self._found, []
        for _, crop in followed:
            self._look(colour, crop)
        searches, pause = divmod(next(self._frames), SEARCH_EVERY)
        if not pause:
            every_view = views(*colour.shape[:2])
            for face, crop in self._detector.detect(colour, every_view[searches % len(every_view)]):
                known = any(skeleton.covers(face) for skeleton, _ in self._found)
                if not known and len(self._found) < self._most:
                    self._look(colour, crop)
        return [skeleton for skeleton, _ in self._found]

    def _look(self, colour: NDArray[np.uint8], crop: Crop) -> None:
        """The model finds the one person in a square, who may be a neighbour found already."""
        found = self._pose.estimate(colour, crop)
        if found and not any(found[0].is_like(other) for other, _ in self._found):
            self._found.append(found)
