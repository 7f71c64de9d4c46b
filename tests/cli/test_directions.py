import pytest

from lami_bt import LamiError
from lami_bt.cli.directions import direct


@pytest.mark.parametrize(
    ("line", "verb", "arguments"),
    [
        ("/points felix salt", "points", ["Felix", "the_salt_shaker"]),
        ("/points Felix 0.1 -0.2", "points", ["Felix", (0.1, -0.2)]),
        ("/looks_at Felix Robot", "looks_at", ["Felix", "the_robot"]),
        ("/strains Felix cola", "strains", ["Felix", "the_cola_bottle"]),
        ("/searches Daniel", "searches", ["Daniel"]),
    ],
)
def test_a_cue_is_acted_out(rig, line, verb, arguments):
    direct(line, rig.session)
    assert rig.recorded("action", verb=verb, arguments=arguments)


def test_a_cue_without_its_target_is_answered_with_both_forms(rig):
    with pytest.raises(LamiError, match="/points PERSON TARGET, or /points PERSON X Y"):
        direct("/points Felix", rig.session)
