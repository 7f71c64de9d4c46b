import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from emulators.sound_card import SoundCard
from lami_bt.errors import LamiError
from lami_bt.hardware.sound_cards import find_card, open_sounddevice

RECORD = """
import sys
from lami_bt.hardware.sound_cards import find_card, open_sounddevice
card = find_card(None, "input")
with open_sounddevice().InputStream(16000, device=card, channels=4) as stream:
    sys.stdout.buffer.write(stream.read(4000)[0].tobytes())
"""


@pytest.fixture
def several_cards(monkeypatch):
    cards = [("USB Audio (hw:1,0)", 0, 2), ("USB Array (hw:2,0)", 6, 2), ("sysdefault", 2, 2)]
    keys = ("name", "max_input_channels", "max_output_channels")
    listed = [dict(zip(keys, card, strict=True)) for card in [*cards, ("default", 2, 2)]]
    default = SimpleNamespace(device={"input": 3, "output": 2})
    module = SimpleNamespace(query_devices=lambda: listed, default=default)
    monkeypatch.setitem(sys.modules, "sounddevice", module)


@pytest.mark.parametrize(
    ("name", "direction", "number"),
    [(None, "output", 2), ("usb", "input", 1), ("Default", "output", 3), (0, "output", 0)],
)
def test_a_card_is_found_by_name_number_or_default(several_cards, name, direction, number):
    assert find_card(name, direction) == number


def test_an_unclear_or_unfit_card_lists_the_candidates(several_cards):
    with pytest.raises(LamiError, match=r'More than one.* 0 "USB Audio.* 1 "USB Array[^"]*"\.$'):
        find_card("usb", "output")
    with pytest.raises(LamiError, match='name one of: 1 "USB Array'):
        find_card(0, "input")


def test_a_missing_portaudio_says_what_to_install(sound, monkeypatch):
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    with pytest.raises(LamiError, match="apt install libportaudio2"):
        open_sounddevice()


def test_the_emulated_card_captures_its_file_and_then_silence(sound, tmp_path):
    soundfile = pytest.importorskip("soundfile")
    samples = np.random.default_rng(0).uniform(-1, 1, (2000, 4)).astype(np.float32)
    soundfile.write(tmp_path / "room.wav", samples, 16000, "FLOAT")
    with SoundCard(tmp_path, tmp_path / "room.wav") as card:
        command, environment = [sys.executable, "-c", RECORD], os.environ | card.environment
        recorded = subprocess.check_output(command, env=environment, timeout=60)
    assert recorded == samples.tobytes() + bytes(samples.nbytes)
