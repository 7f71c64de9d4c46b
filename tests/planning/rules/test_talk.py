import pytest

from tests.planning.rules.talk_cases import CASES, misses


@pytest.mark.parametrize("talk", CASES, ids=lambda talk: talk.row)
def test_table_talk(table, talk):
    assert misses(table, talk) == {}
