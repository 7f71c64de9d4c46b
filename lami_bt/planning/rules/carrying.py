"""Requests to bring, put, throw away, move away or point at something."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.conversation import Call, call_for
from lami_bt.planning.rules.case import AGREEING, Case, Decision
from lami_bt.planning.rules.choice import candidates, check_free, choose, need, recipient
from lami_bt.planning.rules.grounding import prefer
from lami_bt.planning.rules.intent import Description
from lami_bt.robot.roles import Roles
from lami_bt.scene.hindrance import busy
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, TABLE, Scene


def delivery(
    scene: Scene, roles: Roles, thing: Object, person: str, set_down: bool = False
) -> Call:
    """A handover, unless the person is busy or the thing is sharp."""
    unsafe = thing.traits.sharp or busy(scene, scene.persons[person])
    on_table = unsafe or "hand_over" not in roles or (set_down and "set_down" in roles)
    return call_for(roles, "set_down" if on_table else "hand_over", thing.name, person)


def announce(case: Case, why: str, key: str, actions: Sequence[Call], **values: str) -> Decision:
    """Says why the robot steps in, if it was not asked, and what it is about to do."""
    if any(action.name not in case.roles.offered for action in actions):
        return case.decline("no_tool")
    plan = case.phrase(f"will.{key}", **values)
    reason = f"{why or case.phrase('why.asked')} {plan}"
    return case.say(f"{why} {plan}".lstrip(), reason, AGREEING, actions)


def bring(case: Case) -> Decision:
    intent, person = case.request.intent, recipient(case)
    said = intent.thing or Description()
    found = candidates(case, said)
    if said.landmark and intent.recipient is None and (places := _destinations(case, said, found)):
        return _put_on(case, replace(said, relation=None, landmark=None), said.landmark, places)
    wanted = [thing for thing in found if thing.held_by != person]
    if not wanted or (len(wanted) < len(found) and not (case.request.invited or said.other)):
        key = "you_have" if person == case.request.speaker else "has"
        held = next(thing for thing in found if thing.held_by == person)
        return case.decline(key, thing=case.called(held), person=person)
    things = _handled(case, said, wanted)
    calls = [delivery(case.scene, case.roles, o, person, intent.set_down) for o in things]
    key = "hand" if all(case.roles.of(call.name) == "hand_over" for call in calls) else "set_down"
    whom = case.phrases("rules.you") if person == case.request.speaker else person
    why = need(case, things)
    if why and key == "hand" and person == case.request.speaker and len(things) == 1:
        key = "step_in"  # The arm waits for these words, and the asker knows what they asked for.
    return announce(case, why, key, calls, things=case.listed(things), person=whom)


def put(case: Case) -> Decision:
    intent = case.request.intent
    said = intent.thing or Description()
    if intent.target is None or case.lexicon.has("table", intent.target.words):
        things = _handled(case, said, candidates(case, said))
        if not case.request.invited:
            return case.decline("on_table", things=case.listed(things))
        calls = [call_for(case.roles, "put", thing.name, TABLE) for thing in things]
        return announce(case, "", "put_down", calls, things=case.listed(things))
    if intent.relation not in (None, "on", "in"):
        return case.decline("no_such_place")
    targets = prefer(candidates(case, intent.target), lambda thing: thing.traits.takes)
    return _put_on(case, said, intent.target, targets)


def discard(case: Case) -> Decision:
    said = case.request.intent.thing or Description()
    bins = [thing for thing in case.scene.objects.values() if thing.traits.takes == "in"]
    if not bins:
        return case.decline("no_bin")
    if (target := case.request.intent.target) and target.names:
        bins = case.find(target) or bins
    return _put_on(case, said, Description(), bins)


def move_away(case: Case) -> Decision:
    said, person = case.request.intent.thing or Description(), recipient(case)
    things = _handled(case, said, candidates(case, said))
    calls = [call_for(case.roles, "move_away", thing.name, person) for thing in things]
    return announce(case, need(case, things), "move_away", calls, things=case.listed(things))


def point(case: Case) -> Decision:
    """For someone who asked the robot. Overheard, "show me" is a question of where."""
    said = case.request.intent.thing
    if said is None:
        person = recipient(case)
        return announce(case, "", "point", [call_for(case.roles, "point", person)], things=person)
    things = choose(case, "thing", said, candidates(case, said))
    case.memory.topic = tuple(thing.name for thing in things)
    calls = [call_for(case.roles, "point", thing.name) for thing in things]
    return announce(case, "", "point", calls, things=case.listed(things))


def _destinations(case: Case, said: Description, found: list[Object]) -> list[Object]:
    """The tray of "I want the apple on the tray", unless the apple is there already."""
    marks = case.find(said.landmark) if said.landmark and not said.landmark.doubtful else []
    taken = {case.scene.support_of(thing) for thing in found}
    places = [mark for mark in marks if mark.traits.takes and said.relation in ("on", "in")]
    return [] if any(place.name in taken for place in places) else places


def _put_on(case: Case, said: Description, place: Description, targets: list[Object]) -> Decision:
    found = prefer(candidates(case, said), lambda thing: thing not in targets)
    names = {target.name for target in targets}
    if len(found) > 1:
        found = prefer(found, lambda thing: case.scene.support_of(thing) not in names)
    things = _handled(case, said, found, targets[:1])
    (target,) = choose(case, "target", place, targets, things)
    values = {"things": case.listed(things), "target": case.called(target)}
    if all(case.scene.support_of(thing) == target.name for thing in things):
        return case.decline("already_there", **values)
    calls = [call_for(case.roles, "put", thing.name, target.name) for thing in things]
    key = "put_in" if target.traits.takes == "in" else "put_on"
    return announce(case, need(case, [*things, target]), key, calls, **values)


def _handled(
    case: Case, said: Description, found: list[Object], also: Sequence[Object] = ()
) -> list[Object]:
    """The chosen objects that the robot may pick up."""
    if case.request.invited and not said.every:
        found = prefer(found, lambda thing: thing.held_by == ROBOT)
    things = choose(case, "thing", said, found, also)
    case.memory.topic = tuple(thing.name for thing in things)
    things = prefer(things, lambda thing: thing.held_by in (None, ROBOT) and not thing.fixed)
    check_free(case, things[0])
    if not case.request.invited and said.every:
        for thing in things:
            need(case, [thing, *also])
    return things
