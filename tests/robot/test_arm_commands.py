import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.robot.commands import CommandReader
from lami_bt.scene.objects import Object

NAMES = ("Felix", "Mary Ann")
SAID = {
    "halt": [
        "Stop!", "STOP", "wait", "Hold on.", "Robot, stop.", "stop stop stop", "No no no stop",
        "Mary Ann wait a second please", "Could you please stop?", "Hold on a moment", "Don’t move",
        "Oh my god stop", "Wait, give it to Felix instead.", "wait give it to felix instead",
        "That's the wrong one, stop!", "stop that's the wrong one", "Go on... no, wait!",
        "I want you to stop right now", "Stop pouring", "Hang on", "Wait — not that one",
        "Stop doing that", "Stop giving him the cola!", "Stop or you will hit me",
    ],
    "resume": ["Go on.", "OK, you can go on now", "Robot continue please", "Don't stop, carry on"],
    "put_down": ["Put it down.", "Stop, put it back", "please put it down on the table"],
    "withdraw": ["Never mind.", "Oh, forget it, Felix", "Wait, never mind, I'll get it myself"],
    None: [
        "The bus stop", "I can't wait", "I can't wait!", "Don't stop", "We met at the bus stop.",
        "Stop by the shop later", "Stop signs are red", "Hold on to your hat", "Did the rain stop?",
        "Wait until you hear this", "It was worth the wait.", "He never stops", "Non-stop", "",
        "I go on holiday tomorrow", "Go on holiday", "Put it down next to Felix", "Don't go on",
        "Don't put it down", "I never mind the rain", "Felix", "Okay", "go on I said to him",
    ],
}  # fmt: skip


def read_command(words, phrases, names=()):
    commands = CommandReader(phrases).read(words, names).commands
    return commands[-1] if commands else None


@pytest.mark.parametrize(
    ("words", "command"), [(words, command) for command in SAID for words in SAID[command]]
)
def test_a_command_is_told_from_a_mention(phrases, words, command):
    assert read_command(words, phrases, NAMES) == command


@pytest.mark.parametrize(
    ("words", "more"),
    [("Robot, stop, please!", False), ("Okay, thanks", False), ("Stop, that's mine", True)],
)
def test_it_tells_whether_more_was_said(phrases, words, more):
    assert CommandReader(phrases).read(words, NAMES).says_more == more


def test_a_halt_at_the_end_of_a_very_long_text_counts(phrases):
    assert read_command("and so on " * 100_000 + ". Stop!", phrases) == "halt"


@given(st.text(max_size=60))
def test_stop_halts_after_anything(phrases, before):
    assert read_command(f"{before}. Stop!", phrases, NAMES) == "halt"


@pytest.mark.parametrize(
    ("words", "corrects"),
    [
        ("No, the blue one.", True), ("Robot, not that one", True), ("Oh wait, no, the cup", True),
        ("To Felix instead.", True), ("I meant the cup", True), ("Sorry, the cup.", True),
        ("No problem.", False), ("I took the train instead of the bus.", False),
        ("Actually, what time is it?", False), ("No, the cup as well", False),
        ("Sorry, could you pass the cup?", False), ("There is no cup", False),
        ("No, that's too big, pass the cup", True), ("The salt, not the cup", True),
    ],
)  # fmt: skip
def test_a_correction_is_told_from_talk_that_sounds_like_one(phrases, words, corrects):
    assert (
        CommandReader(phrases)
        .read(words, NAMES, [Object.of_kind("the_cup", "glass", (0, 0))])
        .corrects
        == corrects
    )
