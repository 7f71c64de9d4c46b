"""Short utterances, completed from what was said before: "the red one", "me too", "no"."""

from collections.abc import Sequence
from dataclasses import replace

from lami_bt.planning.rules.grounding import Grounding
from lami_bt.planning.rules.intent import ARM_ACTS, CLAIMS, ME, Act, Description, Intent
from lami_bt.planning.rules.memory import PersonRequest, Question, Slot
from lami_bt.scene.events import Event
from lami_bt.scene.names import plain_words
from lami_bt.scene.objects import Object

MAX_SEARCHED = 300  # characters, as the search for names takes place within a tick

_ANSWERS = ("mention", "again", "withdraw", "bring")
_SHAPELESS = CLAIMS | {"remark", "unsure", "mention", "thanks", "yes", "hint"}


def is_place(intent: Intent) -> bool:
    """Whether it is a place and no more: "next to the box"."""
    return intent.act == "claim_place" and intent.thing is None


def answer_to_robot(question: Question, heard: Grounding) -> PersonRequest | None:
    """The request that the robot asked about, now clearer; None if this is no answer."""
    intent, objects = heard.request.intent, heard.scene.objects
    options = [objects[name] for name in question.options if name in objects]
    said = (question.slot == "target" and intent.target) or _pointer(heard, options)
    asked = question.request.intent
    if intent.act in ("no", "withdraw") and not (said and said.words):
        return replace(question.request, intent=Intent("withdraw"), answers_robot=True)
    if question.slot != "thing" and question.slot != "target":
        return None
    guess: Description | None = getattr(asked, question.slot)
    if intent.act == "yes" and guess and guess.doubtful:
        chosen = replace(guess, names=question.options, doubtful=False)
    elif intent.act == "dont_know" and guess and guess.doubtful:
        return replace(question.request, intent=Intent("withdraw"), answers_robot=True)
    elif intent.act in ("yes", "dont_know"):
        any_one = intent.act == "dont_know" or bool(question.aside and guess and guess.any_one)
        chosen = Description(names=question.options, any_one=any_one)
    elif said and (is_place(intent) or intent.act in (*_ANSWERS, asked.act)):
        if said.count and said.is_pronoun and not (said.every or said.definite):
            numbered = Description((str(said.count),))  # "two", of glass one and glass two
            said = numbered if len(heard.find(numbered, options)) == 1 else said
        found = heard.find(said, options)
        if question.aside and (intent.act == "bring" or not found):
            return None
        if intent.act == "withdraw":
            found = [option for option in options if option not in found]
        elif not found and intent.act != "mention":
            return None
        names = tuple(thing.name for thing in found)
        chosen = Description(names=names, any_one=said.any_one, every=said.every) if found else said
        every = chosen.every or (len(found) > 1 and heard.lexicon.is_plural(said.words))
        count = None if said.every else said.count
        chosen = replace(chosen, doubtful=said.doubtful, every=every and not count, count=count)
        if intent.recipient not in (None, ME) and not is_place(intent):
            asked = replace(asked, recipient=intent.recipient)
    else:
        return None
    return replace(
        question.request, intent=_filled(asked, question.slot, chosen), answers_robot=True
    )


def gap_filled(
    question: Question, event: Event, intents: Sequence[Intent], heard: Grounding
) -> PersonRequest | None:
    """The request, if these words answer "whom?", "where?" or "what are you looking for?"."""
    asked, scene, last = question.request.intent, heard.scene, intents[-1]
    filled = None
    if question.slot == "recipient" and not {i.act for i in intents} & (ARM_ACTS | {"withdraw"}):
        words, shown = set(plain_words(event.words)), [n for r in event.pointed for n in r.names]
        named = [name for name in question.options if words.issuperset(plain_words(name))]
        if not named and heard.lexicon.has("speaker", words):
            named = [name for name in question.options if name == event.person]
        if len(persons := named or [name for name in shown if name in question.options]) == 1:
            filled = replace(asked, recipient=persons[0])
    elif question.slot == "place":
        if last.thing is None and (is_place(last) or last.act in ("put", "bring")):
            act: Act = "bring" if last.recipient else "put"
            filled = replace(last, act=act, thing=asked.thing, set_down=bool(last.recipient))
        elif last.act == "mention" and last.thing and heard.find(last.thing):
            filled = Intent("put", asked.thing, last.thing)
    elif question.slot == "sought":
        things = heard.lexicon.mentions(
            event.words[:MAX_SEARCHED], scene.objects.values(), [*scene.persons]
        )
        if last.act in ("mention", "where", "exists") and last.thing:
            filled = Intent("where", last.thing)
        elif things and last.act in _SHAPELESS:
            filled = Intent("where", Description(names=tuple(o.name for o in things[0].things)))
        elif last.act == "yes":
            filled = asked
    return replace(question.request, intent=filled, answers_robot=True) if filled else None


