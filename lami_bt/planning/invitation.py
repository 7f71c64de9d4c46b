"""Whether the robot was invited to act in this turn."""

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Conversation, Turn
from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words
from lami_bt.scene.scene import ALL, ROBOT

MAX_ANSWER_WORDS = 8


def is_addressed(turn: Turn) -> bool:
    return any(event.addressee == ROBOT for event in turn.speech)


def is_invited(conversation: Conversation, phrases: Phrases) -> bool:
    """The robot was addressed, or somebody answers what it asked or offered in the turn before."""
    turn = conversation.current
    if is_addressed(turn):
        return True
    if len(conversation.turns) < 2 or not conversation.turns[-2].said:
        return False
    asked, question = conversation.turns[-2].said[-1]
    offers = any(offer in question.lower() for offer in phrases.words("guard.offers"))
    return ("?" in question or offers) and any(
        asked in (event.person, ALL) and _answers(event, question, phrases) for event in turn.speech
    )


def _answers(event: Event, question: str, phrases: Phrases) -> bool:
    """A short sentence that agrees or chooses. A refusal, or talk of something else, is not one."""
    words = set(name_words(event.words))
    first = next(iter(name_words(event.words)), "")
    if first in phrases.words("guard.agrees") and not words & set(phrases.words("guard.declines")):
        return True
    if len(words) > MAX_ANSWER_WORDS or words & set(phrases.words("guard.declines")):
        return False
    offered = set(name_words(question)) - set(phrases.words("guard.fillers"))
    return bool(words & (offered | set(phrases.words("guard.chooses"))))
