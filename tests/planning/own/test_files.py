import pytest

from lami_bt import LamiError
from lami_bt.app.profile import Profile

PLANNER = "from lami_bt import planner\n\n@planner\ndef {}(request): ...\n"
GREETER = PLANNER.format("greeter")


@pytest.fixture
def load(tmp_path):
    def profile(files, settings="", **options):
        (tmp_path / "planners").mkdir()
        (tmp_path / "lami.yaml").write_text(settings)
        for name, text in files.items():
            (tmp_path / "planners" / f"{name}.py").write_text(text)
        return Profile(tmp_path, **options)

    return profile


def test_planners_are_found_however_the_decorator_is_spelt_and_no_file_is_run(load):
    files = {
        "a": "import lami_bt\n1 / 0\n@lami_bt.planner()\ndef first(request): ...",
        "b": "from lami_bt import planner as p\n@p\ndef second(r): ...\n@p\ndef third(r): ...",
    }
    assert [*load(files).planners][4:] == ["first", "second", "third"]
    assert [*Profile().planners] == ["llm", "rules", "hybrid", "wizard"]


def test_a_condition_chooses_one(load):
    study = "study: {condition: mine, conditions: {mine: {planner: GREETER}}}"
    assert load({"greeter": GREETER}, study).settings.planner.name == "greeter"


@pytest.mark.parametrize(
    ("files", "settings", "name", "message"),
    [
        ({"a": GREETER}, "", "greet", r'^--planner: No planner "greet".* wizard, greeter;'),
        ({}, "\nplanner: {name: a}", None, r'lami.yaml:2: planner.name: No planner "a"'),
        ({}, "study:\n conditions:\n  a: {planner: b}", None, r'lami.yaml:3: .*No planner "b"'),
        ({"a": PLANNER.format("Rules")}, "", None, r"a.py:4: .*rules is already built in. Rename"),
        ({"a": GREETER, "b": GREETER}, "", None, r"b.py:4: .*already at .*a.py:4. Rename"),
        ({"a": "\ndef a(request): ..."}, "", "a", r"a.py:2: It has no planner. Write @planner"),
        ({"a": "\ndef a(:"}, "", "a", r"a.py:2: Not valid Python"),
    ],
)
def test_a_mistake_is_told_with_its_place_and_fix(load, files, settings, name, message):
    with pytest.raises(LamiError, match=message):
        load(files, settings, name=name)