def option_named(
    question: Question, heard: Grounding, intents: Sequence[Intent], words: str
) -> Intent | None:
    """The one option that words of no known shape name: "let's go with the red"."""
    said = plain_words(words)
    objects = heard.scene.objects
    options = [objects[name] for name in question.options if name in objects]
    for intent in intents:
        if intent.act == "mention" and intent.thing and heard.find(intent.thing, options):
            return None
        if is_place(intent) or intent.act not in _SHAPELESS:
            return None
    fits = (heard.find(Description((word,)), options) for word in said)
    named = {found[0].name for found in fits if len(found) == 1}
    if len(named) != 1 or len(options) == 1 or heard.lexicon.has("no_choice", said):
        return None
    return Intent("mention", Description(names=tuple(named)))


def answer_to_person(asked: PersonRequest, request: PersonRequest) -> PersonRequest:
    """The claim that a short answer makes. "No idea" passes the question on to the robot."""
    act, question = request.intent.act, asked.intent
    if act == "dont_know" or (act == "no" and question.act == "where"):
        return replace(asked, answers_robot=True)
    if act == "mention" and question.act != "where":
        return replace(request, intent=replace(request.intent, act="claim_present"))
    if act in ("yes", "no") and question.act == "exists":
        claim = Intent("claim_present" if act == "yes" else "claim_absent", question.thing)
        return replace(request, intent=claim)
    return request


def refined(earlier: Intent, heard: Grounding) -> Intent | None:
    """The earlier request, if these words narrow it down: "the bottle, the green one"."""
    slots: tuple[tuple[Slot, Description | None], ...] = (
        ("target", earlier.target),
        ("thing", earlier.thing),
    )
    for slot, before in slots:
        if before is None and earlier.act == "pour":
            containers = (o for o in heard.scene.objects.values() if o.traits.container)
            options = [o for o in containers if o.traits.open == (slot == "target")]
        elif before is None:
            continue
        else:
            options = heard.find(before, best=False)
        said = _pointer(heard, options)
        if said and (found := heard.find(said, options)):
            return _filled(
                earlier,
                slot,
                Description(names=tuple(o.name for o in found), doubtful=said.doubtful),
            )
    return None


def repeated(last: PersonRequest, heard: Grounding) -> Intent:
    """The last request with what has changed: "me too", "the same for Ada", "the pepper too"."""
    request = heard.request
    before, now = last.intent, request.intent
    if before.act == "pour" and now.thing and now.thing.words and (named := heard.find(now.thing)):
        if all(thing.traits.open for thing in named):
            now = replace(now, thing=None, target=now.thing)
        elif not any(thing.traits.container for thing in named):
            return replace(now, act="bring")
    corrects = now.instead or now.act == "mention"
    if before.act == "put" and corrects and now.thing and now.thing.words:
        places = heard.find(now.thing)
        if places and all(place.traits.takes for place in places):
            now = replace(now, thing=None, target=now.thing)
    recipient = now.recipient or (before.recipient if last.speaker == request.speaker else None)
    same_person = last.speaker == request.speaker and now.recipient is None
    target = now.target or (before.target if same_person or before.act != "pour" else None)
    thing = (
        now.thing if now.thing and (not now.thing.is_pronoun or now.thing.other) else before.thing
    )
    if before.act == "pour" and thing and thing.is_pronoun and (thing.any_one or thing.count):
        thing = before.thing  # "another one" is the same drink again
    return replace(before, thing=thing, target=target, recipient=recipient, instead=now.instead)


def _pointer(heard: Grounding, options: list[Object]) -> Description | None:
    """The words that pick an option. "In the red glass" names one; "by the box" places one."""
    intent = heard.request.intent
    if not is_place(intent):
        return intent.thing or intent.target
    if intent.target and intent.relation in ("in", "on") and heard.find(intent.target, options):
        return intent.target
    return Description(relation=intent.relation, landmark=intent.target, beside=intent.recipient)


def _filled(intent: Intent, slot: Slot, said: Description) -> Intent:
    if slot == "thing":
        return replace(intent, thing=said, instead=False)
    return replace(intent, target=said, instead=False)
