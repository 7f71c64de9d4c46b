"""Whether a request needs the robot, and which of the objects that fit it the arms will handle."""

import math
from collections.abc import Sequence

from lami_bt.planning.rules.case import Case, Settled
from lami_bt.planning.rules.grounding import has_liquid, prefer
from lami_bt.planning.rules.intent import THEM, Description
from lami_bt.planning.rules.memory import Slot
from lami_bt.scene.hindrance import busy, can_reach, sight
from lami_bt.scene.names import spoken
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT

MAX_AT_ONCE = 6


def why_busy(case: Case, name: str) -> str | None:
    state = busy(case.scene, case.scene.persons[name])
    if state is None:
        return None
    return case.phrase(f"hindered.{state.cause}", person=name, activity=state.activity)


def why_unseen(case: Case, name: str, thing: Object) -> str | None:
    cover = sight(case.scene, case.scene.persons[name], thing).hidden_by
    return cover and case.phrase(
        "hindered.hidden", person=name, thing=case.called(thing), cover=spoken(cover)
    )


def why_hindered(case: Case, name: str, things: Sequence[Object]) -> str | None:
    """What keeps the person from handling the things, in words, if anything does."""
    unseen = next(filter(None, (why_unseen(case, name, thing) for thing in things)), None)
    if reasons := [reason for reason in (why_busy(case, name), unseen) if reason]:
        return " ".join(reasons)
    far = [thing for thing in things if not can_reach(case.scene.persons[name], thing)]
    return case.phrase("hindered.far", person=name, things=case.listed(far, "or")) if far else None


def need(case: Case, things: Sequence[Object]) -> str:
    """Why the robot steps in, or "" if it was asked to. Settles on silence if it should not."""
    if case.request.invited:
        return ""
    scene, asker, listed = case.scene, case.request.speaker, case.listed(things)
    reasons = []
    for name in case.request.listeners(scene):
        if not (reason := why_hindered(case, name, things)):
            raise Settled(case.silence("unhindered", person=name, things=listed))
        reasons.append(reason)
    if not reasons:
        raise Settled(case.silence("no_listener"))
    if (
        asker in scene.persons
        and all(can_reach(scene.persons[asker], thing) for thing in things)
        and not why_hindered(case, asker, things)
    ):
        raise Settled(case.silence("self_help", things=listed))
    return " ".join(reasons)


def recipient(case: Case) -> str:
    who = case.request.intent.recipient
    if name := case.person(who):
        if name == case.request.addressee and not case.request.invited:
            raise Settled(case.silence("no_request"))
        return name
    raise Settled(case.decline("unclear_person" if who == THEM else "no_person"))


def candidates(case: Case, said: Description) -> list[Object]:
    """At least one. "The water" is the bottle, even when somebody's glass has water too."""
    found = case.find(said)
    if not found:
        case.memory.topic = ()
        raise Settled(case.missing(said))
    if said.words and not said.owner and not case.lexicon.has("vessels", said.words):
        found = prefer(found, lambda thing: not thing.traits.open)
        found = prefer(found, has_liquid) if not said.every else found
    return found


def choose(
    case: Case, slot: Slot, said: Description, found: list[Object], also: Sequence[Object] = ()
) -> list[Object]:
    """One object, or all of a plural. Asks if it matters which, unless no help may be needed."""
    if said.count and slot == "thing":
        found = sorted(found, key=lambda thing: thing.held_by is not None)[: said.count]
    if len(found) > 1 and slot == "thing" and _means_all(case, said):
        if len(found) > MAX_AT_ONCE:
            raise Settled(case.decline("too_many", count=MAX_AT_ONCE))
        return found
    alike = len({thing.contains if has_liquid(thing) else thing.kind for thing in found}) == 1
    if len(found) > 1 and not (said.any_one and (alike or not said.words)):
        found = prefer(found, lambda thing: thing.held_by in (None, ROBOT) or slot == "target")
        if len(found) > 1:
            _check_need(case, found, also, every=False)
            raise Settled(case.ask_which(slot, found))
    elif len(found) > 1:
        found = prefer(found, lambda thing: not thing.held_by and not thing.fixed)
        found = prefer(found, lambda thing: thing.name not in case.memory.owners)
        _check_need(case, found, also, every=True)
    return [min(found, key=lambda thing: math.dist(thing.at[:2], case.scene.robot_head[:2]))]


def check_free(case: Case, thing: Object) -> None:
    """The robot takes nothing out of anybody's hand."""
    name = case.called(thing)
    if thing.held_by == case.request.speaker:
        raise Settled(case.decline("you_hold", thing=name))
    if thing.held_by not in (None, ROBOT):
        raise Settled(case.decline("held", thing=name, person=thing.held_by))
    if thing.fixed:
        raise Settled(case.decline("fixed", thing=name))


def _means_all(case: Case, said: Description) -> bool:
    return (
        said.every or bool(said.count) or (case.lexicon.is_plural(said.words) and not said.any_one)
    )


def _check_need(case: Case, options: list[Object], also: Sequence[Object], every: bool) -> None:
    """Settles on silence unless help is needed with one of the options, or with every one."""
    refusal = None
    for option in options[:MAX_AT_ONCE]:
        try:
            need(case, [option, *also])
        except Settled as settled:
            if every:
                raise
            refusal = settled
        else:
            if not every:
                return
    if refusal:
        raise refusal
