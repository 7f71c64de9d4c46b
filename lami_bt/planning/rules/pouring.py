"""Requests for a drink: which bottle, whose glass, and what to do when there is no glass."""

from dataclasses import replace

from lami_bt.planning.conversation import call_for
from lami_bt.planning.rules.carrying import announce, delivery
from lami_bt.planning.rules.case import Case, Decision, Settled
from lami_bt.planning.rules.choice import check_free, choose, need, recipient
from lami_bt.planning.rules.grounding import has_liquid, prefer
from lami_bt.planning.rules.intent import Description, Intent
from lami_bt.planning.rules.naming import Fit
from lami_bt.scene.names import spoken
from lami_bt.scene.objects import FULL_LEVEL, Object

FULL_SLACK = 0.05


def as_pouring(case: Case) -> Intent | None:
    """A request to bring or put that only pouring can meet: "some water in my glass"."""
    intent = case.request.intent
    said = intent.thing or Description()
    if intent.act == "put":
        is_pour = intent.relation in (None, "in") and _is_glass(case, intent.target)
        return intent if is_pour else None
    whole = replace(said, relation=None, landmark=None)
    if said.relation == "in" and _is_glass(case, said.landmark):
        return replace(intent, thing=whole, target=said.landmark)
    if said.relation == "with" and _is_glass(case, whole) and not case.find(said):
        wanted = said.owner or said.any_one
        return replace(intent, thing=said.landmark, target=whole) if wanted else None
    return intent if _is_a_glassful(case, said) else None


def _is_glass(case: Case, said: Description | None) -> bool:
    found = case.find(said) if said else []
    return bool(found) and all(thing.traits.open for thing in found)


def _is_a_glassful(case: Case, said: Description) -> bool:
    """Whether "a glass of water" has yet to be poured."""
    if not case.lexicon.has("servings", said.words[:1]):
        return False
    rest = case.lexicon.without("servings", said.words)
    if not rest:
        return not case.lexicon.has("vessels", said.words)
    found = case.find(Description(rest, said.names))
    in_a_bottle = any(has_liquid(thing) and not thing.traits.open for thing in found)
    fit, _ = case.lexicon.match(said.words, case.scene.objects.values())
    poured = fit > Fit.SURPLUS and case.find(said)
    return in_a_bottle and (said.any_one or not poured)


def pour(case: Case) -> Decision:
    intent, person = case.request.intent, recipient(case)
    said = intent.thing or Description()
    glasses = glasses_for(case, person)
    sources = sources_of(case, said, glasses)
    if len({source.contains for source in sources}) == 1:
        said = replace(said, words=(), any_one=True, every=False)
    else:
        said = replace(said, words=(), any_one=said.any_one and not said.words, every=False)
    (source,) = choose(case, "thing", said, sources, glasses[:1])
    case.memory.topic = (source.name,)
    check_free(case, source)
    if not glasses or "pour" not in case.roles:
        call = delivery(case.scene, case.roles, source, person)
        return announce(case, need(case, [source]), "bottle", [call], things=spoken(source.name))
    glasses = prefer(glasses, lambda o: o != source and not _obstacle(source, o))
    (glass,) = choose(case, "target", intent.target or Description(), glasses, [source])
    values = {"liquid": str(source.contains), "target": case.called(glass)}
    if obstacle := _obstacle(source, glass):
        return case.decline(obstacle, other=glass.contains, **values)
    call = call_for(case.roles, "pour", source.name, glass.name)
    return announce(case, need(case, [source, glass]), "pour", [call], **values)


def glasses_for(case: Case, person: str) -> list[Object]:
    said = case.request.intent.target
    glasses = [thing for thing in case.scene.objects.values() if thing.traits.open]
    if said is None:
        return case.owned(person, [o for o in glasses if o.held_by in (None, person)])
    if said.is_pronoun and not (said.owner or said.other or said.any_one):
        return [o for o in glasses if o.name in case.memory.topic] or case.owned(person, glasses)
    found = case.find(said, glasses) or case.find(said)
    if not found and said.owner and (owner := case.person(said.owner)):
        found = case.owned(owner, glasses) if case.lexicon.has("refillable", said.words) else []
    if not found:
        raise Settled(case.missing(said))
    if said.owner and (holder := found[0].held_by) not in (None, case.person(said.owner)):
        raise Settled(case.decline("held", thing=spoken(found[0].name), person=holder))
    if said.any_one:
        return case.owned(person, found)
    return prefer(found, lambda thing: thing.held_by == person)


def sources_of(case: Case, said: Description, glasses: list[Object]) -> list[Object]:
    """Never none. With no liquid named, it is more of what the glass has, or of the topic."""
    things = list(case.scene.objects.values())
    words = case.lexicon.without("servings", said.words)
    if words or said.relation or said.names is not None:
        said = replace(said, words=words, owner=None)
        found = case.find(said, [o for o in things if has_liquid(o)]) or case.find(said)
        if not found:
            raise Settled(case.missing(replace(said, text=" ".join(words) or said.text)))
        if not any(map(has_liquid, found)):
            key = "empty" if found[0].traits.container else "not_liquid"
            raise Settled(case.decline(key, thing=spoken(found[0].name)))
    else:
        found = [thing for thing in things if has_liquid(thing) and not thing.traits.open]
        if not found:
            raise Settled(case.decline("nothing_to_pour"))
        if len(glasses) == 1:
            found = prefer(found, lambda thing: thing.contains == glasses[0].contains)
        found = prefer(found, lambda thing: (thing.name in case.memory.topic) != said.other)
    return prefer(found, lambda thing: not thing.traits.open)


def _obstacle(source: Object, glass: Object) -> str | None:
    if not glass.traits.open:
        return "not_open"
    if has_liquid(glass) and glass.contains != source.contains:
        return "mixed"
    return "full" if glass.level > FULL_LEVEL - FULL_SLACK else None
