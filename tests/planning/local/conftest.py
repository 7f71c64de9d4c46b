from importlib.util import find_spec

import pytest

from lami_bt.errors import LamiError
from lami_bt.planning.local.server import EXTRA
from lami_bt.planning.local.store import find_model


@pytest.fixture(scope="session")
def extra(needs):
    needs(all(map(find_spec, EXTRA)), 'the extra "local"')


@pytest.fixture(scope="session")
def small_model(needs, extra):
    """A real model's GGUF file, fetched and converted on first use."""
    try:
        return find_model("HuggingFaceTB/SmolLM2-135M-Instruct")
    except LamiError as error:
        return needs(False, f"a model from the hub ({error})")


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "lami_bt"
