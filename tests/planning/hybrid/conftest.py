import pytest

from lami_bt.errors import LamiError
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.encoder import Encoder


@pytest.fixture(scope="session")
def encoder(needs):
    try:
        return Encoder()
    except LamiError as error:
        return needs(False, f"the reader's base model from the hub ({error})")


@pytest.fixture(scope="session")
def built_in(encoder, phrases):
    return BuiltInReader(encoder, phrases)
