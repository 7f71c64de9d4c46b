"""Which sentences invite the robot to act."""

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Conversation
from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words, plain_set
from lami_bt.scene.scene import ALL, ROBOT

QUESTION_OPEN_S = 60.0
MAX_ANSWER_WORDS = 8


def invites(event: Event, conversation: Conversation, now: float, phrases: Phrases) -> bool:
    """It is addressed to the robot, or answers what the robot has asked or offered."""
    if event.addressee == ROBOT:
        return True
    question = _open_question(event.person, conversation, now, phrases)
    return question is not None and _answers(event, question, phrases)


def _open_question(
    person: str, conversation: Conversation, now: float, phrases: Phrases
) -> str | None:
    """The robot's last words to the person, if they ask or offer and have had no answer yet."""
    for turn in reversed(list(conversation.turns)[:-1]):
        if now - turn.ended_at > QUESTION_OPEN_S:
            break
        said = " ".join(text for to, text in turn.said if to in (person, ALL))
        if said:
            offers = any(offer in said.lower() for offer in phrases.words("guard.offers"))
            return said if "?" in said or offers else None
        if any(event.person == person for event in turn.speech):
            break
    return None


def _answers(event: Event, question: str, phrases: Phrases) -> bool:
    """It agrees or chooses. A refusal is no such answer, and nor is talk of something else."""

    def listed(key: str) -> set[str]:
        return plain_set(phrases.words(f"guard.{key}"))

    words = name_words(event.words)
    content = set(words) - listed("fillers")
    if not words or content & listed("declines"):
        return False
    if event.addressee == ALL and words[0] in listed("agrees") - listed("fillers"):
        return True
    picks = (set(name_words(question)) | listed("chooses")) & content
    only_agrees = content <= listed("agrees") and not listed("agrees").isdisjoint(words)
    return len(words) <= MAX_ANSWER_WORDS and (bool(picks) or only_agrees)
