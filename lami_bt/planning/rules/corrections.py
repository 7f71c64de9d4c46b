"""Statements about the table. A false one is corrected; a doubtful one is let pass."""

import math
from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.rules.case import AGREEING, Case, Decision
from lami_bt.planning.rules.grounding import has_liquid
from lami_bt.planning.rules.intent import Description, Intent
from lami_bt.planning.rules.memory import PersonRequest
from lami_bt.planning.rules.places import stands
from lami_bt.planning.rules.questions import available, contents, inventory, locate
from lami_bt.scene.names import plain_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT

MAX_FACTS = 3
AT_HAND_M = 0.15  # beyond a person's reach, and still fairly called near them

_BESIDE = ("near", "by", "behind", "before", "leftof", "rightof")


def check_claims(case: Case, claims: Sequence[Intent], asked: PersonRequest | None) -> Decision:
    """The claims are one speaker's, and may be the answer to the open question `asked`."""
    errors = [error for claim in claims if (error := _error(case, claim, asked))]
    errors += _omissions(case, claims, asked)
    lacking = _lacking(case, claims)
    if errors:
        speech = case.phrase(
            "tell.correction", facts=" ".join([*dict.fromkeys(errors)][:MAX_FACTS])
        )
        return case.offering(case.say(speech, case.phrase("why.corrected")), lacking)
    if lacking:
        return case.offering(case.say(locate(case, lacking), case.phrase("why.answered")), lacking)
    if case.request.invited:
        return case.say(case.phrase("social.remark"), case.phrase("why.true"), AGREEING)
    return case.silence("true")


def _lacking(case: Case, claims: Sequence[Intent]) -> list[Object]:
    """What is there of the things that somebody tells the robot they are without."""
    if case.request.addressee != ROBOT:
        return []
    missed = [claim.thing for claim in claims if claim.act == "claim_absent" and claim.thing]
    guesses = [case.guessed(s) for s in missed if not (s.is_pronoun or s.other)]
    return list(dict.fromkeys(o for said in guesses if said for o in available(case, said)))


def _error(case: Case, claim: Intent, asked: PersonRequest | None) -> str | None:
    case = case.meaning(claim)
    said = claim.thing or Description()
    if said.is_pronoun and asked and asked.intent.thing:
        said = replace(asked.intent.thing, owner=None)
        case = case.meaning(replace(claim, thing=said))
    elif said.is_pronoun and not (said.any_one and claim.act == "claim_absent"):
        return None
    if case.with_guesses().request.intent.is_doubtful:
        return None
    if claim.act == "claim_empty":
        vessels = case.find(said)
        if vessels:
            case.memory.topic = tuple(vessel.name for vessel in vessels)
        # People call their own glass empty when a little is left.
        filled = all(has_liquid(vessel) and not vessel.traits.open for vessel in vessels)
        return contents(case, vessels[0]) if vessels and filled else None
    if claim.act == "claim_place":
        return _misplaced(case, claim, said, asked)
    if claim.target and not case.lexicon.has("table", claim.target.words):
        return None
    if claim.act == "claim_present" and said.landmark and said.relation in _BESIDE:
        placed = replace(claim, relation=said.relation, target=said.landmark)
        return _misplaced(case, placed, replace(said, relation=None, landmark=None), asked)
    if said.relation:
        return None
    things = available(case, said)
    if things:
        case.memory.topic = tuple(thing.name for thing in things)
    if claim.act == "claim_absent":
        # "No more in my glass" and "no other bottle" are not about the stock on the table.
        stock = [o for o in things if not (o.traits.open and has_liquid(o) and o.held_by)]
        return None if said.other or (said.owner and not asked) else locate(case, stock)
    if things or not case.lexicon.is_tableware(said.words):
        return None
    return case.phrase("cannot.no_thing", thing=said.text)


def _misplaced(
    case: Case, claim: Intent, said: Description, asked: PersonRequest | None
) -> str | None:
    scene = case.scene
    things = case.find(said, best=False)
    if things:
        case.memory.topic = tuple(thing.name for thing in case.find(said))
    elif claim.relation and case.lexicon.is_tableware(said.words) and _is_here(case, claim):
        return case.phrase("cannot.no_thing", thing=said.text)
    if claim.target is None:
        name = case.person(claim.recipient)
        figurative = said.any_one or case.lexicon.has("padding", said.words)
        if name is None or (figurative and not asked):
            return None
        person = scene.persons[name]
        if any(
            o.held_by == name or math.dist(person.at, o.at[:2]) <= person.reach + AT_HAND_M
            for o in things
        ):
            return None
        return locate(case, things)
    if case.lexicon.has("table", claim.target.words):
        return None
    marks = [] if claim.target.is_pronoun else case.find(claim.target, best=False)
    if not marks:
        # Another place may well have such a thing too, unless this very one was asked for.
        elsewhere = case.lexicon.has("other_places", claim.target.words)
        return locate(case, things) if asked and elsewhere and not said.other else None
    if claim.relation == "in" and all(mark.traits.container for mark in marks):
        if set(marks) & set(things) or not case.lexicon.is_tableware(said.words):
            return None
        return contents(case, marks[0])
    return None if _any_stands(case, things, claim.relation, marks) else locate(case, things)


def _is_here(case: Case, claim: Intent) -> bool:
    """Whether the place that it names is the table, or beside something or someone there."""
    if claim.target and case.lexicon.has("table", claim.target.words):
        return True
    if claim.target is None or claim.target.is_pronoun:
        return claim.relation in _BESIDE and claim.recipient is not None
    return claim.relation in _BESIDE and bool(case.find(claim.target))


def _any_stands(
    case: Case, things: list[Object], relation: str | None, marks: list[Object]
) -> bool:
    """From anybody's seat, since left and behind depend on it."""
    return any(
        stands(case.scene, thing, relation, mark, viewer)
        for thing in things
        for mark in marks
        for viewer in case.scene.persons.values()
    )


def _omissions(case: Case, claims: Sequence[Intent], asked: PersonRequest | None) -> list[str]:
    if any(case.meaning(claim).with_guesses().request.intent.is_doubtful for claim in claims):
        return []
    named = [
        thing
        for claim in claims
        if claim.thing and claim.act in ("claim_present", "claim_only")
        for thing in available(case, replace(claim.thing, any_one=True))
    ]
    if asked and asked.intent.act == "list" and named:
        expected = inventory(case, asked.intent)
    elif named and all(map(has_liquid, named)) and claims[-1].act == "claim_only":
        expected = [o for o in case.scene.objects.values() if has_liquid(o) and not o.traits.open]
    else:
        return []
    liquids = {thing.contains for thing in named if thing.contains}
    missing = [thing for thing in expected if thing not in named and thing.contains not in liquids]
    others = [word for thing in missing for word in plain_words(thing.contains or "")]
    return (
        [case.phrase("tell.also", things=case.listed(missing, distinctive=others))]
        if missing
        else []
    )
