"""Requests to bring, hold, move away or point at something, and how work is announced."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.conversation import Call, call_for
from lami_bt.planning.rules.case import AGREEING, Case, Decision, Settled
from lami_bt.planning.rules.choice import candidates, check_free, choose, need, recipient
from lami_bt.planning.rules.grounding import prefer
from lami_bt.planning.rules.intent import Description
from lami_bt.robot.roles import Role, Roles
from lami_bt.scene.hindrance import busy
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene


def delivery(
    scene: Scene, roles: Roles, thing: Object, person: str, set_down: bool = False
) -> Call:
    """A handover, unless the person is busy or the thing is sharp."""
    unsafe = thing.traits.sharp or busy(scene, scene.persons[person])
    on_table = unsafe or "hand_over" not in roles or (set_down and "set_down" in roles)
    return call_for(roles, "set_down" if on_table else "hand_over", thing.name, person)


def calls_for(case: Case, role: Role, things: Sequence[Object], *goal: str) -> list[Call]:
    if role not in case.roles:
        raise Settled(case.decline("no_tool"))
    return [call_for(case.roles, role, thing.name, *goal) for thing in things]


def announce(case: Case, why: str, key: str, actions: Sequence[Call], **values: str) -> Decision:
    """Says why the robot steps in, if it was not asked, and what it is about to do."""
    if any(action.name not in case.roles.offered for action in actions):
        return case.decline("no_tool")
    plan = case.phrase(f"will.{key}", **values)
    reason = f"{why or case.phrase('why.asked')} {plan}"
    caveat = _caveat(case, [next(iter(action.arguments.values())) for action in actions])
    speech = " ".join(filter(None, (why, caveat, plan)))
    return replace(case.say(speech, reason, AGREEING, actions), caveat=bool(caveat))


def bring(case: Case) -> Decision:
    intent, person = case.request.intent, recipient(case)
    said = intent.thing or Description()
    found = candidates(case, said)
    wanted = [thing for thing in found if thing.held_by != person]
    more = said.other or said.any_one or said.count
    if not wanted or (len(wanted) < len(found) and not (case.request.invited or said.other)):
        key = "you_have" if person == case.request.speaker else "has"
        held = next(thing for thing in found if thing.held_by == person)
        return case.decline(key, thing=case.called(held), person=person)
    if case.means_many(said) and not more:
        wanted = prefer(wanted, lambda thing: case.memory.sent.get(thing.name) != person)
    things = handled(case, said, wanted)
    hands = len(case.scene.persons[person].hands) - len(case.scene.held_by(person))
    set_down = intent.set_down or len(things) > hands
    calls = [delivery(case.scene, case.roles, o, person, set_down) for o in things]
    ways = {case.roles.of(call.name) for call in calls}
    key = "bring" if len(ways) > 1 else "hand" if ways == {"hand_over"} else "set_down"
    why = need(case, things)
    if why and key == "hand" and person == case.request.speaker and len(things) == 1:
        key = "step_in"  # The arm waits for these words, and the asker knows what they asked for.
    return announce(case, why, key, calls, things=case.summed(things), person=_whom(case, person))


def hold(case: Case) -> Decision:
    intent, person = case.request.intent, recipient(case)
    if not (case.request.invited or intent.recipient or intent.polite):
        return case.silence("no_request")  # "Hold your cup" is for the listener's own sake.
    said = intent.thing or Description()
    things = handled(case, said, candidates(case, said))
    if len(things) > 1:
        return case.decline("hold_one")
    calls = calls_for(case, "hold", things, person)
    case.memory.held_still = things[0].name
    values = {"things": case.listed(things), "person": _whom(case, person)}
    return announce(case, need(case, things), "hold", calls, **values)


def move_away(case: Case) -> Decision:
    said, person = case.request.intent.thing or Description(), recipient(case)
    things = handled(case, said, candidates(case, said))
    calls = calls_for(case, "move_away", things, person)
    return announce(case, need(case, things), "move_away", calls, things=case.summed(things))


def point(case: Case) -> Decision:
    """For someone who asked the robot. Overheard, "show me" is a question of where."""
    said = case.request.intent.thing
    if said is None:
        person = recipient(case)
        return announce(case, "", "point", [call_for(case.roles, "point", person)], things=person)
    things = choose(case, "thing", said, candidates(case, said))
    case.memory.topic = tuple(thing.name for thing in things)
    return announce(case, "", "point", calls_for(case, "point", things), things=case.summed(things))


def handled(
    case: Case, said: Description, found: list[Object], also: Sequence[Object] = ()
) -> list[Object]:
    """The chosen objects that the robot may pick up, with those on top first."""
    memory, everything = case.memory, case.lexicon.is_everything(said)
    if said.words or said.excepted or not set(memory.group).issuperset(o.name for o in found):
        memory.group = tuple(thing.name for thing in found)
    spare = [thing for thing in found if not case.is_given(thing)]
    if said.other and (said.any_one or case.means_many(said) or said.count):
        if not spare:
            raise Settled(case.decline("no_more"))
        found = prefer(spare, lambda thing: thing.name not in memory.sent)
    elif said.count and not said.every:
        found = spare or found
    if everything and not (found := [o for o in found if _is_free(o) and not _stays(case, o)]):
        raise Settled(case.decline("nothing_left"))
    if case.request.invited and not (case.means_many(said) or said.any_one):
        found = prefer(found, lambda thing: thing.held_by == ROBOT)
    things = choose(case, "thing", said, found, also)
    memory.topic = tuple(thing.name for thing in things)
    things = prefer(things, _is_free)
    check_free(case, things[0])
    if not case.request.invited and said.every:
        for thing in things:
            need(case, [thing, *also])
    return sorted(things, key=lambda thing: -round(thing.at[2], 4))


def _is_free(thing: Object) -> bool:
    return thing.held_by in (None, ROBOT) and not thing.fixed


def _stays(case: Case, thing: Object) -> bool:
    """Whether "everything" leaves it out: a bin, a tray, and what lies in a bin."""
    support = case.scene.objects.get(case.scene.support_of(thing) or "")
    put_away = support is not None and support.traits.takes == "in"
    return is_receptacle(thing) or (put_away and case.request.intent.act != "bring")


def is_receptacle(thing: Object) -> bool:
    """Things go in it, or it is flat and they go on it."""
    length, width, height = thing.size
    flat = height < min(length, width) / 2
    return thing.traits.takes == "in" or (thing.traits.takes == "on" and flat)


def _caveat(case: Case, loads: Sequence[str]) -> str:
    """Why the robot moves fewer things than were asked for, if it does."""
    said = case.request.intent.thing
    if said is None or case.request.intent.act == "pour":
        return ""
    chosen = [case.scene.objects[name] for name in case.memory.topic if name not in loads]
    try:
        for thing in chosen:
            check_free(case, thing)
    except Settled as settled:
        return settled.decision.speech
    heap = any(case.lexicon.is_plural(name.split("_")) for name in loads)  # such as `biscuits`
    if len(loads) < (said.count or 0) and not (heap and len(loads) == 1):
        return case.phrase("tell.fewer", count=case.number(len(loads)))
    return ""


def _whom(case: Case, person: str) -> str:
    return case.phrases("rules.you") if person == case.request.speaker else person
