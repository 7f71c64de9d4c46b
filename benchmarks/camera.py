"""Rendered tables with sensor noise, played through the real pyrealsense2 pipeline on one core."""

import argparse
import math
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from emulators.lab import TABLE, TAGS
from emulators.photographs import sitting_together
from emulators.pose_models import pose_models
from emulators.realsense import record_table
from lami_bt.app.settings import DeviceSettings
from lami_bt.hardware.camera.device import ArmShapes, Setup, load_libraries
from lami_bt.hardware.camera.pose_file import read_pose
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.camera.source import Source
from lami_bt.hardware.camera.watching import Vision
from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.settings import CORNERS
from lami_bt.hardware.objects.tags import find_tags
from lami_bt.hardware.people.finder import Finder
from lami_bt.hardware.people.settings import PeopleSettings
from lami_bt.scene.hindrance import sight
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.scene import Scene

FRAMES = 45
TURN_RAD = 0.6


@dataclass
class Errors:
    centimetres: list[float] = field(default_factory=list)
    degrees: list[float] = field(default_factory=list)

    def add(self, seen: Object, true: Object) -> None:
        turn = Rotation.from_quat(seen.rotation) * Rotation.from_quat(true.rotation).inv()
        self.centimetres.append(math.dist(seen.at, true.at) * 100)
        self.degrees.append(math.degrees(turn.magnitude()))

    def __str__(self) -> str:
        spreads = ((np.median(v), max(v)) for v in (self.centimetres, self.degrees))
        (cm, worst_cm), (deg, worst_deg) = spreads
        return f"median {cm:.2f} cm and {deg:.1f}°, at worst {worst_cm:.2f} cm and {worst_deg:.1f}°"


def jostled(seed: int, turn_rad: float = TURN_RAD) -> Scene:
    """The lab's table, with each tagged object shifted by up to 2 cm and turned either way."""
    random, things = np.random.default_rng(seed), []
    for thing in (TABLE.objects[name] for name in TAGS):
        x, y = np.add(thing.at[:2], random.uniform(-0.02, 0.02, 2)).tolist()
        rotation = yawed(random.uniform(-turn_rad, turn_rad))
        things.append(replace(thing, at=(x, y, 0.0), rotation=rotation))
    return TABLE.with_(*things)


def played(scene: Scene, folder: Path, seed: int) -> tuple[Scene, Frame, Setup, float]:
    """The last scene and frame, and the seconds of processor time per frame."""
    recorded = record_table(folder / f"{seed}.db3", scene, TAGS, seed=seed)
    seats = {name: {"at": person.at} for name, person in scene.persons.items()}
    devices = DeviceSettings.model_validate(recorded | {"seats": seats})
    assert devices.camera
    pose = read_pose(devices.camera.calibration)
    setup = Setup(devices.camera, devices.objects, devices.seats, Scene(), folder, pose)
    vision = Vision(setup)
    with closing(Source(devices.camera)) as source:
        began = time.process_time()
        for _ in range(FRAMES):
            seen = vision.see(frame := source.next(), ArmShapes())
        return seen, frame, setup, (time.process_time() - began) / FRAMES


def hider(scene: Scene) -> str | None:
    fanta = scene.objects.get("the_fanta_bottle")
    return sight(scene, scene.persons["Daniel"], fanta).hidden_by if fanta else None


def by_corners_alone(frame: Frame, setup: Setup) -> Iterator[Object]:
    """The usual way: OpenCV's pose of each object's largest tag, with no depth and no table."""
    tags = find_tags(frame)
    for name, entry in setup.objects.items():
        if shown := [mount for mount in entry.mounts if mount.id in tags]:
            mount = max(shown, key=lambda m: cv2.contourArea(tags[m.id].astype(np.float32)))
            square, flags = CORNERS * mount.size_m, cv2.SOLVEPNP_IPPE_SQUARE
            _, turn, shift = cv2.solvePnP(
                square, tags[mount.id], frame.intrinsics, None, flags=flags
            )
            pose = np.eye(4)
            pose[:3, :3], pose[:3, 3] = cv2.Rodrigues(turn)[0], shift[:, 0]
            placed = setup.table_from_camera @ pose @ np.linalg.inv(mount.object_from_tag)
            yield entry.described(name).placed(placed)


def main(tables: int, turn_rad: float) -> None:
    ours, plain, costs_s, hidden, boxed, extra = Errors(), Errors(), [], 0, 0, 0
    for seed in range(tables):
        with tempfile.TemporaryDirectory() as folder:
            seen, frame, setup, cost_s = played(true := jostled(seed, turn_rad), Path(folder), seed)
        costs_s.append(cost_s)
        for name in TAGS.keys() & seen.objects.keys():
            ours.add(seen.objects[name], true.objects[name])
        for thing in by_corners_alone(frame, setup):
            plain.add(thing, true.objects[thing.name])
        hidden += hider(true) == "lego_box"
        boxed += hider(true) == "lego_box" and hider(seen) not in (None, *TAGS)
        extra += len(seen.objects) != len(true.objects)
    print(f"Tagged objects: {len(ours.degrees)} of {tables * len(TAGS)} found; {ours}")
    print(f"Baseline, corners alone: {plain}")
    print(f"The untagged box is the occluder on {boxed} of {hidden} tables")
    print(f"Tables with a wrong number of objects: {extra}")
    finder = Finder(PeopleSettings(models=pose_models()), Path())
    photograph, began = sitting_together().colour, time.process_time()
    people = [len(finder.find(photograph)) for _ in range(60)][-1]
    objects_s, people_s = float(np.mean(costs_s)), (time.process_time() - began) / 60
    print(
        f"Frames a second on one core: {1 / objects_s:.1f} for objects; "
        f"{1 / (objects_s + people_s):.1f} with the time for {people} people added"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--turn", type=float, default=math.degrees(TURN_RAD), help="in degrees")
    given = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    load_libraries(CameraSettings())
    main(given.tables, math.radians(given.turn))
