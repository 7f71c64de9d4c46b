import pytest

from lami_bt.errors import UnknownName
from lami_bt.scene.names import is_misspelt, resolve, spoken, stem

NAMES = ["lego_box", "the_cola_bottle", "the_cola_zero_bottle", "the_iPhone", "Café_cup"]


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("the_lego_box", "lego_box"),
        ("Cola Bottle", "the_cola_bottle"),
        ("i-phone", "the_iPhone"),
        ("cafe cup", "Café_cup"),
        ("Coke", "the_cola_bottle"),
        ("lego", "lego_box"),
    ],
)
def test_one_clear_match_is_accepted(given, name):
    aliases = {"the_cola_bottle": ["coke"]}
    assert resolve(given, NAMES, "object", aliases=aliases, partial=True) == name


@pytest.mark.parametrize(
    ("given", "message"),
    [("cola", "fits more than one"), ("logo_box", "Choose from: lego_box"), ("", "No object")],
)
def test_a_guess_is_never_made(given, message):
    with pytest.raises(UnknownName, match=message):
        resolve(given, NAMES, "object", partial=True)


def test_a_long_list_shows_the_closest_names():
    with pytest.raises(UnknownName, match=r"Choose from: lego_box.* and 85 more"):
        resolve("logo_box", [*(f"can_{n}" for n in range(100)), *NAMES], "object")


@pytest.mark.parametrize(
    ("name", "said"),
    [("lego_box", "the lego box"), ("the_iPhone", "the iPhone"), ("glass_one", "glass one")],
)
def test_spoken(name, said):
    assert spoken(name) == said


@pytest.mark.parametrize(
    "pair",
    [
        *("die dice", "knife knives", "loaf loaves", "potato potatoes", "shoe shoes"),
        *("battery batteries", "cookie cookies", "glass glasses", "box boxes", "olive olives"),
        *("quiche quiches", "peach peaches", "mouse mice", "axe axes", "pie pies"),
    ],
)
def test_a_plural_has_the_stem_of_its_singular(pair):
    assert len(set(map(stem, pair.split()))) == 1


@pytest.mark.parametrize("pair", ["pen pan", "cake coke", "can cane", "towel dowel", "wine win"])
def test_other_words_stay_apart(pair):
    one, other = pair.split()
    assert stem(one) != stem(other)
    assert not is_misspelt(one, other)


def test_only_nouns_have_plurals():
    names = ["card", "cards", "key", "Luca"]
    assert [resolve(n, names, "name", nouns=names[:3]) for n in ("Cards", "keys")] == names[1:3]
    with pytest.raises(UnknownName):
        resolve("Lucas", names, "name", nouns=names[:3])
