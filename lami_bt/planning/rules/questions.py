"""Answers in words: where something is, whether it is there, what there is, and small talk."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from lami_bt.planning.rules.carrying import is_receptacle
from lami_bt.planning.rules.case import AGREEING, ASKING, DECLINING, Case, Decision, Settled
from lami_bt.planning.rules.choice import candidates, why_busy, why_unseen
from lami_bt.planning.rules.grounding import has_liquid, prefer
from lami_bt.planning.rules.intent import Description, Intent
from lami_bt.planning.rules.offers import ask_what_is_sought
from lami_bt.planning.rules.places import is_in_line, stands, whereabouts
from lami_bt.scene.names import name_words, plain_words, spoken
from lami_bt.scene.objects import Object

MAX_LOCATED = 3

# Of one speaker's talk, only the first in this order gets an answer.
_ORDER = (
    "answer",
    "unable",
    "hint",
    "identify",
    "abilities",
    "who",
    "withdraw",
    "forbid",
    "unsure",
    "bye",
    "thanks",
)


def locate(case: Case, things: list[Object]) -> str:
    viewers = [case.request.speaker, *case.request.listeners(case.scene)]
    return " ".join(
        case.phrase(
            "tell.where",
            thing=case.called(thing),
            place=whereabouts(case.phrases, case.scene, thing, viewers),
        )
        for thing in things[:MAX_LOCATED]
    )


def available(case: Case, said: Description) -> list[Object]:
    """What makes "there is some" true. An empty milk bottle is a bottle, but no milk."""
    found = case.find(said, best=False)
    if case.lexicon.has("vessels", said.words) or said.names is not None:
        return found
    best = case.find(said) if not case.lexicon.has("any_liquid", said.words) else found
    stocked = [thing for thing in found if not _has_run_out(case, thing)]
    return prefer(prefer(stocked, lambda o: not o.traits.open), best.__contains__)


def _has_run_out(case: Case, thing: Object) -> bool:
    """A can of peas holds no liquid either, so only a drink is known to be gone."""
    if has_liquid(thing) or not thing.traits.container:
        return False
    return bool(thing.contains) or case.lexicon.sort_of(name_words(thing.name)) == "drink"


def inventory(case: Case, question: Intent) -> list[Object]:
    """The whole answer to a question of what there is."""
    things = list(case.scene.objects.values())
    if question.thing and not case.lexicon.has("anything", question.thing.words):
        things = available(case, question.thing)
    if question.target and not case.lexicon.has("table", question.target.words):
        marks = candidates(case, question.target)[:MAX_LOCATED]
        viewer = case.scene.persons.get(case.request.speaker)
        things = [
            thing
            for thing in things
            if thing not in marks
            and any(stands(case.scene, thing, question.relation, mark, viewer) for mark in marks)
        ]
        things = prefer(
            things, lambda o: any(is_in_line(o, question.relation, m, viewer) for m in marks)
        )
    return things


def where(case: Case) -> Decision:
    if case.request.intent.thing is None and case.request.answers_robot:
        return ask_what_is_sought(case)
    things = candidates(case, case.request.intent.thing or Description())
    case.memory.topic = tuple(thing.name for thing in things)
    reasons = [case.phrase("why.asked")] if case.request.invited else []
    for name in [] if case.request.invited else case.request.listeners(case.scene):
        for thing in things:
            if not (reason := why_unseen(case, name, thing)):
                case.memory.open_question = case.request
                return case.silence("can_see", person=name, thing=spoken(thing.name))
            reasons.append(reason)
    if not reasons:
        return case.silence("no_listener")
    answer = case.say(locate(case, things), f"{reasons[0]} {case.phrase('why.told_where')}")
    if not case.has_arms:
        return replace(answer, gaze=things[0].name)
    return case.offering(answer, things)


def exists(case: Case) -> Decision:
    said = case.request.intent.thing or Description()
    if said.doubtful and not case.request.invited:
        return case.silence("no_request")
    things = available(case, said)
    if things:
        case.memory.topic = tuple(thing.name for thing in things)
    elif not (case.request.invited or case.lexicon.is_tableware(said.words)):
        return case.silence("no_request")
    reason = _reason_to_answer(case)
    if not things:
        return case.say(absence(case, said), reason, DECLINING)
    if len(things) < (said.count or 0):
        speech = (
            f"{case.phrase('tell.fewer', count=case.number(len(things)))} {locate(case, things)}"
        )
    elif len(things) > MAX_LOCATED:
        speech = _all_there_is(case, things)
    elif said.doubtful or (said.landmark and not case.find(said.landmark)):
        speech = locate(case, things)  # "yes" would claim more than the robot knows
    else:
        speech = case.phrase("tell.yes", where=locate(case, things))
    return case.offering(case.say(speech, reason, AGREEING), things)


def _all_there_is(case: Case, things: list[Object]) -> str:
    """Like things are counted."""
    alike = len({thing.kind for thing in things}) == 1 and not any(map(has_liquid, things))
    return case.phrase("tell.there_is", things=(case.summed if alike else case.listed)(things))


def absence(case: Case, said: Description) -> str:
    """That there is none, or that its bottle is empty."""
    if case.request.invited and said.words and (spent := case.find(said)):
        return contents(case, spent[0])
    return case.phrase(f"cannot.{'no_thing' if said.text else 'no_such_thing'}", thing=said.text)


def list_things(case: Case) -> Decision:
    intent = case.request.intent
    things = inventory(case, intent)
    if not (things or case.request.invited or intent.target):
        return case.silence("no_request")
    reason = _reason_to_answer(case)
    if intent.target and intent.relation == "in":
        vessels = [o for o in case.find(intent.target) if o.traits.container][:MAX_LOCATED]
        if vessels:
            case.memory.topic = tuple(vessel.name for vessel in vessels)
            return case.say(" ".join(contents(case, vessel) for vessel in vessels), reason)
    if not things:
        return case.say(case.phrase("tell.nothing"), reason, DECLINING)
    case.memory.topic = tuple(thing.name for thing in things)
    return case.say(_all_there_is(case, things), reason)


def contents(case: Case, vessel: Object) -> str:
    key = "tell.contains" if has_liquid(vessel) else "cannot.empty"
    return case.phrase(key, thing=spoken(vessel.name), liquid=vessel.contains)


def _reason_to_answer(case: Case) -> str:
    """An open question is left to whoever was asked, unless they are busy."""
    if case.request.invited:
        return case.phrase("why.answered")
    reasons = []
    for name in case.request.listeners(case.scene):
        if not (reason := why_busy(case, name)):
            case.memory.open_question = case.request
            raise Settled(case.silence("left_open", person=name))
        reasons.append(reason)
    if not reasons:
        raise Settled(case.silence("no_listener"))
    return " ".join([*reasons, case.phrase("why.answered_for")])


def small_talk(cases: Sequence[Case], served: Collection[str]) -> list[Decision]:
    """Talk that asks nothing of the table. The robot answers it only when it is addressed.

    Those in `served` get an answer anyway, so their greetings and thanks need none.
    """
    chosen: dict[str, Case] = {}
    for case in sorted(cases, key=_urgency):
        needless = case.request.speaker in served and case.request.intent.act not in _ORDER[:2]
        if case.request.invited and not needless:
            chosen.setdefault(case.request.speaker, case)
    return [_answer(case) for case in chosen.values()]


def _urgency(case: Case) -> int:
    act = case.request.intent.act
    return _ORDER.index(act) if act in _ORDER else len(_ORDER)


def _mentioned(case: Case) -> list[Object]:
    """What a sentence that was not understood spoke of, if that could be fetched."""
    said = case.request.intent.thing
    found = case.find(said) if said and not said.is_pronoun else []
    return [thing for thing in found if not thing.held_by and not thing.fixed]


def _take_hint(case: Case, said: Description) -> Decision:
    """Offers the thing, or else others of its sort. What the speaker can reach, it points out."""
    things, opening = available(case, said), ""
    if not things and (sort := case.lexicon.sort_of(said.words or plain_words(said.text))):
        things, opening = available(case, Description((sort,))), absence(case, said)
    if not things:
        return case.decline("nothing_for_that")
    answer = case.say(opening, case.phrase("why.answered"), ASKING)
    offer = case.offering(answer, [thing for thing in things if not case.at_hand(thing)])
    if offer != answer:
        return offer
    return case.say(f"{opening} {locate(case, things)}".lstrip(), answer.reason)


def _identify(case: Case, said: Description) -> Decision:
    if not (things := case.find(said)):
        return case.decline("unclear_thing")
    case.memory.topic = tuple(thing.name for thing in things)
    listed = case.listed(things, "and" if said.every else "or")
    return case.say(case.phrase("tell.that_is", things=listed), case.phrase("why.answered"))


def _skills(case: Case) -> str:
    """Those that are on offer, and of use at this table."""
    roles, things = case.roles, case.scene.objects.values()
    drinks = any(map(has_liquid, things)) and any(thing.traits.open for thing in things)
    able = {
        "bring": "hand_over" in roles or "set_down" in roles,
        "pour": "pour" in roles and drinks,
        "tidy": "put" in roles and any(map(is_receptacle, things)),
        "hold": "hold" in roles,
        "read": "read" in roles and any(thing.text for thing in things),
        "where": True,
    }
    return case.phrases.join([case.phrases(f"rules.skills.{key}") for key in able if able[key]])


def _answer(case: Case) -> Decision:
    intent, reason = case.request.intent, case.phrase("why.answered")
    if intent.act == "answer" and intent.text:
        return case.say(intent.text, reason)
    if intent.act == "hint" and intent.thing:
        return _take_hint(case, case.guessed(intent.thing) or intent.thing)
    if intent.act == "unsure" and (options := _mentioned(case)):
        guess = case.meaning(Intent("bring", recipient=intent.recipient))
        return guess.ask_which("thing", options, "guess")
    if intent.act == "identify":
        return _identify(case, intent.thing or Description())
    if intent.act == "who":
        persons = case.phrases.join(list(case.scene.persons))
        return case.say(case.phrase("tell.persons", persons=persons), reason)
    if intent.act in ("unable", "unsure", "answer"):
        key = "unable" if intent.act == "unable" else "unsure"
        return case.say(case.phrase(f"social.{key}", skills=_skills(case)), reason, DECLINING)
    key = intent.act if f"rules.social.{intent.act}" in case.phrases else "remark"
    return case.say(case.phrase(f"social.{key}", skills=_skills(case)), reason, AGREEING)
