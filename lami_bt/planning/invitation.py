"""Which sentences invite the robot to act, and what they answer to its offers."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Conversation, DialogueTurn, OfferOfHelp
from lami_bt.planning.needs import things_meant
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words, plain_set, plain_words
from lami_bt.scene.scene import ALL, ROBOT

QUESTION_OPEN_S = 60.0
MAX_ANSWER_WORDS = 8


def invites(event: Event, earlier: Sequence[DialogueTurn], robot: Robot) -> bool:
    """It is addressed to the robot, or answers what the robot asked in an earlier turn."""
    if event.addressee == ROBOT:
        return True
    question = _open_question(event, earlier, robot)
    return question is not None and _answers(event, question, robot.phrases)


def note_invitations(turn: DialogueTurn, conversation: Conversation, robot: Robot) -> None:
    """Fills in who invites the robot, and who accepts or declines. The turn is yet to begin."""
    earlier = list(conversation.turns)
    for said in turn.speech:
        if said.addressee in (ROBOT, ALL) and _wants_no_offers(said, robot.phrases):
            conversation.left_alone.add(said.person)
        waiting = [offer for offer in conversation.offers if _awaits_answer(offer, said)]
        own = next((offer for offer in reversed(waiting) if offer.need.person == said.person), None)
        answer = yes_or_no(said, robot, own.need if own else None)
        asks = bool(waiting) and asks_for_more(said, robot)
        if own and (answer or asks) and _is_for_robot(said, own, earlier, robot, answer == "no"):
            if answer:
                own.answer = answer
                (turn.accepted if answer == "yes" else turn.declined).append(own.need)
            if answer == "yes" or asks or said.addressee == ROBOT:
                turn.invitations.append(said)
        elif waiting and answer and not (own or asks):
            asked = _open_question(said, earlier, robot) is not None
            meant = turn.invitations if asked and invites(said, earlier, robot) else turn.asides
            meant.append(said)
        elif invites(said, earlier, robot):
            turn.invitations.append(said)


def yes_or_no(said: Event, robot: Robot, need: Event | None = None) -> Literal["yes", "no"] | None:
    """What a sentence answers to an offer. To name a thing answers one that left it open."""
    phrases, reading = robot.phrases, said.reading
    rest = _without_consents(said.words, phrases)
    refuses = any(form in rest for form in _forms(phrases, "refusals"))
    if refuses or {"withdraw", "halt"}.intersection(reading.commands):
        return "no"
    meant = things_meant(robot, said) if need else set()
    content, declines = _content(rest, phrases), _listed(phrases, "declines")
    if need and need.kind == "searches" and meant and declines.isdisjoint(rest.split()[:1]):
        return "yes"
    affirms = not _listed(phrases, "affirms").isdisjoint(content[:1])
    if declines.intersection(content):
        return None if affirms and content[1] not in declines else "no"
    chooses = bool(meant) and reading.only_names
    return "yes" if reading.agrees or affirms or chooses or _consents(said.words, phrases) else None


def _wants_no_offers(said: Event, phrases: Phrases) -> bool:
    words = f" {' '.join(plain_words(said.words))} "
    return any(form in words for form in _forms(phrases, "no_more_offers"))


def _consents(words: str, phrases: Phrases) -> bool:
    """Its first clause agrees and no more: "Sure, thanks" does, and "Sure is cold" does not."""
    agrees = _listed(phrases, "agrees")
    for clause in re.findall(r"[^,.!?;]+\??", words):
        rest = _without_consents(clause, phrases)
        if set(_content(rest, phrases)) - agrees or ("?" in clause and rest.strip()):
            return False
        if rest.split() != [*plain_words(clause)] or agrees.intersection(rest.split()):
            return True
    return False


def _without_consents(words: str, phrases: Phrases) -> str:
    """In plain words. Some ways to consent have a word of refusal in them: "why not"."""
    text = f" {' '.join(plain_words(words))} "
    for form in _forms(phrases, "consents"):
        text = text.replace(form, " ")
    return text


def _content(text: str, phrases: Phrases) -> list[str]:
    idle = _listed(phrases, "fillers") | _listed(phrases, "hesitations")
    idle |= plain_set(phrases.words("robot_names"))
    return [word for word in text.split() if word not in idle]


def asks_for_more(said: Event, robot: Robot) -> bool:
    """Than a yes or a no: it is a request of its own, as in "No, just point at it"."""
    reading = said.reading
    chooses = reading.corrects or reading.only_names
    named = chooses and bool(things_meant(robot, said))
    return (reading.directs or named) and not reading.prohibits


def is_question_or_offer(text: str, phrases: Phrases) -> bool:
    return "?" in text or any(offer in text.lower() for offer in phrases.words("guard.offers"))


def _awaits_answer(offer: OfferOfHelp, said: Event) -> bool:
    """Its person may change their mind while it is open."""
    return offer.at < said.at <= offer.at + QUESTION_OPEN_S and offer.answer != "yes"


def _is_for_robot(
    said: Event, offer: OfferOfHelp, earlier: Sequence[DialogueTurn], robot: Robot, is_no: bool
) -> bool:
    """Words to nobody in particular are, until the person has answered or been drawn into other
    talk. A no always is: to take it wrongly only keeps the arms still.
    """
    since = [turn for turn in earlier if turn.ended_at > offer.at and turn.need != offer.need]
    if any(to == said.person and "?" in text for turn in since for to, text in turn.said):
        return False  # They answer that later question.
    talk = (e for at, e in robot.past if e.kind == "says" and offer.at < at < said.at)
    drawn_in = any(
        e.addressee == said.person or (e.person == said.person and e.addressee not in (ROBOT, ALL))
        for e in talk
    )
    is_open = is_no or not (drawn_in or offer.answer)
    return said.addressee == ROBOT or (said.addressee == ALL and is_open)


def _open_question(event: Event, earlier: Sequence[DialogueTurn], robot: Robot) -> str | None:
    """The robot's last words to the speaker, if they ask or offer and have had no answer yet."""
    person = event.person

    def has_talked(events: Iterable[Event]) -> bool:
        return any(e.person == person and e.kind == "overheard" and e.at < event.at for e in events)

    if has_talked(robot.inbox):
        return None
    for turn in reversed(earlier):
        if turn.ended_at and robot.clock.now - turn.ended_at > QUESTION_OPEN_S:
            break
        said = " ".join(text for to, text in turn.said if to in (person, ALL))
        if said and turn.need and turn.need.person == person:
            break  # An offer that nobody asked for takes a plain yes.
        if said and not turn.need:
            return said if is_question_or_offer(said, robot.phrases) else None
        if any(e.person == person for e in turn.speech) or has_talked(turn.events):
            break
    return None


def _answers(event: Event, question: str, phrases: Phrases) -> bool:
    """It agrees or chooses. A refusal is no such answer, and nor is talk of something else."""
    agrees, fillers = _listed(phrases, "agrees"), _listed(phrases, "fillers")
    words = name_words(event.words)
    content = set(words) - fillers
    if not words or content & _listed(phrases, "declines"):
        return False
    if event.addressee == ALL and (words[0] in agrees - fillers or event.reading.only_names):
        return True
    picks = (set(name_words(question)) | _listed(phrases, "chooses")) & content
    only_agrees = content <= agrees and not agrees.isdisjoint(words)
    return len(words) <= MAX_ANSWER_WORDS and (bool(picks) or only_agrees)


def _listed(phrases: Phrases, key: str) -> set[str]:
    return plain_set(phrases.words(f"guard.{key}"))


def _forms(phrases: Phrases, key: str) -> list[str]:
    return [f" {' '.join(plain_words(form))} " for form in phrases.words(f"guard.{key}")]
