import subprocess
import sys

import pytest

from lami_bt.errors import LamiError
from lami_bt.hardware.voice.engine import open_engine, require_engine
from lami_bt.hardware.voice.settings import VoiceSettings
from lami_bt.hardware.voice.text import pieces


def seconds(engine, text):
    samples, rate_hz = engine.synthesise(text)
    return len(samples) / rate_hz


@pytest.fixture(params=["piper", "espeak-ng"])
def make_engine(request, sound, tmp_path):
    if request.param == "piper":
        request.getfixturevalue("piper_files")
    return lambda **keys: open_engine(VoiceSettings(engine=request.param, **keys), "en", tmp_path)


def test_speed_shortens_the_speech(make_engine):
    slow, fast = (seconds(make_engine(speed=speed), "Here is the salt.") for speed in (0.5, 2))
    assert slow > 1.5 * fast


def test_odd_texts_are_spoken_as_words(make_engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    engine = make_engine(speed=2)
    for text in ["-w out.wav", "--version", '<break time="60s"/>', "[[a", "Grüße, 好", "𓀀", "ʰ"]:
        (piece,) = pieces(text)
        assert seconds(engine, piece) < 10
    assert seconds(engine, "--version") > 0.1
    assert not list(tmp_path.iterdir())


def test_espeak_follows_the_language(sound, tmp_path):
    settings = VoiceSettings(engine="espeak-ng")
    engines = [open_engine(settings, language, tmp_path) for language in ("en", "de")]
    assert seconds(engines[0], "777") != seconds(engines[1], "777")


def test_a_missing_espeak_says_what_to_install(sound, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LamiError, match="apt install espeak-ng"):
        require_engine(VoiceSettings(engine="espeak-ng"), "en", tmp_path)


def test_a_missing_piper_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(LamiError, match=r"\.\[piper\]"):
        require_engine(VoiceSettings(), "en", tmp_path)


def test_the_trees_process_loads_no_sound_library():
    code = (
        "import sys, lami_bt.hardware.voice.device;"
        "print({'piper', 'onnxruntime', 'sounddevice', 'soxr'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
