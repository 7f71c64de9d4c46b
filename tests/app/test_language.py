import pytest

from lami_bt.app.planners import readable_by
from lami_bt.app.profile import Profile
from lami_bt.errors import BadFile
from lami_bt.files.document import read_document
from lami_bt.files.folders import builtin
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call
from lami_bt.robot.commands import CommandReader
from lami_bt.scene.scene import ROBOT

HAND_OVER = Call(
    "hand_object_over_to_person", {"object_name": "the_cola_bottle", "person_name": "Felix"}
)


@pytest.fixture
def speaking(tmp_path):
    def profile(language, phrases=None, **options):
        (tmp_path / "lami.yaml").write_text(f"format: 1\nlanguage: {language}")
        if phrases:
            (tmp_path / "prompts").mkdir(exist_ok=True)
            (tmp_path / "prompts" / f"{language}.yaml").write_text(phrases)
        return Profile(tmp_path, **options)

    return profile


@pytest.mark.parametrize(
    ("words", "commands"),
    [
        ("Roboter, hör auf!", ("halt",)),
        ("Hör bitte auf", ("halt",)),
        ("hor auf", ("halt",)),
        ("Stopp das ist falsch", ("halt",)),
        ("Warte mal kurz.", ("halt",)),
        ("Mach nicht weiter!", ("halt",)),
        ("Das ist halt so.", ()),
        ("Ich warte auf den Bus.", ()),
        ("Du kannst jetzt weitermachen.", ("resume",)),
        ("Stell es ab.", ("put_down",)),
        ("Ach, vergiss es.", ("withdraw",)),
    ],
)
def test_german_commands(speaking, words, commands):
    assert CommandReader(speaking("de-AT").phrases).read(words).commands == commands


def test_a_german_robot_is_called_halted_and_speaks_in_german(speaking, make_rig):
    rig = make_rig(profile=(profile := speaking("de")))
    assert "Deutsch" in profile.system_prompt
    rig.room.ignores_offers("Felix")
    rig.script.reply(HAND_OVER)
    rig.hears("Felix: Roboter, gib mir die Cola.")
    rig.tick_until(lambda: rig.recorded("phase", name="carry"))
    rig.hears("Daniel: Halt!")
    rig.tick(seconds=1)
    assert rig.robot.arms.halted and rig.recorded("event", addressee=ROBOT)
    rig.hears("Daniel: Mach weiter.")
    rig.settle()
    assert "neben dich gestellt" in rig.recorded("speech")[0]["text"]


def test_german_has_every_command_list_and_all_that_the_robot_says_by_itself(phrases):
    german = {
        ".".join(map(str, place)) for place in read_document(builtin("prompts") / "de.yaml").lines
    }
    needed = [
        key for key in phrases._entries if key.startswith(("commands.", "thoughts.", "events."))
    ]
    needed += [
        key for key in phrases._entries if key.endswith(".reason") and key.startswith("arms")
    ]
    assert set(needed) <= german
    assert Phrases([builtin("prompts") / "de.yaml"])._entries.keys() <= phrases._entries.keys()


def test_a_labs_own_language_needs_only_its_halt_words(speaking):
    profile = speaking("fr", "commands: {halt: [arrête]}", name="wizard")
    assert CommandReader(profile.phrases).read("Arrête !").commands == ("halt",)
    assert readable_by(profile) == "wizard" and '"fr"' in profile.system_prompt


@pytest.mark.parametrize(
    ("language", "phrases", "words"),
    [
        ("fr", None, "lami.yaml:2: language: No language"),
        ("../en", None, "No language"),
        ("fr", "apology: Pardon.", "fr.yaml:1: It has no halt words"),
        ("en", "commands: {halt: []}", "nobody can stop the arms"),
        ("en", "commands:\n  halts: [freeze]", 'en.yaml:2: Unknown phrase "commands.halts"'),
    ],
)
def test_a_language_without_halt_words_is_refused(speaking, language, phrases, words):
    with pytest.raises(BadFile, match=words):
        speaking(language, phrases)


@pytest.mark.parametrize("planner", [None, "rules", "hybrid"])
def test_a_planner_that_cannot_read_the_language_is_refused(speaking, planner):
    with pytest.raises(BadFile, match=r"lami.yaml:2: .* reads only English"):
        readable_by(speaking("de", name=planner))


def test_a_phrase_of_a_profiles_own_skill_is_no_misspelling(speaking, tmp_path):
    (tmp_path / "skills").mkdir()
    (tmp_path / "skills" / "own.py").write_text('KEY = "facts.can_read"')
    assert speaking("en", "facts: {can_read: Yes.}").phrases("facts.can_read") == "Yes."
