import pytest

from tests.planning.rules.conftest import Table
from tests.planning.rules.table_cases import TALKS, converse
from tests.planning.rules.talk_cases import CASES, misses


@pytest.mark.parametrize("talk", CASES, ids=lambda talk: talk.row)
def test_table_talk(table, talk):
    assert misses(table, talk) == {}


@pytest.mark.parametrize("talk", TALKS, ids=lambda talk: talk.title)
def test_talk_at_tables_of_declared_kinds(phrases, reader, talk):
    assert converse(lambda: Table(phrases, reader), talk) == {}
