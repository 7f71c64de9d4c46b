import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.errors import LamiError
from lami_bt.scene.events import Utterance
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, ROBOT, Scene
from lami_bt.sim.lines import parse_line

SCENE = Scene.of(Person("Felix", (0, -0.8)), Person("Zoë", (0.7, 0)), Person("Li-Na", (0, 0.8)))


@pytest.mark.parametrize(
    ("line", "speaker", "addressee"),
    [
        ("Felix -> Zoë: {}", "Felix", "Zoë"),
        ("felix->ZOE:{}", "Felix", "Zoë"),
        ("  Felix → Robot :  {} ", "Felix", ROBOT),
        ("Li-Na => the_robot: {}", "Li-Na", ROBOT),
        ("Zoë said to the robot: {}", "Zoë", ROBOT),
        ("Felix -> all: {}", "Felix", ALL),
        ("Felix --> everyone: {}", "Felix", ALL),
        ("Felix: {}", "Felix", None),
    ],
)
def test_every_way_to_write_a_line(line, speaker, addressee):
    words = "She said to me: go A -> B at 5:30."
    assert parse_line(line.format(words), SCENE) == Utterance(speaker, words, addressee)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pass the salt", 'as in "Felix -> Robot: '),
        ("Felix -> Zoë:", "as in"),
        ("-> Zoë: hi", "as in"),
        ("Felix -> Zoë -> Robot: hi", "as in"),
        ("Max -> Zoë: hi", 'No person "Max". Choose from: Felix, Zoë, Li-Na.'),
        ("Robot -> Zoë: hi", 'No person "Robot"'),
        ("Felix -> Max: hi", 'No listener "Max"'),
        ("Felix -> Felix: hi", "both speaker and listener"),
        ("Felix: " + "a" * 2000, "the limit is 2000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_refused_with_the_fix(line, message):
    with pytest.raises(LamiError, match=message):
        parse_line(line, SCENE)


def test_line_breaks_and_terminal_codes_become_spaces():
    assert parse_line("Felix: a\nZoë: b\x1b[2J", SCENE).words == "a Zoë: b [2J"


@given(st.text(), st.sampled_from(["", "Felix", "Felix -> ", "Felix: "]))
def test_any_text_is_read_or_refused(text, start):
    with contextlib.suppress(LamiError):
        assert parse_line(start + text, SCENE).speaker in SCENE.persons
