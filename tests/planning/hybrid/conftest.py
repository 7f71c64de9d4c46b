import pytest

from lami_bt.planning.hybrid.built_in import BuiltInReader


@pytest.fixture(scope="session")
def built_in(encoder, phrases):
    return BuiltInReader(encoder, phrases)
