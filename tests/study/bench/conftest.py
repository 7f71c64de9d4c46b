import pytest

from lami_bt.study.bench.generator import situations
from lami_bt.study.bench.wordings import load_wordings


@pytest.fixture(scope="session")
def draw():
    """Situations in the tuning wordings, so that no failing test shows a scoring one."""
    wordings = load_wordings("tuning")
    return lambda count, *kinds, seed=0: list(situations(count, wordings, seed, kinds))
