"""Requests to put something on, in or next to a thing, where someone points, or away."""

from dataclasses import replace

from lami_bt.planning.rules.carrying import announce, calls_for, handled, is_receptacle, move_away
from lami_bt.planning.rules.case import Case, Decision
from lami_bt.planning.rules.choice import candidates, choose, need
from lami_bt.planning.rules.grounding import prefer
from lami_bt.planning.rules.intent import THERE, Description, Intent
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import TABLE

_BESIDE = ("near", "by")


def as_putting(case: Case) -> Intent | None:
    """ "I want the apple on the tray" is a request to put, unless the apple is there already."""
    intent = case.request.intent
    said = intent.thing or Description()
    if not said.landmark or said.landmark.doubtful or intent.recipient is not None:
        return None
    thing = replace(said, relation=None, landmark=None)
    taken = {case.scene.support_of(found) for found in case.find(thing)}
    places = [mark.name for mark in case.find(said.landmark) if mark.traits.takes]
    if case.lexicon.is_everything(said) or not (
        taken and places and taken.isdisjoint(places) and said.relation in ("on", "in")
    ):
        return None
    return replace(intent, act="put", thing=thing, target=said.landmark, relation=said.relation)


def put(case: Case) -> Decision:
    intent = case.request.intent
    said = intent.thing or Description()
    if intent.relation == THERE:
        return _put_there(case, said)
    if intent.target is None or case.lexicon.has("table", intent.target.words):
        things = handled(case, said, candidates(case, said))
        if not case.request.invited:
            return case.decline("on_table", things=case.listed(things))
        calls = calls_for(case, "put", things, TABLE)
        return announce(case, "", "put_down", calls, things=case.summed(things))
    if intent.relation in _BESIDE:
        return _put_beside(case, said, intent.target)
    if intent.relation not in (None, "on", "in"):
        return case.decline("no_such_place")
    targets = prefer(candidates(case, intent.target, "target"), lambda thing: thing.traits.takes)
    return _put_on(case, said, intent.target, targets)


def discard(case: Case) -> Decision:
    said = case.request.intent.thing or Description()
    bins = [thing for thing in case.scene.objects.values() if thing.traits.takes == "in"]
    if (target := case.request.intent.target) and target.names:
        bins = case.find(target) or bins
    if not bins:
        return case.decline("no_bin")
    return _put_on(case, said, Description(), prefer(bins, lambda thing: _is_waste(case, thing)))


def put_away(case: Case) -> Decision:
    """Into what is named after the things or has their like. Only clearing uses the waste bin."""
    intent, scene = case.request.intent, case.scene
    said = intent.thing or Description()
    if intent.target:
        return put(case)
    found, clearing = candidates(case, said), case.lexicon.is_everything(said)
    places = [o for o in scene.standing() if is_receptacle(o) and (clearing or o not in found)]
    if not clearing:
        kinds = {thing.kind for thing in found}
        places = [place for place in places if not _is_waste(case, place)]
        places = prefer(places, lambda o: any(t.kind in kinds for t in scene.resting_on(o)))
        places = prefer(places, lambda o: case.lexicon.fitting(said.words[-1:], [o]))
    widest = max((min(o.size[:2]) for o in found if not is_receptacle(o)), default=0.0)
    longest = max((max(o.size[:2]) for o in found if not is_receptacle(o)), default=0.0)
    places = prefer(places, lambda o: min(o.size[:2]) > widest and max(o.size[:2]) > longest)
    places = prefer(places, lambda place: place.traits.takes == "in")
    if places:
        return _put_on(case, said, Description(), prefer(places, lambda o: not _is_waste(case, o)))
    return _ask_where(case, said) if clearing else move_away(case)


def _is_waste(case: Case, thing: Object) -> bool:
    """By what people call it: `bin` and `trash_can` are for waste, but `parts_bin` is not."""
    words = [word for word in name_words(thing.name) if word != thing.color]
    return case.lexicon.has("waste", words[:1])


def _ask_where(case: Case, said: Description) -> Decision:
    things = handled(case, said, candidates(case, said))
    chosen = Description(names=tuple(thing.name for thing in things), every=True)
    case = case.meaning(Intent("put", chosen))
    return case.ask_for("place", "where_to", things=case.summed(things))


def _put_there(case: Case, said: Description) -> Decision:
    if case.request.intent.target:  # no gesture has shown the place
        return _ask_where(case, said)
    things = handled(case, said, candidates(case, said))
    calls = calls_for(case, "put_there", things, case.request.speaker)
    return announce(case, need(case, things), "put_there", calls, things=case.summed(things))


def _put_beside(case: Case, said: Description, place: Description) -> Decision:
    marks, found = candidates(case, place, "target"), candidates(case, said)
    found = prefer(found, lambda thing: len(marks) > 1 or thing not in marks)
    things = handled(case, said, found, marks[:1])
    if not (marks := [mark for mark in marks if mark not in things]):
        return case.decline("unclear_thing")
    heap = replace(place, any_one=place.any_one or case.means_many(place))
    (mark,) = choose(case, "target", heap, marks, things)
    calls = calls_for(case, "put_beside", things, mark.name)
    values = {"things": case.summed(things), "target": case.called(mark)}
    return announce(case, need(case, [*things, mark]), "put_beside", calls, **values)


def _put_on(case: Case, said: Description, place: Description, targets: list[Object]) -> Decision:
    found = prefer(candidates(case, said), lambda thing: thing not in targets)
    names = {target.name for target in targets}
    if len(found) > 1:
        found = prefer(found, lambda thing: case.scene.support_of(thing) not in names)
    things = handled(case, said, found, targets[:1])
    (target,) = choose(case, "target", place, targets, things)
    values = {"things": case.summed(things), "target": case.called(target)}
    if all(case.scene.support_of(thing) == target.name for thing in things):
        return case.decline("already_there", **values)
    calls = calls_for(case, "put", things, target.name)
    key = "put_in" if target.traits.takes == "in" else "put_on"
    return announce(case, need(case, [*things, target]), key, calls, **values)
