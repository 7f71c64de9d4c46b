"""Simulated people as the camera's people tracker would give them.

A rendered person is made of capsules, in which the pose model seldom finds the hands. So its errors
are measured on photographs, and added to the true joints. All that follows it is the real code.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from emulators.photographs import TABLE_FROM_CAMERA, sitting_together
from emulators.pose_models import pose_models
from emulators.rendering import COLOUR_NOISE, Renderer, look_at
from lami_bt.hardware.frame import Capsule, Frame, transformed
from lami_bt.hardware.people import skeleton as joints
from lami_bt.hardware.people.finder import Finder
from lami_bt.hardware.people.monocular import Placer
from lami_bt.hardware.people.settings import PeopleSettings
from lami_bt.hardware.people.skeleton import Body, Skeleton, lift
from lami_bt.hardware.people.tracker import Roster
from lami_bt.hardware.seats import Seat
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array, vec3
from lami_bt.scene.persons import SIDES, Person
from lami_bt.scene.rays import Ray, turn
from lami_bt.scene.scene import Scene

CAMERA = look_at((-1.4, 0.0, 1.1), (0.1, 0.0, 0.15))  # far enough back to see the faces too
FRAME_S = 1 / 8  # the pace of one core with two people in view
SKULL_M = 0.09  # the head's radius; the eyes are on its surface
DRIFT_S = 2.0
# Assumed standard deviations: a hand's distance, a person's size, and their place beside the seat.
GUESS_M, BUILD, OFF_SEAT_M = 0.06, 0.15, 0.06
LENS = np.array([[900.0, 0, 640], [0, 900, 360], [0, 0, 1]])


@dataclass(frozen=True)
class ModelErrors:
    """Root mean squares."""

    joint_m: float  # across the line of sight, from frame to frame
    shape_m: float  # along it, in the model's own guess
    facing_rad: float  # of the head's heading; it lasts
    trembling_rad: float  # the same, from frame to frame

    @classmethod
    def on_photographs(cls, frames: int = 40) -> "ModelErrors":
        """Under the renderer's colour noise. Both people are taken to look into the lens."""
        finder = Finder(PeopleSettings(models=pose_models()), Path())
        random = np.random.default_rng(0)
        frame, seen = sitting_together(), (list[Skeleton](), list[Skeleton]())
        for _ in range(frames):
            grain = random.normal(0, COLOUR_NOISE, (*frame.depth_m.shape, 1))
            for found in finder.find(np.clip(frame.colour + grain, 0, 255).astype(np.uint8)):
                seen[int(found.pixels[joints.NOSE, 0] > frame.intrinsics[0, 2])].append(found)
        rows, lens = [], vec3(TABLE_FROM_CAMERA[:3, 3])
        for skeletons in (track[len(track) // 3 :] for track in seen):
            bodies = [body for s in skeletons if (body := lift(s, frame, TABLE_FROM_CAMERA))]
            turns = [turn(Ray(b.head, lens).heading, math.atan2(*b.facing[1::-1])) for b in bodies]
            shown = skeletons[-1].visible >= joints.SEEN
            pixels = _rms(np.std([s.pixels[shown] for s in skeletons], axis=0))
            shape_m = _rms(np.std([s.shape_m[shown, 2] for s in skeletons], axis=0))
            joint_m = pixels * frame.depth_m.min() / frame.intrinsics[0, 0]
            rows.append((joint_m, shape_m, np.mean(turns), np.std(turns)))
        return cls(*map(_rms, np.array(rows).T))


@dataclass(frozen=True)
class PlaceErrors:
    """Of the eyes and of a hand: root mean squares along x, y and z, in metres."""

    lasting: Array  # (2, 3)
    trembling: Array  # (2, 3)

    @classmethod
    def of(cls, errors: Sequence[Array]) -> "PlaceErrors":
        """Each is (frames, 2, 3), of one pose."""
        means, spreads = ([f(e, axis=0) for e in errors] for f in (np.mean, np.std))
        return cls(*(np.sqrt(np.mean(np.square(values), axis=0)) for values in (means, spreads)))


def rendered(
    scene: Scene, poses: Sequence[Person], errors: ModelErrors, seed: int
) -> Iterator[Body | None]:
    """One person, frame after frame, lifted by a rendered depth image."""
    renderer, random = Renderer(CAMERA, seed=seed), np.random.default_rng(seed)
    table = replace(scene, persons={})
    lasting_rad = random.normal(0, errors.facing_rad, 2)
    for person in poses:
        true = transformed(np.linalg.inv(CAMERA), _joints(person))
        frame = renderer.render(table, {}, list(_capsules(person)))
        pixels = frame.project(true + random.normal(0, errors.joint_m, true.shape))
        inside = ((pixels >= 0) & (pixels < frame.depth_m.shape[::-1])).all(axis=1)
        shape_m = true + random.normal(0, errors.shape_m, true.shape)
        shape_m[joints.NOSE] += 0.1  # Only its direction is used, and that is replaced.
        body = lift(Skeleton(pixels, inside.astype(float), shape_m), frame, CAMERA)
        off_rad = lasting_rad + random.normal(0, errors.trembling_rad, 2)
        yield body and replace(body, facing=_facing(person, off_rad))


class Tracking:
    """Errors of the measured sizes, with no rendering, for long runs. The lasting ones drift."""

    def __init__(self, scene: Scene, model: ModelErrors, places: PlaceErrors, seed: int) -> None:
        self._roster, self._random = roster(scene), np.random.default_rng(seed)
        # Per person: the eyes, both hands, and the head's heading and pitch.
        self._lasting = np.vstack([places.lasting[[0, 1, 1]], [model.facing_rad] * 3])
        self._trembling = np.vstack([places.trembling[[0, 1, 1]], [model.trembling_rad] * 3])
        self._drifts = {name: self._random.normal(0, self._lasting) for name in scene.persons}

    def see(self, scene: Scene, now: float) -> Scene:
        bodies = [self._body(person) for person in scene.persons.values()]
        return replace(scene, persons=self._roster.see(bodies, {}, now))

    def _body(self, person: Person) -> Body:
        kept = math.exp(-FRAME_S / DRIFT_S)
        fresh = self._random.normal(0, self._lasting * math.sqrt(1 - kept**2))
        self._drifts[person.name] = drift = self._drifts[person.name] * kept + fresh
        off = drift + self._random.normal(0, self._trembling)
        eyes, left, right = map(vec3, np.add(off[:3], [person.eyes, *person.hands]))
        neck, facing = (*eyes[:2], 0.3), _facing(person, off[3, :2])
        return Body(neck, eyes, (neck, neck), (None, None), (left, right), facing, eyes)


class WebcamTracking:
    """The same without depth. The skeletons go through the real code that places them.

    No photograph here has a known depth, so the model's lasting errors are assumed, not measured.
    """

    def __init__(
        self,
        scene: Scene,
        model: ModelErrors,
        seed: int,
        gripped: Callable[[], Collection[str]] = tuple,
        guess_m: float = GUESS_M,
    ) -> None:
        self._model, self._gripped, self._guess_m = model, gripped, guess_m
        self._roster, self._random = roster(scene), (random := np.random.default_rng(seed))
        seats = [person.at + random.normal(0, OFF_SEAT_M, 2) for person in scene.persons.values()]
        self._placer = Placer(CAMERA, seats, scene)
        self._frame = Frame(np.zeros((0, 0, 3), np.uint8), np.zeros((0, 0), np.float32), LENS, 0.0)
        self._builds = {name: random.normal(1, BUILD) for name in scene.persons}
        # Per person: the distance of the head and of each hand, and the head's heading and pitch.
        self._drifts = {name: random.normal(size=5) for name in scene.persons}

    def see(self, scene: Scene, now: float) -> Scene:
        kept = math.exp(-FRAME_S / DRIFT_S)
        for drift in self._drifts.values():
            drift[:] = drift * kept + self._random.normal(0, math.sqrt(1 - kept**2), 5)
        persons = scene.persons.values()
        loose = (thing for name, thing in scene.objects.items() if name not in self._gripped())
        lifted = [thing for thing in loose if not scene.support_of(thing)]
        bodies = self._placer.bodies(map(self._skeleton, persons), self._frame, lifted)
        turned = [replace(b, facing=self._facing(p)) for b, p in zip(bodies, persons, strict=True)]
        return replace(scene, persons=self._roster.see(turned, {}, now))

    def _skeleton(self, person: Person) -> Skeleton:
        places, model, drift = _joints(person), self._model, self._drifts[person.name]
        true = transformed(np.linalg.inv(CAMERA), places)
        pixels = self._frame.project(true + self._random.normal(0, model.joint_m, true.shape))
        # The model's shape is what the picture shows, at an average person's size.
        neck_m = true[joints.SHOULDERS, 2].mean()
        shape_m = np.column_stack([true[:, :2] / true[:, 2:] * neck_m, true[:, 2]])
        shape_m *= self._builds[person.name]
        shape_m[:, 2] += self._random.normal(0, model.shape_m, joints.JOINTS)
        shape_m[: joints.SHOULDERS[0], 2] += drift[0] * self._guess_m / 2
        for palm, off in zip(joints.PALMS, drift[1:3], strict=True):
            shape_m[palm, 2] += off * self._guess_m
        return Skeleton(pixels, (places[:, 2] > 0).astype(float), shape_m)

    def _facing(self, person: Person) -> Vec3:
        lasting_rad = self._drifts[person.name][3:] * self._model.facing_rad
        return _facing(person, lasting_rad + self._random.normal(0, self._model.trembling_rad, 2))


def roster(scene: Scene) -> Roster:
    seats = {name: Seat(at=p.at, reach=p.reach) for name, p in scene.persons.items()}
    return Roster(PeopleSettings(), seats)


def _facing(person: Person, off_rad: Sequence[float] | Array = (0.0, 0.0)) -> Vec3:
    gaze = Ray(person.eyes, person.looks_at or person.ahead(1.0, 0.0, 0.4))
    heading, pitch = gaze.heading + off_rad[0], gaze.pitch + off_rad[1]
    return math.cos(heading) * math.cos(pitch), math.sin(heading) * math.cos(pitch), math.sin(pitch)


def _skull(person: Person) -> Vec3:
    return vec3(person.eyes - np.multiply(_facing(person), SKULL_M))


def _capsules(person: Person) -> Iterator[Capsule]:
    yield _skull(person), _skull(person), SKULL_M
    yield from ((part.start, part.end, part.radius) for part in person.body if part.name != "head")


def _joints(person: Person) -> Array:
    points = np.tile(person.eyes, (joints.JOINTS, 1))
    points[joints.EARS] = _skull(person)
    for index, (side, hand) in enumerate(zip(SIDES, person.hands, strict=True)):
        points[joints.SHOULDERS[index]] = shoulder = person.ahead(0.0, 0.17 * side, 0.25)
        points[joints.HIPS[index]] = person.ahead(0.0, 0.1 * side, -0.25)
        points[joints.ELBOWS[index]] = np.add(shoulder, hand) / 2
        points[joints.PALMS[index]] = hand
    return points


def _rms(values: Array) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
