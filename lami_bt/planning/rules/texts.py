"""Requests to read something out. The text is only ever spoken, never taken for a request."""

import re

from lami_bt.planning.conversation import call_for
from lami_bt.planning.facts import excerpt
from lami_bt.planning.rules.case import DECLINING, Case, Decision
from lami_bt.planning.rules.choice import candidates, choose, need
from lami_bt.planning.rules.grounding import prefer
from lami_bt.planning.rules.intent import Description
from lami_bt.planning.rules.naming import Fit
from lami_bt.scene.objects import Object

# "Step 2", "Step two" or "2.", at the start of a line or a sentence.
_HEADING = re.compile(
    r"(?:^|(?<=[.!?:;,]\s))(?:(?P<part>[^\W\d]+) (?P<n>\w+)\b|(\d+)[.):]\s)", re.M
)
_LAST = -1


def read(case: Case) -> Decision:
    """Calls the query. `Policy.follow_up` speaks the decision's `sequel` if that went well."""
    said, number = _wanted(case)
    written = [thing for thing in case.scene.objects.values() if thing.text]
    if not (written or said.words or said.names):
        return case.decline("nothing_to_read")
    if said.is_pronoun and (number or not case.find(said)) and (number or not said.pointing):
        found = prefer(written, lambda thing: number and _part(case, thing, number))
        found = prefer(found, lambda thing: thing.name in case.memory.topic)
    else:
        found = prefer(candidates(case, said), lambda thing: thing.text)
        found = prefer(
            found, lambda thing: said.is_pronoun or thing.held_by == case.request.speaker
        )
    things = choose(case, "thing", said, found)
    case.memory.topic = tuple(thing.name for thing in things)
    if not any(thing.text for thing in things):
        return case.decline("no_text", thing=case.listed(things, "or"))
    if "read" not in case.roles:
        return case.decline("no_tool")
    why = need(case, things) or case.phrase("why.asked")
    lines = []
    for thing in things:
        if text := _part(case, thing, number) if number else thing.text:
            lines.append(case.phrase("tell.text", thing=case.called(thing), text=excerpt(text)))
    case.memory.last_part = max(number or 0, 0) if lines else case.memory.last_part
    missed = case.say(case.phrase("cannot.no_part", thing=case.listed(things)), why, DECLINING)
    return Decision(
        f"{why} {case.phrase('will.read', things=case.listed(things))}",
        actions=tuple(call_for(case.roles, "read", thing.name) for thing in things),
        sequel=tuple(case.say(line, why) for line in lines) or (missed,),
    )


def _wanted(case: Case) -> tuple[Description, int | None]:
    """What has the text, and the number of the part: "step two of the manual"."""
    said, lexicon = case.request.intent.thing or Description(), case.lexicon
    words, number = said.words, None
    if said.names is not None and not said.doubtful and not lexicon.has("parts", words):
        return said, None
    if (
        lexicon.has("parts", words)
        and lexicon.match(words, case.scene.objects.values())[0] <= Fit.SURPLUS
    ):
        number = next(filter(None, map(lexicon.number, words)), said.count)
        number = _LAST if lexicon.has("last", words) else number
        number = case.memory.last_part + 1 if lexicon.has("next", words) else number
        for name in ("parts", "last", "next"):
            words = lexicon.without(name, words)
        words = tuple(word for word in words if lexicon.number(word) is None)
    elif lexicon.has("writing", words) and not case.find(Description(words)):
        words = lexicon.without("writing", words)
    if words == said.words:
        return said, None
    names = None if said.doubtful else said.names
    whole = Description(words, names, " ".join(words))
    return (said.landmark if said.landmark and whole.is_pronoun else whole), number


def _part(case: Case, thing: Object, number: int) -> str | None:
    """By its number. In a text without numbers, each line or else each sentence is a part."""
    text, lexicon = thing.text or "", case.lexicon
    starts = [
        (found.start(), count)
        for found in _HEADING.finditer(text)
        if (found[3] or lexicon.has("parts", [found["part"].lower()]))
        and (count := lexicon.number((found[3] or found["n"]).lower()))
    ]
    ends = [start for start, _ in starts[1:]] + [len(text)]
    parts = {n: text[start:end] for (start, n), end in zip(starts, ends, strict=False)}
    if not parts:
        lines = [line for line in text.splitlines() if line.strip()]
        parts = dict(enumerate(lines if len(lines) > 1 else re.split(r"(?<=[.!?])\s+", text), 1))
    return parts.get(max(parts) if number == _LAST else number, "").strip() or None
