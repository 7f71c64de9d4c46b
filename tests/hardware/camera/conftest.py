import pytest

from emulators.lab import TABLE, TAGS
from emulators.realsense import EYE, tagged_objects
from emulators.rendering import Renderer, look_at
from emulators.webcam import RenderedWebcam
from lami_bt.hardware.objects.tags import find_tags
from lami_bt.hardware.objects.tracker import ObjectTracker
from lami_bt.scene.scene import Scene


class Watcher:
    """Renders scenes straight into the tracker."""

    def __init__(self):
        self.tagged = tagged_objects(TABLE, TAGS)
        self.renderer = Renderer(look_at(EYE, (0, 0, 0)), 1280, 720)
        self.tracker = ObjectTracker(self.tagged, Scene(), self.renderer.table_from_camera)

    def sees(self, scene, frames=6, solids=(), known=(), gripped=()):
        bodies = [(p.start, p.end, p.radius) for one in scene.persons.values() for p in one.body]
        for _ in range(frames):
            frame = self.renderer.render(scene, self.tagged, solids)
            objects = self.tracker.see(frame, find_tags(frame), [*bodies, *known], gripped)
        return objects


@pytest.fixture
def watcher():
    return Watcher()


@pytest.fixture(scope="module")
def webcam():
    return RenderedWebcam()
