from pathlib import Path

import pytest

from benchmarks.hearing import SEATS
from emulators.acoustics import Acoustics
from lami_bt.hardware.recognisers.engines import RecogniserSettings, open_recogniser


@pytest.fixture(scope="session")
def whisper():
    return open_recogniser(RecogniserSettings(engine="whisper"), "en", Path())


@pytest.fixture(scope="session")
def room():
    return Acoustics(SEATS)
