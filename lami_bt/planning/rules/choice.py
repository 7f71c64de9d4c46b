"""Whether a request needs the robot, and which of the objects that fit it the arms will handle."""

import math
from collections.abc import Sequence
from string import digits

from lami_bt.planning.rules.case import Case, Settled
from lami_bt.planning.rules.grounding import has_liquid, prefer
from lami_bt.planning.rules.intent import SOMEONE, THEM, Description
from lami_bt.planning.rules.memory import Slot
from lami_bt.planning.rules.naming import Fit
from lami_bt.scene.hindrance import busy, can_reach, sight
from lami_bt.scene.names import name_words, spoken
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT

MAX_AT_ONCE = 40
MAX_UNASKED = 6
A_FEW = 3
MAX_OPTIONS = 5  # of a question that lists all there is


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
    others = [name for name in case.scene.persons if name != case.request.speaker]
    if who == SOMEONE:
        persons = case.phrases.join([*others, case.phrases("rules.you")], "or")
        raise Settled(case.ask_for("recipient", "for_whom", [*case.scene.persons], persons=persons))
    if who == THEM and others and case.request.invited:
        persons = case.phrases.join(others, "or")
        raise Settled(case.ask_for("recipient", "whom", others, persons=persons))
    raise Settled(case.decline("unclear_person" if who == THEM else "no_person"))


def candidates(case: Case, said: Description, slot: Slot = "thing") -> list[Object]:
    """At least one. "The water" is the bottle, even when somebody's glass has water too."""
    found = case.find(said)
    if not all(case.is_clear(exception, said) for exception in said.excepted):
        raise Settled(case.decline("unclear_exception"))
    if not found and said.is_pronoun and said.pointing and not said.other and case.request.invited:
        found = [thing for thing in case.scene.objects.values() if not thing.fixed]
        if 0 < len(found) <= MAX_OPTIONS:
            raise Settled(case.ask_which(slot, found))
        raise Settled(case.ask_for(slot, "show", [thing.name for thing in found]))
    if not found:
        refusal = case.missing(said)
        case.memory.topic = case.memory.topic if said.other else ()
        raise Settled(refusal)
    if (
        said.words
        and not case.lexicon.is_everything(said)
        and not said.owner
        and not case.lexicon.has("vessels", said.words)
    ):
        found = prefer(found, lambda thing: not thing.traits.open)
        found = prefer(found, has_liquid) if not said.every else found
    return found


def choose(
    case: Case, slot: Slot, said: Description, found: list[Object], also: Sequence[Object] = ()
) -> list[Object]:
    """One object, or all of a plural. Asks if it matters which, unless no help may be needed."""
    alike = _are_alike(case, said, found)
    if slot == "thing" and (count := _how_many(case, said, found, alike)):
        limit = MAX_AT_ONCE if case.request.invited else MAX_UNASKED
        if min(count, len(found)) > limit:
            raise Settled(case.decline("too_many", count=limit))
        if count >= len(found):
            return found
        if not said.every:
            return sorted(found, key=lambda thing: _effort(case, thing))[:count]
    any_one = said.any_one and (alike or not said.words)
    if len(found) > 1 and not (any_one or (slot == "thing" and _are_copies(case, said, found))):
        found = prefer(found, lambda thing: thing.held_by in (None, ROBOT) or slot == "target")
        if len(found) > 1:
            _check_need(case, found, also, every=False)
            raise Settled(case.ask_which(slot, found))
    elif len(found) > 1:
        found = prefer(found, lambda thing: not thing.held_by and not thing.fixed)
        found = prefer(found, lambda thing: not case.is_given(thing))
        found = prefer(found, lambda thing: thing.name not in case.memory.owners)
        _check_need(case, found, also, every=True)
    return [min(found, key=lambda thing: _effort(case, thing))]


def check_free(case: Case, thing: Object) -> None:
    """The robot takes nothing out of anybody's hand."""
    name = case.called(thing)
    if thing.held_by == case.request.speaker:
        raise Settled(case.decline("you_hold", thing=name))
    if thing.held_by not in (None, ROBOT):
        raise Settled(case.decline("held", thing=name, person=thing.held_by))
    if thing.fixed:
        raise Settled(case.decline("fixed", thing=name))


def _are_alike(case: Case, said: Description, found: list[Object]) -> bool:
    """Whether any of them would do for "a chip". Of drinks and of "some food", it would not."""
    if len({thing.contains if has_liquid(thing) else thing.kind for thing in found}) == 1:
        return True
    return not any(map(has_liquid, found)) and case.lexicon.match(said.words, found)[0] > Fit.SORT


def _are_copies(case: Case, said: Description, found: list[Object]) -> bool:
    """Whether only a number tells them apart, so that "the dowel" may be any of them."""
    if not said.words or said.names or said.pointing or said.owner or said.other or said.every:
        return False
    looks = {
        (o.name.rstrip(digits), o.kind, o.size, o.color, o.text, o.aliases, o.held_by)
        for o in found
    }
    moves = case.request.invited and case.request.intent.act in ("bring", "put")
    return moves and len(looks) == 1 and not (found[0].traits.container or found[0].traits.takes)


def _how_many(case: Case, said: Description, found: list[Object], alike: bool) -> int | None:
    """None if the words ask for just one."""
    if said.count or said.every:
        return said.count or len(found)
    if not case.lexicon.is_plural(said.words):
        return None
    if not said.any_one:
        return math.ceil(len(found) / 2) if case.lexicon.has("half", said.words) else len(found)
    each_is_plural = all(said.words[-1] in name_words(thing.name) for thing in found)
    return A_FEW if alike and not each_is_plural else None  # "some pliers" are one thing


def _effort(case: Case, thing: Object) -> tuple[bool, bool, bool, float, float]:
    """Of like things, those go first that are nobody's, lie on top, and are near the robot."""
    taken = thing.fixed or bool(thing.held_by) or case.is_given(thing)
    speaker = case.scene.persons.get(case.request.speaker)
    at_hand = speaker is not None and can_reach(speaker, thing)
    distance = math.dist(thing.at[:2], case.scene.robot_head[:2])
    return taken, thing.name in case.memory.sent, at_hand, -round(thing.at[2], 4), distance


def _check_need(case: Case, options: list[Object], also: Sequence[Object], every: bool) -> None:
    """Settles on silence unless help is needed with one of the options, or with every one."""
    refusal = None
    for option in options[:MAX_UNASKED]:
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
