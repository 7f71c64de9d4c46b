"""Help from a robot without arms: it looks at a thing, and says where it is and who can get it."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.rules.case import Case, Decision
from lami_bt.planning.rules.choice import candidates, choose, need, recipient, why_hindered
from lami_bt.planning.rules.intent import Description
from lami_bt.planning.rules.pouring import glasses_for, sources_of
from lami_bt.planning.rules.questions import locate
from lami_bt.scene.events import Event
from lami_bt.scene.hindrance import busy, can_reach
from lami_bt.scene.objects import Object

_WANTING = ("bring", "pour")


def tell_instead(case: Case) -> Decision:
    """For any request that would take arms."""
    intent, invited = case.request.intent, case.request.invited
    if not invited and (intent.act not in _WANTING or intent.is_doubtful):
        return case.silence("no_request")
    if intent.is_doubtful:
        return case.ask_back(several=False)
    if intent.act == "point":
        return _show(case)
    said = intent.thing or Description()
    if intent.act not in _WANTING:
        everything = case.lexicon.is_everything(said)
        found = [] if everything or said.is_pronoun else candidates(case, said)
        if len(found) != 1 or case.at_hand(found[0]):
            return case.decline("no_tool")
        return _told(case, case.phrase("cannot.no_tool"), found)
    person = recipient(case)
    if intent.act == "pour":
        found = sources_of(case, said, glasses_for(case, person))
        said = Description(any_one=len({source.contains for source in found}) == 1)
    else:
        found = candidates(case, said)
    if not (wanted := [thing for thing in found if thing.held_by != person]):
        key = "you_have" if person == case.request.speaker else "has"
        return case.decline(key, thing=case.called(found[0]), person=person)
    things = choose(case, "thing", said, wanted)
    return _told(case, need(case, things) or case.phrase("cannot.no_tool"), things)


def tell_who_reaches(case: Case, need: Event) -> Decision:
    """To someone who strains for a thing, and says nothing."""
    thing = case.scene.objects.get(need.object or "")
    others = [name for name in case.scene.persons if name != need.person]
    if not (thing and (able := [n for n in others if not why_hindered(case, n, [thing])])):
        return case.silence("no_request")
    values = {"persons": case.phrases.join(able, "or"), "things": case.called(thing)}
    decision = case.say(case.phrase("no_arms.strains", **values), case.phrase("why.offered"))
    return replace(decision, gaze=thing.name)


def _who_can_get(case: Case, things: Sequence[Object]) -> str:
    """The speaker comes first, then whoever is not busy. A holder has been named already."""
    speaker, scene = case.request.speaker, case.scene
    if any(thing.held_by or thing.fixed for thing in things):
        return ""
    what = case.phrases(f"rules.no_arms.{'it' if len(things) == 1 else 'them'}")
    near = [n for n, person in scene.persons.items() if all(can_reach(person, o) for o in things)]
    if speaker in near:
        return case.phrase("no_arms.you_reach", things=what)
    if free := [name for name in near if not busy(scene, scene.persons[name])]:
        return case.phrase("no_arms.reaches", persons=case.phrases.join(free, "or"), things=what)
    if near:
        return case.phrase("no_arms.reaches_later", person=near[0], things=what)
    if len(things) > 1:
        return " ".join(
            case.phrase(
                f"no_arms.{'you_reach' if name == speaker else 'reaches'}",
                persons=name,
                things=case.summed(own),
            )
            for name, person in scene.persons.items()
            if (own := [thing for thing in things if can_reach(person, thing)])
        )
    return case.phrase("no_arms.nobody_reaches", things=what)


def _told(case: Case, opening: str, things: list[Object]) -> Decision:
    case.memory.topic = tuple(thing.name for thing in things)
    speech = " ".join(filter(None, [opening, locate(case, things), _who_can_get(case, things)]))
    why = case.phrase("why.asked") if case.request.invited else opening
    decision = case.say(speech, f"{why} {case.phrase('why.told_where')}")
    return replace(decision, gaze=things[0].name)


def _show(case: Case) -> Decision:
    """A look takes the place of a finger."""
    reason = case.phrase("why.asked")
    if (said := case.request.intent.thing) is None:
        person = recipient(case)
        return replace(case.say(case.phrase("no_arms.looks", person=person), reason), gaze=person)
    things = choose(case, "thing", said, candidates(case, said))
    case.memory.topic = tuple(thing.name for thing in things)
    return replace(case.say(locate(case, things), reason), gaze=things[0].name)
