import pytest

from lami_bt.bench.draft import load_wordings
from lami_bt.bench.generator import situations


@pytest.fixture(scope="session")
def draw():
    """Situations in the tuning wordings, so that no failing test shows a scoring one."""
    wordings = load_wordings("tuning")
    return lambda count, *kinds, seed=0: list(situations(count, wordings, seed, kinds))
