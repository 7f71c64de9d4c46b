import shutil
from contextlib import ExitStack, closing
from ctypes.util import find_library
from importlib.util import find_spec

import pytest

from emulators.sound_card import SoundCard
from lami_bt.hardware.voice.device import Speaker
from lami_bt.hardware.voice.engine import choose_voice
from lami_bt.hardware.voice.settings import VoiceSettings


@pytest.fixture(scope="session")
def sound(needs):
    needs(find_spec("sounddevice") and find_spec("soxr"), "the extra `voice`")
    needs(find_library("portaudio") and shutil.which("espeak-ng"), "libportaudio2 and espeak-ng")


@pytest.fixture(scope="session")
def piper_files(sound, needs, tmp_path_factory):
    needs(find_spec("piper"), "the extra `piper`")
    return choose_voice(None, "en", tmp_path_factory.getbasetemp()).fetch()


@pytest.fixture
def card(sound, tmp_path, monkeypatch):
    with SoundCard(tmp_path / "card") as card:
        for name, value in card.environment.items():
            monkeypatch.setenv(name, value)
        yield card


@pytest.fixture
def make_speaker(card, tmp_path):
    """Its clock stands still by default, so a slow machine never counts as a slow start."""
    with ExitStack() as speakers:

        def make(now=lambda: 0.0, **settings):
            chosen = VoiceSettings(**{"engine": "espeak-ng", "speed": 2} | settings)
            return speakers.enter_context(closing(Speaker(chosen, "en", tmp_path, now)))

        yield make
