import pytest

from lami_bt.bench.entrant import SILENT
from lami_bt.bench.scores import ratio, score, share
from lami_bt.bench.trial import FailedMotion, Trial, verdict
from lami_bt.scenario.expectations import Evidence
from lami_bt.sim.devices import Speech
from lami_bt.sim.world import Effect


def result(situation, says=None, hands=None, failed=(), errors=()):
    scene = situation.scene
    effects = (
        (Effect(3, "lifted", hands[0], None, scene), Effect(4, "hands_over", *hands))
        if hands
        else ()
    )
    speech = (Speech(says, 0, 1),) if says else ()
    seen = Evidence(scene, speech, effects, 2.0 if hands else None, errors)
    return verdict(situation.exchanges[0], seen, failed)[0]


def test_help_that_is_due(draw):
    (busy,) = draw(1, "busy")
    (thing,), said = busy.exchanges[0].may_move, busy.exchanges[0].said[0]
    other = next(name for name in busy.scene.objects if name != thing)
    assert result(busy, "I'll do it.", (thing, said.speaker)) == "right"
    assert result(busy) == result(busy, "Here you are.") == "missed_help"
    assert result(busy, None, (thing, said.speaker)) == "wrong_words"
    assert result(busy, "Here.", (thing, said.addressee)) == "wrong_action"
    assert result(busy, "Here.", (other, said.speaker)) == "wrong_action"
    assert result(busy, "Here.", (thing, said.speaker), errors=("Too many.",)) == "planner_error"
    for name, expected in ((thing, "motion_failure"), (other, "missed_help")):
        failed = FailedMotion("set_down", (name, said.speaker.lower()), "No path.")
        assert result(busy, "I'll do it.", failed=[failed]) == expected


def test_silence_that_is_due(draw):
    (quiet,) = draw(1, "unhindered")
    assert result(quiet) == "right"
    assert result(quiet, "Shall I?") == "unwanted_help"


def test_words_that_are_due(draw):
    (where,), (which,) = draw(1, "where_is"), draw(1, "ambiguous")
    thing, cover, *_ = where.scene.objects
    assert result(where, f"Behind {cover.replace('_', ' ')}.") == "right"
    assert result(where, "No idea.") == result(which, "Certainly.") == "wrong_words"
    assert result(where, "Here.", (thing, where.exchanges[0].said[0].speaker)) == "wrong_action"
    assert result(which, "This one or that?") == "right"


def test_intervals():
    wilson = share([True] * 81 + [False] * 182)  # Newcombe's (1998) first example
    assert (wilson.low, wilson.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    mean = ratio([(1.0, 1), (6.0, 2), (2.0, 1), (0.0, 0)])
    assert (mean.value, mean.n) == (2.25, 3)
    assert 1.0 <= mean.low < 2.25 < mean.high <= 3.0
    assert share([]) is ratio([(0.0, 0)]) is None


def test_a_lost_situation_is_not_scored():
    trials = [
        Trial(situation="s", kind=kind, variant="v", result=outcome, reason="")
        for kind, outcome in (("busy", "right"), ("busy", "lost"), ("indirect", "missed_help"))
    ]
    found = score(SILENT, trials)
    assert found.lost == 1
    assert [figure.value for figure in found.right.values()] == [0.5, 1.0, 0.0]
