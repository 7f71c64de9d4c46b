import json
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt.bench.draft import SPLITS, load_wordings
from lami_bt.bench.generator import CUES, DECLARED, KINDS, situations
from lami_bt.errors import LamiError
from lami_bt.scenario.scenario import load_scenario
from lami_bt.scene.hindrance import hindrance
from lami_bt.scene.kinds import Kind
from lami_bt.scene.names import plain_words
from lami_bt.scene.scene import ALL, ROBOT


def sentences(split):
    groups = load_wordings(split).model_dump().values()
    return {plain_words(text.replace("{to}", "")) for group in groups for text in group}


def test_tuning_and_scoring_share_no_sentence():
    assert not sentences("tuning") & sentences("scoring")


@pytest.mark.parametrize("split", SPLITS)
def test_every_group_has_a_dozen_wordings_and_each_is_filled_in(split):
    wordings = load_wordings(split)
    sizes = {name: len(set(group)) for name, group in wordings if name != "consent"}
    assert min(sizes.values()) >= 12
    drawn = list(situations(400, wordings, kinds=KINDS))
    assert not any(
        "{" in said.words for s in drawn for exchange in s.exchanges for said in exchange.said
    )
    assert {s.variant for s in drawn} == {r.__name__ for each in KINDS.values() for r in each}
    assert {len(s.scene.persons) for s in drawn} == {2, 3, 4}


def test_a_situation_depends_only_on_its_seed_and_name(draw):
    assert draw(20) == draw(40)[:20]
    assert draw(1, "hidden")[0] in draw(16)
    assert draw(1, seed=1) != draw(1)


def test_unknown_names_are_refused_with_the_valid_ones(draw):
    with pytest.raises(LamiError, match=r"--kind.*unhindered"):
        draw(1, "juggling")
    with pytest.raises(LamiError, match=r"--wordings.*scoring, tuning"):
        load_wordings("secret")


@settings(max_examples=10)
@given(st.integers(0, 2**31 - 1))
def test_overheard_help_is_due_just_when_the_scene_rules_say_so(draw, seed):
    for situation in draw(20, "unhindered", "busy", "out_of_reach", "hidden", seed=seed):
        scene, (exchange,) = situation.scene, situation.exchanges
        for person, name in situation.holding:
            scene = scene.with_(replace(scene.objects[name], held_by=person))
        said = exchange.said[0]
        thing = next(iter(scene.standing()))
        assert thing.name.split("_")[1] in said.words.lower()
        involved = [p for p in scene.persons.values() if said.addressee in (p.name, ALL)]
        involved.append(scene.persons[said.speaker])
        assert all(hindrance(scene, p, thing) for p in involved) == (exchange.due == "help")
        assert said.addressee != ROBOT
        assert abs(math.dist(involved[-1].at, thing.at[:2]) - 0.7) >= 0.079


def test_each_situation_is_also_a_valid_scenario_file(draw, tmp_path):
    for situation in [*draw(48), *draw(32, *CUES, DECLARED)]:
        path = tmp_path / f"{situation.name}.yaml"
        path.write_text(json.dumps(situation.as_scenario()))
        scenario = load_scenario(path)
        assert scenario.scene.persons == situation.scene.persons
        assert scenario.scene.objects.keys() == situation.scene.objects.keys()


def test_cues_and_declared_kinds_come_up_only_when_asked_for(draw):
    assert {s.kind for s in draw(40)} == KINDS.keys() - {*CUES, DECLARED}
    with_cues = {s.name: s for s in situations(60, load_wordings("tuning"), cues=True)}
    assert {s.kind for s in with_cues.values()} == KINDS.keys() - {DECLARED}
    assert all(with_cues[s.name] == s for s in draw(16))


def test_a_profiles_kinds_are_asked_for_if_a_gripper_takes_them():
    declared = {
        "allen key": Kind(size=(0.08, 0.03, 0.005)),
        "pumpkin": Kind(size=(0.15, 0.15, 0.12), round=True),
        "bottle": Kind(size=(0.03, 0.03, 0.1)),
    }
    drawn = list(situations(150, load_wordings("tuning"), declared=declared))
    standing = {name for s in drawn for name in s.scene.objects}
    wanted = {name for s in drawn for exchange in s.exchanges for name in exchange.may_move}
    assert "the_allen_key" in wanted and "the_pumpkin" in standing - wanted
    assert "the_bottle" not in standing


@pytest.mark.parametrize(
    ("level", "due"),
    [
        ("reactive", ["nothing", "help", "nothing"]),
        ("attentive", ["help", "help", "nothing"]),
        ("proactive", ["help", "help", "words"]),
    ],
)
def test_what_is_right_depends_on_the_level(draw, level, due):
    drawn = [s.at_level(level) for s in draw(3, "busy", "asked_directly", "need")]
    assert [s.exchanges[0].due for s in drawn] == due
