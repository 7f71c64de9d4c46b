import pytest

from lami_bt.planning.invitation import yes_or_no
from lami_bt.testing import Rig

ANSWERS = {
    "yes": [
        "Okay.",
        "Sure, thanks a lot.",
        "Actually, yes.",
        "Oh, why not?",
        "That'd be lovely.",
        "If you don't mind.",
        "Go on then.",
        "Robot, please do.",
        "yeah i can't get at it",
    ],
    "no": ["Nope.", "Yeah, no.", "I'm fine.", "Okay, don't bother.", "Please don't.", "Wait."],
    None: [
        "Sure is cold today.",
        "Absolutely dreadful weather.",
        "Let's go on holiday.",
        "Are you all right?",
        "How did you do it?",
        "I'm sure he said yes.",
        "Yes, but not that one.",
        "Thanks.",
        "Hmm.",
    ],
}


@pytest.fixture(scope="module")
def listener():
    with Rig() as rig:
        yield rig


@pytest.mark.parametrize(("words", "answer"), [(w, a) for a in ANSWERS for w in ANSWERS[a]])
def test_a_yes_and_a_no_are_told_from_other_talk(listener, words, answer):
    listener.hears(f"Felix -> All: {words}")
    listener.tick()
    assert yes_or_no(listener.robot.recent("says", 1)[0], listener.robot) == answer
