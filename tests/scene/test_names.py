import pytest

from lami_bt.errors import UnknownName
from lami_bt.scene.names import resolve, spoken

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
