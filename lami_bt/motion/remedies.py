"""Something else that the robot can do when a request fails. Each is planned before it is named."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.plan import Failure, MotionRequest, Remedy
from lami_bt.motion.primitives import Offer, Pick, Place, Primitive, Tilt
from lami_bt.scene.hindrance import busy, can_reach, hindrance
from lami_bt.scene.scene import TABLE, Scene

_UNREACHED = ("out_of_reach", "blocked", "no_free_spot", "no_path")


def proposals(request: MotionRequest, failures: list[Failure]) -> Iterator[Failure]:
    """The failures with each remedy that is worth checking, the best first."""
    scene = request.scene
    for failure in failures:
        if (
            failure.cause in ("blocked", "covered", "no_free_spot")
            and failure.other in scene.objects
        ):
            yield replace(failure, remedy=Remedy("move_aside", str(failure.other)))
    failure = failures[0]
    load = next((state.load.name for state in request.arms.values() if state.load), "")
    for primitive in request.primitives:
        load = primitive.object if isinstance(primitive, Pick) else load
        for remedy in _deliveries(scene, failure, load, primitive):
            yield replace(failure, remedy=remedy)


def primitives_of(remedy: Remedy) -> tuple[Primitive, ...]:
    if remedy.action == "hand_over":
        return Pick(remedy.object), Offer(remedy.person or "")
    aside = remedy.action == "move_aside"
    return Pick(remedy.object), Place(on=TABLE) if aside else Place(near=remedy.person)


def afterwards(
    request: MotionRequest, done: PlanSituation, primitives: Sequence[Primitive]
) -> MotionRequest:
    """The request after a remedy, which has set down any load: that is picked again."""
    loads = [state.load.name for state in request.arms.values() if state.load]
    again = [Pick(loads[0])] if loads and primitives and not isinstance(primitives[0], Pick) else []
    return replace(request, scene=done.scene, arms=done.arms, primitives=(*again, *primitives))


def _deliveries(scene: Scene, failure: Failure, load: str, primitive: Primitive) -> list[Remedy]:
    unreached = failure.cause in _UNREACHED
    match primitive:
        case Offer(to) if failure.cause == "sharp" or (unreached and failure.subject == to):
            return [Remedy("set_down", load, to)]
        case Place(near=str(near)) if unreached and failure.subject == near:
            return _bringing(scene, load, near)[:-1]
        case Tilt(over) if unreached and failure.subject == over:
            person = _drinker(scene, load, over)
            return _bringing(scene, load, person) if person else []
    return []


def _bringing(scene: Scene, load: str, person: str) -> list[Remedy]:
    """Into their hand if they can take it, else onto the table."""
    down = Remedy("set_down", load, person)
    if busy(scene, scene.persons[person]) or scene.objects[load].traits.sharp:
        return [down]
    return [Remedy("hand_over", load, person), down]


def _drinker(scene: Scene, source: str, target: str) -> str | None:
    """Who holds the glass or is nearest to it, unless the bottle would be no help to them."""
    glass = scene.objects[target]
    nearest = min(scene.persons.values(), key=lambda p: math.dist(p.at, glass.at[:2]), default=None)
    person = scene.persons.get(glass.held_by or "", nearest)
    if person is None or not can_reach(person, glass):
        return None
    bottle = scene.objects[source]
    obstacle = hindrance(scene, person, bottle)
    at_hand = bottle.held_by is None and not obstacle.out_of_reach and not obstacle.hidden_by
    return None if at_hand else person.name
