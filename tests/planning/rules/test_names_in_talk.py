import pytest

from lami_bt.phrases import Phrases
from lami_bt.planning.rules import Description, Intent
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.scene.objects import Object

THINGS = [
    *(Object.of_kind(name, "can", (0, 0)) for name in ("dowels", "screwdriver", "salt_and_pepper")),
    Object.of_kind("cola", "bottle", (0, 0), contains="cola"),
    Object.of_kind("cola_zero", "bottle", (0, 0), contains="cola zero"),
    Object.of_kind("glass_one", "glass", (0, 0), color="red"),
]


def probably(*names):
    return Description(names=names, doubtful=True)


def decides(table, who, intent):
    """What the policy does when a reader hands it the intent."""
    table.planner._reader = type("Fixed", (), {"read": lambda *_: [intent]})()
    try:
        return table.hears(f"{who}: something")
    finally:
        table.planner._reader = table.reader


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can you pass one, please? He can. Drink your soup.", []),
        ("Cola, not cola zero", ["cola: cola", "cola zero: cola_zero"]),
        ("a screw driver for the dowls", ["screw driver: screwdriver", "dowls: dowels?"]),
        ("the red one or a bottle", ["red one: glass_one", "bottle: cola cola_zero"]),
        ("nice salt and pepper", ["salt and pepper: salt_and_pepper"]),
        ("I saw red", []),
        ("Pass the vinegar bottle", []),
        ("Pass the bottle of vinegar", []),
        ("Pass the blue glass", []),
        ("Pass the red glass", ["red glass: glass_one"]),
        ("Pass the glass, blue suits you", ["glass: glass_one"]),
    ],
)
def test_the_things_that_a_sentence_mentions(phrases, text, expected):
    assert expected == [
        f"{m.words}: {' '.join(thing.name for thing in m.things)}{'?' * m.doubtful}"
        for m in Lexicon(phrases).mentions(text, THINGS)
    ]


@pytest.mark.parametrize("who", ["Ada>Robot", "Ada>Ben"])
@pytest.mark.parametrize(
    ("intent", "meant", "done"),
    [
        (Intent("bring", probably("apple"), recipient="Zoë"), "apple", "hand apple Zoë"),
        (Intent("put", Description(("apple",)), probably("tray")), "tray", "put apple tray"),
        (Intent("pour", probably("cola")), "cola", "pour cola red_glass"),
    ],
)
def test_a_doubtful_name_is_asked_back(table, who, intent, meant, done):
    assert decides(table, who, intent) == "speaks"
    assert table.speech == f"Do you mean the {meant}?"
    assert table.hears(f"{who}: Yes.") == done


def test_two_doubts_are_two_questions(table):
    decides(table, "Ada>Robot", Intent("put", probably("apple"), probably("tray")))
    assert table.hears("Ada>Robot: Yes.") == "speaks"
    assert table.hears("Ada>Robot: Yes.") == "put apple tray"


def test_a_doubtful_plural_is_asked_back_once(table):
    table.add("dowel_one", "can", (-0.2, 0.0))
    table.add("dowel_two", "can", (-0.3, 0.0))
    table.hears("Ada>Robot: Pass the dowls.")
    assert table.speech == "Do you mean dowel one and dowel two?"
    assert table.hears("Ada>Robot: Yes.") == "hand dowel_one Ada; hand dowel_two Ada"


@pytest.mark.parametrize("act", ["bring", "where", "exists", "claim_absent", "remark"])
def test_an_overheard_doubt_is_let_pass_and_never_becomes_it(table, act):
    assert decides(table, "Ada>Ben", Intent(act, probably("knife"))) == "silent"
    assert table.hears("Ada>Robot: Give it to me.") == "speaks"


@pytest.mark.parametrize("words", ["Is there a red glass?", "I have no red glass."])
def test_what_the_speaker_can_reach_is_not_offered(table, words):
    table.hears(f"Ada>Robot: {words}")
    assert "The red glass is" in table.speech
    assert "?" not in table.speech


def test_a_yes_to_somebody_else_accepts_no_offer(table):
    table.hears("Ada>Robot: Where is the apple?")
    assert table.hears("Ada>Ben: Yes.") == "silent"


def test_a_profile_may_give_its_own_plurals(tmp_path):
    (tmp_path / "en.yaml").write_text("things: {plurals: {s: [], ives: [ife], ae: [a]}}")
    phrases = Phrases.english(tmp_path / "en.yaml")
    things = [Object.of_kind(name, "can", (0, 0)) for name in ("antenna", "knife", "battery")]
    for word, thing in zip(("antennae", "knives", "batteries"), things, strict=True):
        assert Lexicon(phrases).fitting([word], things) == [thing]
