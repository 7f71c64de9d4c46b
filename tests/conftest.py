import json
import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import settings

from lami_bt.errors import LamiError
from lami_bt.phrases import Phrases
from lami_bt.planning.hybrid.encoder import Encoder

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def no_endpoint_from_the_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "AZURE_OPENAI_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def phrases():
    return Phrases.english()


@pytest.fixture(scope="session")
def needs():
    """`needs(found, "what to install")` skips the test, or fails it under LAMI_REQUIRE_ALL=1."""

    def check(found, what):
        if not found:
            stop = pytest.fail if os.environ.get("LAMI_REQUIRE_ALL") == "1" else pytest.skip
            stop(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def encoder(needs):
    try:
        return Encoder()
    except LamiError as error:
        return needs(False, f"the reader's base model from the hub ({error})")


@pytest.fixture
def make_rig():
    """Builds rigs that are closed after the test."""
    from lami_bt.testing import Rig

    with ExitStack() as rigs:
        yield lambda *args, **kwargs: rigs.enter_context(Rig(*args, **kwargs))


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def lami(tmp_path):
    """Runs the real command in an empty folder."""
    from tests import forked

    def run(*arguments, stdin=""):
        done = forked.run([*map(str, arguments)], tmp_path, stdin)
        assert "Traceback" not in done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def record(tmp_path):
    return lambda: [json.loads(row) for row in (tmp_path / "run.jsonl").read_text().splitlines()]
