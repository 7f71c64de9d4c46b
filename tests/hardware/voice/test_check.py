import pytest

from lami_bt.hardware.voice.device import check
from lami_bt.hardware.voice.settings import VoiceSettings


@pytest.fixture
def checked(card, tmp_path):
    def run(**settings):
        lines = check(VoiceSettings(**settings), "en", tmp_path)
        return [f"{line.level}: {line.text}" for line in lines]

    return run


def test_the_defaults_pass_without_a_sound(piper_files, checked, card):
    assert checked() == [
        'ok: The sound card "default" plays at 48000 Hz.',
        "ok: piper speaks with the voice en_US-ljspeech-medium.",
    ]
    assert not card.played().any()


def test_a_wrong_card_and_a_wrong_voice_each_say_what_there_is(checked):
    card, voice = checked(engine="espeak-ng", card="Jabra", name="nonsense")
    assert card.startswith('failed: No sound output matches "Jabra"')
    assert '0 "emulated_card"' in card
    assert voice.startswith("failed")
    assert voice.endswith("espeak-ng --voices")


def test_a_voice_that_is_not_here_is_not_fetched(piper_files, checked, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    assert checked()[1].startswith("warning: The first start fetches")
    assert not (tmp_path / "hub").exists()


def test_a_damaged_voice_is_named(piper_files, checked, tmp_path):
    (tmp_path / "own.onnx").write_text("<html>")
    (tmp_path / "own.onnx.json").write_bytes(piper_files[1].read_bytes())
    assert "own.onnx or its .json file is no Piper voice" in checked(name="own.onnx")[1]


def test_it_gives_up_in_time(checked, monkeypatch):
    monkeypatch.setattr("lami_bt.hardware.device.PATIENCE_S", 0)
    (line,) = checked(engine="espeak-ng")
    assert "does not answer" in line
