"""Why a search failed. A cause is named once the action works without it."""

from collections.abc import Sequence

from lami_bt.motion.actions.situation import PlanSituation
from lami_bt.motion.plan import Failure
from lami_bt.motion.primitives import Offer, Pick, Place, Point, Primitive, PutBack, Tilt
from lami_bt.motion.search import CLOSER, QUICK, Search, Trace
from lami_bt.scene.scene import ROBOT, TABLE

CHECKING = ((QUICK, False), (CLOSER, False))
_SUSPECTS = 4


def diagnose(
    search: Search,
    start: PlanSituation,
    primitives: Sequence[Primitive],
    trace: Trace,
    until: float,
) -> list[Failure]:
    """The true causes, the likeliest first. There are several if moving any one thing would do."""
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
        case Pick(name) | Tilt(name) | Offer(name) | Point(name):
            return name
        case Place(on, near, away_from):
            return on or near or away_from or TABLE
        case PutBack():
            return TABLE
    return ""


def _subject(start: PlanSituation, primitives: Sequence[Primitive], index: int) -> str:
    """What the primitive is about; for `Carry`, the load."""
    named = (_named(primitive) for primitive in primitives[index::-1])
    holder = start.holder
    return next(filter(None, named), start.load(holder).name if holder else ROBOT)
