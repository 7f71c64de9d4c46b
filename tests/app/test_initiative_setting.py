import pytest

from lami_bt.app.profile import Profile
from lami_bt.errors import LamiError
from lami_bt.records.reading import read_runs
from lami_bt.records.rerun import profile_for

SETTINGS = """\
planner: {initiative: Reactive}
study:
  conditions:
    eager: {initiative: proactive}
"""


@pytest.mark.parametrize(
    ("condition", "option", "level"),
    [(None, None, "reactive"), ("eager", None, "proactive"), ("eager", "attentive", "attentive")],
)
def test_an_option_wins_over_the_condition_and_that_over_the_setting(
    make_rig, tmp_path, condition, option, level
):
    (tmp_path / "lami.yaml").write_text(SETTINGS)
    profile = Profile(tmp_path, overrides={"study.condition": condition}, initiative=option)
    rig = make_rig(profile=profile)
    assert rig.session.context.initiative == rig.recorded("start")[0]["initiative"] == level


def test_the_wizard_is_held_to_no_level(make_rig):
    assert make_rig(planner="wizard", initiative="reactive").session.context.initiative is None


def test_an_unknown_level_is_answered_with_the_levels():
    with pytest.raises(LamiError, match=r"--initiative: .*reactive.*attentive.*proactive"):
        Profile(initiative="eager")


def test_the_level_is_announced_and_holds_for_a_rerun(lami, tmp_path):
    done = lami("chat", "--fast", "--initiative", "reactive", "--record", "run.jsonl")
    assert done.stdout.splitlines()[0].endswith("Initiative: reactive.")
    [run] = read_runs(tmp_path / "run.jsonl", pytest.fail, ())
    assert profile_for(run, None).settings.planner.initiative == "reactive"
