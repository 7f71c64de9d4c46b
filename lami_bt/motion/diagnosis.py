"""Why a search failed, and what else the robot can do."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.plan import Failure, MotionRequest, Remedy
from lami_bt.motion.primitives import Hold, Offer, Pick, Place, Point, Primitive, PutBack, Tilt
from lami_bt.motion.search import CLOSER, QUICK, Search, Trace
from lami_bt.scene.hindrance import busy, can_reach, hindrance
from lami_bt.scene.scene import ROBOT, TABLE, Scene

CHECKING = ((QUICK, False), (CLOSER, False))
_SUSPECTS = 4

_UNREACHED = ("out_of_reach", "blocked", "no_free_spot", "no_path")


def diagnose(
    search: Search,
    start: PlanSituation,
    primitives: Sequence[Primitive],
    trace: Trace,
    until: float,
) -> list[Failure]:
    """Why a search failed. A cause is named once the action works without it.

    The true causes, the likeliest first. There are several if moving any one thing would do.
    """
    scene, needed = start.scene, _needed(start, primitives)
    others = frozenset([*scene.objects, *scene.persons]) - needed
    subject = _subject(start, primitives, trace.furthest)
    failed = primitives[trace.furthest] if primitives else None
    suspects = [name for name in trace.suspects if name in others]
    placing = isinstance(failed, Place | PutBack)
    on_a_thing = isinstance(failed, Place) and failed.on in scene.objects
    crowded = placing and not trace.sketched and not (on_a_thing and trace.had_room)

    # With nothing in the way, the search above was already one on an empty table.
    bare = trace
    if suspects or placing:
        found = search.run(start, primitives, (*CHECKING, (QUICK, True)), others, until)
        bare = found if isinstance(found, Trace) else Trace(furthest=-1)
    if bare.furthest >= 0:
        return [_on_an_empty_table(start, primitives, bare)]

    def works_without(*names: str) -> bool:
        found = search.run(start, primitives, CHECKING, frozenset(names), until)
        return not isinstance(found, Trace)

    if crowded:
        # There is no room only if things take it up. A hand over the spots is in the way.
        people = [name for name in suspects if name in scene.persons]
        if not (people and (works_without(*people) or not works_without(*others - {*people}))):
            inside = scene.resting_on(scene.objects[subject]) if on_a_thing else []
            return [Failure("no_free_spot", subject, thing.name) for thing in inside[:2]] or [
                Failure("no_free_spot", subject)
            ]
        suspects = people
    if subject == TABLE:  # then it is the load that cannot get through
        picks = [p for p in primitives[: trace.furthest] if isinstance(p, Pick)]
        subject = _subject(start, picks[-1:], 0)
    culprits = [name for name in suspects[:_SUSPECTS] if works_without(name)]
    blocked = [Failure("blocked", subject, name) for name in culprits or suspects[:1]]
    return blocked or [Failure("no_path", subject)]


def _on_an_empty_table(
    start: PlanSituation, primitives: Sequence[Primitive], trace: Trace
) -> Failure:
    if not primitives:
        return Failure("no_path", ROBOT)
    failed, subject = primitives[trace.furthest], _subject(start, primitives, trace.furthest)
    if trace.sketched:
        return Failure("no_path", subject)
    if isinstance(failed, Place) and not failed.near and not (failed.on and trace.had_room):
        return Failure("no_free_spot", subject)
    # What the action needs can be in its way too: the bin that the object lies in.
    scene = start.scene
    if isinstance(failed, Pick) and subject in scene.objects:
        support = scene.support_of(scene.objects[subject])
        if support in scene.objects and trace.suspects[:1] == [support]:
            return Failure("blocked", subject, support)
    return Failure("out_of_reach", subject)


def _needed(start: PlanSituation, primitives: Sequence[Primitive]) -> set[str]:
    """The objects that the action is about, and what they stand on."""
    objects = start.scene.objects
    names = {state.load.name for state in start.arms.values() if state.load}
    names |= {name for primitive in primitives if (name := _named(primitive)) in objects}
    return names | {start.scene.support_of(objects[name]) or TABLE for name in names}


def _named(primitive: Primitive) -> str:
    match primitive:
        case Pick(name) | Tilt(name) | Offer(name) | Hold(name) | Point(name):
            return name
        case Place(on, near, away_from, beside=beside):
            return on or near or away_from or beside or TABLE
        case PutBack():
            return TABLE
    return ""


def _subject(start: PlanSituation, primitives: Sequence[Primitive], index: int) -> str:
    """What the primitive is about; for `Carry`, the load."""
    named = (_named(primitive) for primitive in primitives[index::-1])
    holder = start.holder
    return next(filter(None, named), start.load(holder).name if holder else ROBOT)


def proposals(request: MotionRequest, failures: list[Failure]) -> Iterator[Failure]:
    """What else the robot can do when a request fails. Each is planned before it is named.

    The failures with each remedy that is worth checking, the best first.
    """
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
