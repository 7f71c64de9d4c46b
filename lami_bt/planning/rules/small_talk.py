"""Talk that asks nothing of the table. The robot answers it only when it is addressed."""

from collections.abc import Collection, Sequence

from lami_bt.planning.rules.case import Case
from lami_bt.planning.rules.decision import AGREEING, ASKING, DECLINING, Decision
from lami_bt.planning.rules.intent import Description, Intent
from lami_bt.planning.rules.questions import absence, available, locate
from lami_bt.scene.names import plain_words
from lami_bt.scene.objects import Object

# Of one speaker's talk, only the first in this order gets an answer.
_ORDER = ("answer", "unable", "hint", "abilities", "who", "withdraw", "unsure", "bye", "thanks")


def small_talk(cases: Sequence[Case], served: Collection[str]) -> list[Decision]:
    """Those in `served` get an answer anyway, so their greetings and thanks need none."""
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


def _answer(case: Case) -> Decision:
    intent, reason = case.request.intent, case.phrase("why.answered")
    if intent.act == "answer" and intent.text:
        return case.say(intent.text, reason)
    if intent.act == "hint" and intent.thing:
        return _take_hint(case, case.guessed(intent.thing) or intent.thing)
    if intent.act == "unsure" and (options := _mentioned(case)):
        return case.meaning(Intent("bring")).ask_which("thing", options, "guess")
    if intent.act == "who":
        persons = case.phrases.join(list(case.scene.persons))
        return case.say(case.phrase("tell.persons", persons=persons), reason)
    if intent.act in ("unable", "unsure", "answer"):
        key = "unable" if intent.act == "unable" else "unsure"
        return case.say(case.phrase(f"social.{key}"), reason, DECLINING)
    key = intent.act if f"rules.social.{intent.act}" in case.phrases else "remark"
    return case.say(case.phrase(f"social.{key}"), reason, AGREEING)
