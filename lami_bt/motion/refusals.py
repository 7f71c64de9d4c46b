"""What rules a request out before any path is looked for."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.motion.grasps import fits
from lami_bt.motion.plan import Failure, MotionRequest
from lami_bt.motion.primitives import Offer, Pick, Place, Point, Primitive, PutBack, Tilt
from lami_bt.motion.settings import GripperSettings
from lami_bt.scene.liquid import FULL_LEVEL
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, TABLE, Scene

_EMPTY_LEVEL = 0.005
_NEARLY_FULL_LEVEL = FULL_LEVEL - 0.05  # less than the shortest pour would fit


def refusal(request: MotionRequest, grippers: Sequence[GripperSettings]) -> Failure | None:
    scene = request.scene
    held = [state.load.name for state in request.arms.values() if state.load]
    for name in held:
        if name not in scene.objects:
            return Failure("object_gone", name)
    load = scene.objects[held[0]] if held else None
    covered = None
    for primitive in request.primitives:
        failure = _missing(scene, primitive)
        if failure is None and isinstance(primitive, Pick):
            load = scene.objects[primitive.object]
            failure = None if load.name in held else _of_pick(scene, load, grippers)
            # Last, since moving what is on top is of no use if the rest is impossible.
            covered = covered or _covered(scene, load, held)
            held.append(load.name)
        elif failure is None and not isinstance(primitive, Point):
            failure = _of_use(scene, load, primitive) if load else Failure("nothing_held", ROBOT)
        if failure:
            return failure
        if load and isinstance(primitive, Place | PutBack | Offer):
            gone = replace(load, held_by=primitive.to if isinstance(primitive, Offer) else None)
            scene, load = scene.with_(gone), None
        if isinstance(primitive, Tilt):
            covered = covered or _covered(scene, scene.objects[primitive.over], held)
    return covered


def _missing(scene: Scene, primitive: Primitive) -> Failure | None:
    objects: list[str | None] = []
    persons: list[str | None] = []
    match primitive:
        case Pick(name) | Tilt(name):
            objects = [name]
        case Place(on, near, away_from):
            objects, persons = [None if on == TABLE else on], [near, away_from]
        case Offer(to):
            persons = [to]
        case Point(at) if scene.locate(at) is None:
            # Only its spelling tells what kind of thing is gone.
            (persons if at[:1].isupper() else objects).append(at)
    for missing in objects:
        if missing is not None and missing not in scene.objects:
            return Failure("object_gone", missing)
    for missing in persons:
        if missing is not None and missing not in scene.persons:
            return Failure("person_gone", missing)
    return None


def _of_pick(scene: Scene, thing: Object, grippers: Sequence[GripperSettings]) -> Failure | None:
    if thing.fixed:
        return Failure("fixed", thing.name)
    if thing.held_by in scene.persons:
        return Failure("held", thing.name, thing.held_by)
    if not any(fits(thing, gripper) for gripper in grippers):
        return Failure("too_wide", thing.name)
    return None


def _covered(scene: Scene, thing: Object, moved: list[str]) -> Failure | None:
    riders = [] if thing.held_by else [o for o in scene.resting_on(thing) if o.name not in moved]
    return Failure("covered", thing.name, riders[0].name) if riders else None


def _of_use(scene: Scene, load: Object, primitive: Primitive) -> Failure | None:
    match primitive:
        case Offer() if load.traits.sharp:
            return Failure("sharp", load.name)
        case Tilt(over):
            return _of_pour(load, scene.objects[over])
        case Place(str(on)) if on in scene.objects:
            target = scene.objects[on]
            if target.name == load.name:
                return Failure("same_object", load.name)
            if not target.traits.takes:
                return Failure("no_surface", target.name)
            if target.held_by in scene.persons:
                return Failure("held", target.name, target.held_by)
    return None


def _of_pour(source: Object, target: Object) -> Failure | None:
    if source.name == target.name:
        return Failure("same_object", source.name)
    for thing in (source, target):
        if not thing.traits.container:
            return Failure("not_a_container", thing.name)
    if not target.traits.open:
        return Failure("closed", target.name)
    if source.level < _EMPTY_LEVEL:
        return Failure("empty", source.name)
    if target.level >= _EMPTY_LEVEL and target.contains not in (None, source.contains):
        return Failure("mixed", target.name, target.contains)
    if target.level > _NEARLY_FULL_LEVEL:
        return Failure("full", target.name)
    return None
