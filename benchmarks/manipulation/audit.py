"""Samples what the simulated arms really do every 2 ms, for collisions, limits and spills."""

import math
from dataclasses import dataclass, field

import mujoco
import numpy as np

from benchmarks.manipulation import reference
from benchmarks.manipulation.reference import ARMS, attribute
from lami_bt.scene.objects import Array, Object, vec3
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.room import Room

SAMPLE_S = 0.002
OVERLAP_M = 0.0005  # less is a touch, such as that of an object and the table under it
SLACK = 1.002  # for differences between samples that stand for derivatives
UPRIGHT_RAD, FLOWING_RAD = math.radians(10), math.radians(75)
BESIDE_M = 0.15  # a container may be tilted only with its spout this close to the glass


@dataclass
class Findings:
    samples: int = 0
    collisions: set[str] = field(default_factory=set)
    violations: set[str] = field(default_factory=set)
    spills: set[str] = field(default_factory=set)
    brushes: set[str] = field(default_factory=set)  # a person moved what they hold into the robot

    @property
    def faults(self) -> list[str]:
        return sorted(self.collisions | self.violations | self.spills)


class Audit:
    """Call `watch` after every tick. It covers the time from that tick to the next."""

    def __init__(self, room: Room) -> None:
        self._room, self.findings = room, Findings()
        self._model = model = mujoco.MjModel.from_xml_string(reference.model_xml(room.scene))
        self._data = mujoco.MjData(model)
        self._bodies = [model.body(body).name for body in model.geom_bodyid]
        self._first = {arm: int(model.joint(f"{arm}/joint_1").qposadr[0]) for arm in ARMS}
        self._joints: dict[str, list[Array]] = {arm: [] for arm in ARMS}
        self._grips: dict[str, tuple[str, Array]] = {}  # object: arm, and tool_from_object
        self._shown: dict[str, object] = {}
        self._brushing: set[tuple[str, str]] = set()

    def watch(self, now: float, seconds: float) -> None:
        scene, arms, qpos = self._room.scene, self._room.arms, self._data.qpos
        for arm, first in self._first.items():
            reading = arms.read(arm)
            qpos[first : first + 7], qpos[first + 7 : first + 9] = (
                reading.joints,
                reading.opening_m / 2,
            )
        pulled = {
            o.name
            for o in scene.objects.values()
            if o.held_by in scene.persons and self._shown.get(o.name) is not o
        }
        self._show(scene)
        for time in now + np.arange(round(seconds / SAMPLE_S)) * SAMPLE_S:
            moved = time == now
            for arm, first in self._first.items():
                if sent := arms.windows.get(arm):
                    joints = sent.sample(time)[0]
                    moved = moved or bool((joints != qpos[first : first + 7]).any())
                    qpos[first : first + 7] = joints
                self._joints[arm].append(qpos[first : first + 7].copy())
            self.findings.samples += 1
            if moved:
                self._inspect(scene, pulled if time == now else set())

    def close(self) -> Findings:
        joints = reference.vendor_joints()
        speed = np.array([float(attribute(joint, "limit", "velocity")) for joint in joints])
        upper = np.array([float(attribute(joint, "limit", "upper", "inf")) for joint in joints])
        for arm, samples in self._joints.items():
            angles = np.array(samples)
            shares = {
                "position": np.abs(angles) / upper,
                "speed": np.abs(np.diff(angles, axis=0)) / SAMPLE_S / speed,
                "acceleration": np.abs(np.diff(angles, 2, axis=0))
                / SAMPLE_S**2
                / reference.ACCELERATION_RAD_S2,
            }
            for name, share in shares.items():
                if share.max(initial=0.0) > SLACK:
                    self.findings.violations.add(f"{arm} {name} at {share.max():.0%}")
        for effect in self._room.effects:
            if effect.kind in ("spills", "drops"):
                self.findings.spills.add(f"{effect.kind} {effect.object}")
        return self.findings

    def _show(self, scene: Scene) -> None:
        model, data = self._model, self._data
        mujoco.mj_kinematics(model, data)
        held = {thing.name: thing for thing in scene.held_by(ROBOT)}
        self._grips = {name: self._grips.get(name) or self._grip(held[name]) for name in held}
        for thing in scene.objects.values():
            if self._shown.get(thing.name) is not thing:
                self._shown[thing.name] = thing
                self._put(thing.name, thing.pose)
                body = model.body(f"object/{thing.name}").id
                geoms, bits = model.geom_bodyid == body, (1, 7) if thing.name in held else (2, 0)
                model.geom_contype[geoms], model.geom_conaffinity[geoms] = bits
                model.body_contype[body], model.body_conaffinity[body] = bits
        for person in scene.persons.values():
            if self._shown.get(person.name) is person:
                continue
            self._shown[person.name] = person
            for number, part in enumerate(person.body):
                body = model.body(f"person/{person.name}/{number}")
                axis = np.subtract(part.end, part.start) + np.array([0.0, 0.0, 1e-6])
                data.mocap_pos[body.mocapid[0]] = np.add(part.start, part.end) / 2
                mujoco.mju_quatZ2Vec(data.mocap_quat[body.mocapid[0]], axis)
                model.geom_size[body.geomadr[0], 1] = np.linalg.norm(axis) / 2

    def _grip(self, thing: Object) -> tuple[str, Array]:
        arm = min(ARMS, key=lambda arm: thing.distance_to(vec3(self._tool(arm)[:3, 3])))
        return arm, np.linalg.inv(self._tool(arm)) @ thing.pose

    def _tool(self, arm: str) -> Array:
        site, pose = self._data.site(f"{arm}/tool"), np.eye(4)
        pose[:3, :3], pose[:3, 3] = site.xmat.reshape(3, 3), site.xpos
        return pose

    def _put(self, name: str, pose: Array) -> None:
        qpos = self._data.joint(name).qpos
        qpos[:3] = pose[:3, 3]
        mujoco.mju_mat2Quat(qpos[3:], pose[:3, :3].ravel())

    def _inspect(self, scene: Scene, pulled: set[str]) -> None:
        model, data = self._model, self._data
        mujoco.mj_kinematics(model, data)
        for name, (arm, tool_from_object) in self._grips.items():
            pose = self._tool(arm) @ tool_from_object
            self._put(name, pose)
            self._check_liquid(scene, scene.objects[name], pose)
            mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        pairs = set()
        for index in np.flatnonzero(data.contact.dist < -OVERLAP_M):
            one, other = (self._bodies[geom] for geom in data.contact.geom[index])
            pairs |= {pair for pair in ((one, other), (other, one)) if self._counts(*pair)}
        # An overlap that begins as a person moves what they hold is their doing while it lasts.
        begun = {pair for pair in pairs if pair[1].removeprefix("object/") in pulled}
        self._brushing = begun | (self._brushing & pairs)
        self.findings.brushes |= {other for _, other in self._brushing}
        self.findings.collisions |= {" and ".join(sorted(pair)) for pair in pairs - self._brushing}

    def _counts(self, ours: str, other: str) -> bool:
        """Whether the first is the robot or its load, and must not touch the second."""
        owner, _, name = ours.partition("/")
        if owner != "object" or name not in self._grips:
            return owner in ARMS
        # The hand that takes the load may touch it. A person's first two parts are torso and head.
        hand = other.startswith("person/") and int(other.rpartition("/")[2]) >= 2
        return not (hand and self._at_rest(self._grips[name][0]))

    def _at_rest(self, arm: str) -> bool:
        return bool((self._joints[arm][-1] == self._joints[arm][-2]).all())

    def _check_liquid(self, scene: Scene, thing: Object, pose: Array) -> None:
        tilt = math.acos(min(pose[2, 2], 1.0))
        if not (thing.level > 0 or thing.traits.upright) or tilt < UPRIGHT_RAD:
            return
        spout = pose[:3, 3] + pose[:3, 2] * thing.size[2]
        for glass in scene.objects.values():
            reach = glass.size[0] / 2 if tilt >= FLOWING_RAD else BESIDE_M
            over = math.dist(spout[:2], glass.top[:2]) <= reach and spout[2] > glass.top[2]
            if over and glass.traits.open and glass is not thing:
                return
        self.findings.spills.add(f"{thing.name} tilted away from a glass")
