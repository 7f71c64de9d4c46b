"""A room whose one arm is a gantry: its joints are the tool's x, y and z, and a tilt about y."""

import numpy as np
from scipy.spatial.transform import Rotation

from lami_bt.clock import Clock
from lami_bt.motion.following.follower import Window
from lami_bt.phrases import Phrases
from lami_bt.scene.narrator import Narrator
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.room import Room
from lami_bt.stream import Stream

ARM = "gantry"
TABLE_FOR_TWO = Scene.of(
    Person("Felix", (0.0, -0.8)),
    Person("Daniel", (0.65, 0.15)),
    Object.of_kind("glass", "glass", (0.25, 0.0)),
    Object.of_kind("cola", "bottle", (0.1, 0.25), contains="cola"),
    Object.of_kind("phone", "phone", (0.3, 0.4)),
    Object.of_kind("can", "can", (-0.3, 0.5)),
    Object.of_kind("bin", "bin", (-0.25, 0.1)),
    Object.of_kind("tray", "tray", (-0.25, -0.25)),
)


class Gantry:
    arms = (ARM,)

    def rest(self, arm):
        return np.array([-0.4, 0.0, 0.5, 0.0])

    def max_opening_m(self, arm):
        return 0.085

    def tool_pose(self, arm, joints):
        pose = np.eye(4)
        pose[:3, :3] = Rotation.from_rotvec([0.0, joints[3], 0.0]).as_matrix()
        pose[:3, 3] = joints[:3]
        return pose


class Bench:
    """Steps the room and a narrator that sees only what the senses give it."""

    def __init__(self, scene=TABLE_FOR_TWO, seed=0, listens=False):
        self.clock, self.listens = Clock(), listens
        self.stream = Stream(self.clock)
        self.room = Room(scene, Gantry(), self.clock, self.stream, seed)
        self.narrator = Narrator(Phrases.english())
        self.narrator.watch(self.room.senses.observe().poses)
        self.events = []
        self.history = [self.room.scene]

    def tick(self):
        self.clock.advance()
        self.room.step()
        gripped = [thing.name for thing in self.room.scene.held_by(ROBOT)]
        self.events += self.narrator.watch(
            self.room.senses.observe().poses, gripped, self.clock.now
        )
        self.events += map(self.narrator.hear, self.room.senses.heard()) if self.listens else ()
        self.history.append(self.room.scene)

    def run(self, seconds):
        for _ in range(round(seconds / 0.02)):
            self.tick()

    def settle(self):
        for _ in range(3000):
            self.tick()
            if self.room.settled:
                return [event.text for event in self.events]
        raise AssertionError("The room never settled.")

    def thing(self, name):
        return self.room.scene.objects[name]

    def effects(self):
        return [(effect.kind, effect.object, effect.target) for effect in self.room.effects]

    def move(self, to, tilt=0.0):
        joints = np.array([self.room.arms.read(ARM).joints, [*to, tilt]])
        self.room.arms.follow(ARM, Window(np.array([0.0, 0.4]), joints, np.zeros((2, 4))))
        self.run(0.44)

    def grip(self, opening_m):
        self.room.arms.grip(ARM, opening_m)
        self.run(0.6)

    def pick(self, name):
        x, y, z = self.thing(name).centre
        self.move((x, y, z))
        self.grip(0.0)
        self.move((x, y, z + 0.2))

    def carry(self, name, at):
        self.move(np.add(at, (0.0, 0.0, self.thing(name).size[2] / 2)))

    def place(self, name, at):
        self.carry(name, at)
        self.grip(0.085)

    def offer(self, name, person):
        self.carry(name, self.room.scene.persons[person].ahead(0.45, 0.0, 0.15))
        self.stream.emit("offer", state="start", object=name, person=person)

    def hand_over(self, name, person):
        self.pick(name)
        self.offer(name, person)
        self.run(2.0)
        self.grip(0.085)
        self.stream.emit("offer", state="end", object=name, person=person)
        self.settle()

    def pour(self, source, over, seconds):
        """Holds the source level for this long, with its spout 5 cm above the point."""
        x, y, z = over
        there = (x - self.thing(source).size[2] / 2, y, z + 0.05)
        self.move(there)
        self.snap(there, np.pi / 2)
        self.run(seconds)
        self.snap(there, 0.0)

    def snap(self, to, tilt):
        joints = np.array([self.room.arms.read(ARM).joints, [*to, tilt]])
        self.room.arms.follow(ARM, Window(np.array([0.0, 0.01]), joints, np.zeros((2, 4))))
        self.tick()
