"""One frame to one scene: tags first, then people, then whatever else is on the table."""

from dataclasses import replace

from lami_bt.hardware.camera.messages import ArmShapes, Setup
from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.tags import find_tags
from lami_bt.hardware.objects.tracker import ObjectTracker
from lami_bt.hardware.people.tracker import PeopleTracker
from lami_bt.scene.scene import Scene


class Vision:
    def __init__(self, setup: Setup) -> None:
        self._room, pose = setup.room, setup.table_from_camera
        self._objects = ObjectTracker(setup.objects, setup.room, pose)
        self._seated = {name: seat.person(name) for name, seat in setup.seats.items()}
        people = setup.settings.people
        self._people = (
            PeopleTracker(people, setup.seats, setup.room, pose, setup.folder) if people else None
        )

    def see(self, frame: Frame, arms: ArmShapes) -> Scene:
        tags = find_tags(frame)
        if self._people:
            persons, bodies = self._people.see(frame, tags), self._people.bodies()
        else:
            persons = self._seated
            bodies = [(p.start, p.end, p.radius) for one in persons.values() for p in one.body]
        objects = self._objects.see(frame, tags, [*bodies, *arms.capsules], arms.gripped)
        return replace(self._room, objects=objects, persons=persons)
